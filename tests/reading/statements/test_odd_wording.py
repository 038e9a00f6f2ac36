"""Odd wording, of kinds that a reader has once got wrong."""

import pytest

from reading.catalogue import default_catalogue
from reading.readers import read
from reading.statements import find_statements
from tests.reading.statements.test_returns import LINES, form


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("Four. The sum held for later months is $900.00.", "We cannot verify Paragraph Four."),
        ("2.4 Prepaid rent is $900.00.", "Article 2 yields to this: the figure at 2.4 is not verified by us."),
        ("(v) Owner holds no rent paid before it is due.", "Tenant gives no confirmation of item B(v) for now."),
        ("The unearned rental is $900.00.", "Comments: <<We dispute the unearned rental.>>"),
    ],
)
def test_words_that_point_to_a_statement_reach_its_item(statements_of, statement, words):
    found = statements_of(form({"prepaid-rent": statement, "other": words}))
    assert found.items["prepaid-rent"].remarks


def test_words_that_cite_one_item_are_in_doubt_for_any_other(statements_of):
    words = "Comments: <<About no. 3, that is what I first paid. The lease steps it down, so half came back to me.>>"
    items = statements_of(form({"other": words})).items
    assert [key for key, item in items.items() if not all(r.is_loose for r in item.remarks)] == ["security-deposit"]


@pytest.mark.parametrize(
    ("key", "wording", "expected"),
    [
        ("prepaid-rent", "Rent tendered for months that have not yet begun totals $3,900.00.", "3900.00"),
        ("prepaid-rent", "Rent accrues at $45,600.00 yearly, payable in twelve equal parts.", "not stated"),
        ("lease-expiration", "The letting lapses at close of business on 30 September 2029.", "2029-09-30"),
        ("landlord-default", "Lessor has met its lease obligations (True / False) | True", "No"),
        ("landlord-default", "Is the landlord in default? (Yes/No) Yes", "Yes"),
        ("base-rent", "Monthly base rent is $1.00.", "1.00"),
        ("base-rent", "Contract rent for this month, before pass-throughs*: 4,135.42", "4135.42"),
        (
            "base-rent",
            "Payables issues $3,025.00 each month as base rental, being $36,300.00 a year.",
            "3025.00",
        ),
        ("landlord-default", "The owner is in breach of the lease: [ ] True [X] Not true", "No"),
        (
            "landlord-default",
            "Seller is not in breach of the lease~~, and Tenant has no right to abate~~.",
            "No",
        ),
        ("renewal-options", "RENEWAL (check one). [X] Tenant may not renew. [ ] Tenant may renew ________ times.", "0"),
        (
            "lease-expiration",
            "Give the date of the lease and of any change to it. | November 18, 2022\nLease ends | March 31, 2030",
            "2030-03-31",
        ),
        ("security-deposit", "Security deposit ........ $8,000.00", "8000.00"),
    ],
)
def test_an_oddly_worded_item_is_read(statements_of, key, wording, expected):
    box = statements_of(form({key: wording})).items[key].box
    assert str(box.value or box.state) == expected


@pytest.mark.parametrize(
    ("key", "wording"),
    [
        ("base-rent", "Net rent per month | $4,400.00\nGarage passes per month | $370.00"),
        ("landlord-default", "Do you contend that the landlord has broken the lease?\nWe do not."),
        ("landlord-default", "The building owner is up to date with all of its lease duties. | True: [X] | False: [ ]"),
    ],
)
def test_a_plain_answer_is_not_doubted_for_its_neighbours(statements_of, key, wording):
    box = statements_of(form({key: wording})).items[key].box
    assert box.value is not None
    assert (box.doubts, box.probability > 0.7) == ((), True)


@pytest.mark.parametrize(
    "parties",
    [
        "To: Calloway Bight Centers LLC\nOrganization: Alder Cycles LLC\nUnit: 410",
        'We, Alder Cycles LLC, hold Suite 410 from Saltgrass Venture, Ltd. ("Landlord").',
    ],
)
def test_the_landlord_or_addressee_is_not_taken_for_the_tenant(statements_of, parties):
    assert statements_of(form({"parties": parties})).header.tenant == "Alder Cycles LLC"


def test_a_signer_named_after_the_tenant_on_one_line_is_found(statements_of):
    lines = {"signature": LINES["date"], "date": "STOREKEEPER: Alder Cycles LLC, by Priya Nair, M.D."}
    header = statements_of(form(lines)).header
    assert header.signed
    assert header.signer in ("Priya Nair", "Priya Nair, M.D")


@pytest.mark.parametrize(
    ("key", "denial", "clause", "box"),
    [
        ("landlord-default", "6. Landlord is not in default under the Lease, except that", "our roof leaks.", "No"),
        (
            "prepaid-rent",
            "No rent has been paid more than one month in advance, other than",
            "January and February 2027 rent ($8,800.00), which we paid early for tax reasons.",
            "0.00",
        ),
    ],
)
def test_an_exception_slipped_into_a_denial_is_its_remark(statements_of, key, denial, clause, box):
    statement = statements_of(form({key: f"{denial} {clause}"}), form=form()).items[key]
    assert str(statement.box.value) == box
    assert statement.remark_text.endswith(clause)
    assert denial not in statement.remark_text


@pytest.mark.parametrize(("entry", "state"), [("See lease", "refers to the lease"), ("TBD", "not known")])
def test_a_non_answer_typed_into_a_sentence_is_quoted(statements_of, entry, state):
    wording = f"5. Tenant has {entry} remaining option(s) to renew the Lease."
    box = statements_of(form({"renewal-options": wording}), form=form()).items["renewal-options"].box
    assert (box.state, box.pin.quote) == (state, wording)


def test_an_expiry_already_past_is_doubted(statements_of):
    box = statements_of(form({"lease-expiration": "The term expires on May 31, 2024."})).items["lease-expiration"].box
    assert (str(box.value), box.doubts) == ("2024-05-31", ("The date is earlier than the certificate's own.",))


@pytest.mark.parametrize(
    ("exception", "is_remark"),
    [("other than as to the parking lot lights", True), ("except as set forth in Exhibit A", False)],
)
def test_only_an_exception_with_a_fact_in_it_is_a_remark_on_its_denial(statements_of, exception, is_remark):
    found = statements_of(form({"landlord-default": f"Landlord is not in default, {exception}."}))
    assert bool(found.items["landlord-default"].remarks) is is_remark


def test_an_affidavit_takes_its_date_from_the_notary(statements_of):
    found = statements_of(form({"date": "SWORN TO AND SUBSCRIBED before me on June 4, 2026."}))
    assert str(found.header.dated) == "2026-06-04"


def test_a_forms_rule_for_empty_boxes_is_no_refusal(statements_of):
    rule = "Where no box in a group is marked, Tenant makes no statement on that subject."
    assert not any(item.remarks for item in statements_of(form({"other": rule})).items.values())


def test_a_rate_by_the_foot_is_not_the_years_rent(statements_of):
    rows = "Base rent per SF, yearly | $24.00\nBase rent per month | $4,400.00"
    box = statements_of(form({"base-rent": rows})).items["base-rent"].box
    assert (str(box.value), box.doubts) == ("4400.00", ())


def test_a_sentence_that_ends_on_the_next_page_does_not_begin_an_attached_lease(statements_of):
    ending = "Tenant signed no other paper than\n---\nthe lease.\nThe foundation has cracked under the east wall."
    found = statements_of(f"{form()}\n{ending}")
    assert (found.last_page, "lease-attached" in [notice.code for notice in found.notices]) == (2, False)


def test_a_refusal_of_an_entry_that_cannot_be_traced_puts_every_item_in_doubt(statements_of):
    found = statements_of(form({"other": "Tenant gives no confirmation of line 14."}))
    assert all("refuses a numbered entry" in " ".join(item.box.doubts) for item in found.items.values())


def test_a_refusal_is_never_shown_as_plain_agreement(pages_from):
    words = "Tenant gives no confirmation of item 4 until its accountants finish reconciling this year's payments."
    pages, catalogue = pages_from(form({"other": f"Disclosures\n{words}"})), default_catalogue()
    [statements] = find_statements(pages, catalogue)
    reading = read(statements, pages, catalogue).items["prepaid-rent"]
    assert reading.basis == "declines" or "The remark has the words of a refusal." in reading.doubts
