from dataclasses import replace

import pytest

from abstracts.lease_file import FileValue, LeaseFile
from certificates.rulebook import recheck
from reading.catalogue import default_catalogue
from reading.intake.pages import Mark, MarkKind
from reading.readers import read
from reading.statements import find_statements
from reading.statements.records import BoxState
from reading.values import Value

RETURN = """TENANT ESTOPPEL CERTIFICATE
1. The monthly base rent now payable is $4,287.50.
2. Landlord holds a security deposit of $4,083.33.
3. Landlord has performed everything that the Lease requires of it to date and is not in default.
4. Tenant has no option or right of first refusal to purchase the Property.
By: /s/ Ingrid Halvorsen
Date: September 14, 2026"""


def test_what_is_left_of_a_struck_figure_is_never_joined(statements_of):
    found = statements_of(RETURN.replace("$4,083.33", "$4~~,083.~~33"))
    assert found.items["security-deposit"].box.state is BoxState.UNREADABLE


@pytest.mark.parametrize(("words", "doubts", "topics"), [("not in", 1, []), ("no option", 0, ["purchase-right"])])
def test_stray_ink_on_a_negation_is_always_flagged(pages_from, words, doubts, topics):
    (page,) = pages_from(RETURN)
    start = page.text.index(words)
    page = replace(page, marks=(Mark(MarkKind.UNREADABLE, start, start + words.index(" ")),))
    (found,) = find_statements([page], default_catalogue())
    assert (len(found.items["landlord-default"].box.doubts), [note.topic for note in found.notes]) == (doubts, topics)


@pytest.mark.parametrize(("sign", "filed", "verdict"), [("€", "", None), ("$", "EUR", None), ("€", "EUR", "AGREES")])
def test_an_amount_in_another_currency_than_the_files_has_no_verdict(pages_from, sign, filed, verdict):
    pages, catalogue = pages_from(RETURN.replace("$", sign)), default_catalogue()
    (found,) = find_statements(pages, catalogue)
    rent = FileValue(Value.of_cents(428750), "roll.csv", currency=filed)
    file = LeaseFile("Tamarack Crossing", ("210",), "Halvorsen & Pike", None, {"base-rent": rent})
    finding = recheck(found, read(found, pages, catalogue), file, catalogue).findings[0]
    assert (finding.verdict, finding.needs_reading) == (verdict, verdict is None)


def checked(pages, **values):
    catalogue = default_catalogue()
    (found,) = find_statements(pages, catalogue)
    filed = {key.replace("_", "-"): FileValue(value, "roll.csv") for key, value in values.items()}
    file = LeaseFile("Tamarack Crossing", ("210",), "Halvorsen & Pike", None, filed)
    return {each.key: each for each in recheck(found, read(found, pages, catalogue), file, catalogue).findings}


def test_to_strike_the_not_from_a_denial_of_default_asserts_one(pages_from):
    findings = checked(
        pages_from(RETURN.replace("is not in", "is ~~not~~ in")), landlord_default=Value.of_answer(False)
    )
    assert (findings["landlord-default"].verdict, findings["landlord-default"].needs_reading) == (
        "TENANT-ASSERTED",
        True,
    )


def test_an_items_sentence_is_quoted_whole_across_a_page_break(pages_from):
    broken = "2. Landlord now holds from Tenant, under the Lease, a cash security\n---\ndeposit of $4,083.33."
    pages = pages_from(RETURN.replace("2. Landlord holds a security deposit of $4,083.33.", broken))
    finding = checked(pages, security_deposit=Value.of_cents(100))["security-deposit"]
    assert finding.citation.quote == "deposit of $4,083.33."
    assert [(pin.page, pin.quote[-8:]) for pin in finding.parts] == [(1, "security"), (2, ",083.33.")]


def test_an_item_that_a_cover_letter_corrects_keeps_its_value_and_needs_reading(pages_from):
    letter = """From: Ingrid Halvorsen
To: Dana Purcell
Subject: Signed estoppel
Dana,
The certificate is attached. The landlord drew $1,000.00 of our security deposit in May, so only $3,083.33 is held.
Thanks."""
    finding = checked(pages_from(f"{letter}\n---\n{RETURN}"), security_deposit=Value.of_cents(408333))[
        "security-deposit"
    ]
    assert (finding.verdict, finding.needs_reading) == ("AGREES", True)
