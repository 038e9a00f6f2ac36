from dataclasses import replace

import pytest

from reading.catalogue import default_catalogue
from reading.claims.outputs import DISCLOSES, Stance
from reading.claims.records import Claim
from reading.topics import Topic
from tests.reading.statements.test_returns import LINES, VALUES, codes, form, values

DENIAL = "7. Tenant has no defense, counterclaim, credit or right of offset against rent."


def disclosed(statements):
    return [(note.topic, note.amount and note.amount.text) for note in statements.notes]


@pytest.mark.parametrize(
    ("words", "topic", "amount"),
    [
        (
            "All work to be performed by Landlord has been completed and every payment or contribution owed to Tenant "
            "for its improvements has been made, except $17,300.00 of the $60,000.00 fit-out allowance.",
            "allowance",
            "17300.00",
        ),
        ("Tenant may end the Lease on April 30, 2029 for a fee of $41,000.00.", "termination-right", None),
        ("We have asked for someone to look at the rear door, which sticks.", "landlord-work", None),
        ("Our accountant is looking into last year's common area bill.", "expenses", None),
        ("Has Tenant filed for bankruptcy? | [X] Yes [ ] No", "bankruptcy", None),
        ("Tenant holds the following:\n(a) a right of first refusal to buy the Building.", "purchase-right", None),
        ("Nobody may rely on this certificate after November 30, 2026.", "other", None),
    ],
)
def test_a_disclosure_has_its_topic_its_sum_and_its_whole_sentence(statements_of, words, topic, amount):
    found = statements_of(form({"other": words}))
    assert disclosed(found) == [(topic, amount)]
    assert found.notes[0].quote == words.split("\n")[-1].replace(" | ", "\t")
    assert values(found) == VALUES


@pytest.mark.parametrize(
    "words",
    [
        DENIAL,
        "Tenant has none of the following:\n(a) an option to buy the Building;\n(b) a right to end the Lease early.",
        "Has Tenant filed for bankruptcy? | [ ] Yes [X] No",
        "Tenant will not offset any sum against rent without first giving Lender notice.",
        "Buyer has agreed to purchase the Building from Landlord, who will assign the Lease to it.",
        "Happy holidays,",
    ],
)
def test_a_denial_a_promise_a_recital_or_a_courtesy_is_none(statements_of, words):
    assert statements_of(form({"other": words})).notes == ()


def test_a_disclosure_across_a_page_break_is_one_with_a_pin_on_each_page(statements_of):
    parts = ["Landlord still owes Tenant the last installment of the improvement allowance, being", "$9,400.00 in all."]
    (note,) = statements_of(form({"other": "\n---\n".join(parts)})).notes
    assert [(pin.page, pin.quote) for pin in (note.pin, *note.continued)] == list(enumerate(parts, 1))
    assert (note.quote, note.amount.text) == (" ".join(parts), "9400.00")


def test_a_struck_denial_is_a_disclosure_under_its_topic(statements_of):
    found = statements_of(form({"other": f"~~{LINES['other']}~~"}))
    assert (disclosed(found), codes(found)) == ([("assignment", None)], [])


def test_a_denial_left_out_of_the_form_is_listed_under_its_topic(statements_of):
    (notice,) = statements_of(form({"other": ""}), form=form()).notices
    assert (notice.code, notice.topic, notice.needs_reading) == ("left-out", "assignment", True)


def test_a_right_that_the_seller_typed_into_the_draft_is_still_listed(statements_of):
    draft = form({"other": "7. Tenant has a right of first offer to lease the adjoining Suite 420."})
    assert disclosed(statements_of(draft, form=draft)) == [("expansion-right", None)]


def test_the_form_silences_only_what_has_no_topic(statements_of):
    words = form({"other": "Nobody may rely on this certificate after November 30, 2026."})
    assert disclosed(statements_of(words, form=words)) == []
    assert disclosed(statements_of(words, form=form())) == [("other", None)]


@pytest.mark.parametrize(
    ("words", "topics"),
    [
        ("Rent has been paid through June 30, 2026.", ["tenant-default"]),
        ("Rent is paid and is not in arrears. Rent has been paid through June 30, 2026.", ["tenant-default"]),
        ("Rent has been paid through August 31, 2026.", []),
        ("Rent is payable monthly in arrears, and has been paid through July 31, 2026.", []),
    ],
)
def test_rent_paid_only_through_an_old_date_is_arrears(statements_of, words, topics):
    assert [note.topic for note in statements_of(form({"prepaid-rent": words})).notes] == topics


def test_a_teams_own_topic_is_found_by_its_words_unless_it_is_denied(statements_of):
    catalogue = replace(default_catalogue(), topics=(Topic("signage", "Signage rights", words=("pylon sign",)),))
    holds, denies = "Tenant keeps the top panel of the pylon sign.", "Tenant has no right to the pylon sign."
    found = statements_of(form({"other": f"{denies}\n{holds}"}), catalogue=catalogue)
    assert [note.quote for note in found.notes if note.topic == "signage"] == [holds]
    assert catalogue.version != default_catalogue().version


@pytest.mark.parametrize(
    ("key", "words", "expected"),
    [
        ("landlord-default", "Tenant is not in default under the Lease.", "not stated"),
        ("landlord-default", "Tenant is in default, having missed two payments.", "not stated"),
        ("lease-expiration", "Tenant may terminate the Lease effective February 29, 2028.", "not stated"),
        ("security-deposit", "Landlord has no duty to segregate the deposit or to pay interest on it.", "not stated"),
        ("security-deposit", "The security deposit is a letter of credit for $30,000.00.", "0.00"),
        ("base-rent", "We were overbilled $1,200.00 last spring and have complained of it.", "not stated"),
        (
            "base-rent",
            "Annual rent is $52,800.00, being shell rent of $40,000.00 and operating rent of $12,800.00.",
            "4400.00",
        ),
    ],
)
def test_a_lookalike_is_not_taken_for_the_item(statements_of, key, words, expected):
    box = statements_of(form({key: words})).items[key].box
    assert str(box.value or box.state) == expected


@pytest.mark.parametrize(
    "words",
    [
        "To Tenant's knowledge, Landlord is not in default.",
        "To Tenant's knowledge:\n(a) Landlord is not in default.",
    ],
)
def test_a_knowledge_qualifier_is_kept(statements_of, words):
    box = statements_of(form({"landlord-default": words})).items["landlord-default"].box
    assert (str(box.value), box.qualifier) == ("No", "To Tenant's knowledge")


def test_a_recital_of_the_sale_is_never_shown_as_a_right_to_purchase(statements_of):
    words = "A. Weir Owner LLC (“Landlord”) owns the Mill and has agreed to sell it to Purchaser under an agreement."
    assert {note.topic for note in statements_of(form({"other": words})).notes} <= {"other"}


@pytest.mark.parametrize(("of_the_topic", "topic"), [(0.11, "other"), (0.3, "purchase-right")])
def test_a_disclosure_whose_topic_is_unsure_is_listed_as_other(statements_of, monkeypatch, of_the_topic, topic):
    def claims(paragraphs):
        made = {DISCLOSES.topic: 0.9, "purchase-right": of_the_topic}
        sentences = [each for paragraph in paragraphs for each in paragraph.clauses]
        return [Claim(Stance.STATES, key, each, made[key]) for key in made for each in sentences], [DISCLOSES]

    monkeypatch.setattr("reading.claims.finding.model_claims", claims)
    assert disclosed(statements_of("The Lease has a clause on the sale.")) == [(topic, None)]


def test_a_count_of_square_feet_is_no_sum(statements_of):
    words = (
        "Tenant has the sole right to sell groceries, yet Space 200 gives more than 1,000 square feet to frozen food."
    )
    notes = statements_of(f"TENANT ESTOPPEL CERTIFICATE\n{words}\nBy: /s/ Ada Pell").notes
    assert [(note.topic, note.amount) for note in notes] == [("exclusive", None)]
