"""What each of a lease's papers has on the list, from records alone."""

from dataclasses import replace
from datetime import date

import pytest

from abstracts.lease_file import FileValue, LeaseFile
from certificates.lease_rows import on_the_list, side_by_side
from certificates.rows import CertificateFacts, Place, never_mentioned, rows_of
from certificates.rulebook import recheck
from certificates.standing import Standing
from reading.catalogue import default_catalogue
from reading.statements.records import CertificateKind as Kind
from reading.statements.records import OtherPaper
from reading.values import Value, parse_value
from tests.factories import FILE_VALUES, as_read

CATALOGUE = default_catalogue()
VALUES = {key: FileValue(parse_value(CATALOGUE.item(key).kind, text), "roll") for key, text in FILE_VALUES.items()}
FILE = LeaseFile("Alder Court", ("100",), "Oak LLC", values=VALUES)
ABATED = {"base-rent": ("Rent is abated to $3,800.00.", "3800.00", "asserts")}
ROOF, SILENT = "The roof leaks.", dict.fromkeys(FILE_VALUES, ...)


def paper(standing, day, boxes=None, remarks=None, note="", topic="landlord-work", amount=None, **facts):
    _, statements, reading = as_read("100", boxes, remarks, note)
    notes = tuple(replace(each, topic=topic, amount=amount and Value.of_cents(amount)) for each in statements.notes)
    check = recheck(replace(statements, notes=notes), reading, FILE, CATALOGUE)
    dated, counts = day and date(2026, 9, day), standing is Standing.RETURNED
    facts = CertificateFacts(str(day), Place("", "100", "Oak", "1"), "a.pdf", standing, counts, dated=dated, **facts)
    return rows_of(facts, check, never_mentioned(check, statements))


def latest(**more):
    return paper(Standing.RETURNED, 20, **more)


def earlier(day=10, **more):
    return paper(Standing.SUPERSEDED, day, **more)


def listed(*papers):
    rows = [row for rows in side_by_side(papers) for row in on_the_list(rows)]
    return [(row.certificate.id, row.label.split()[0], row.kind, row.said_on) for row in rows]


def test_an_assertion_and_a_disclosure_that_the_latest_return_omits_stay_to_be_read():
    said = "Said on Sep 10, 2026, not repeated"
    assert listed(earlier(remarks=ABATED, note=ROOF), latest()) == [
        ("10", "Monthly", "to read", said),
        ("10", "Landlord's", "to read", said),
    ]


def test_a_corrected_clerical_difference_leaves_the_list():
    assert listed(earlier(boxes={"security-deposit": "9000.00", "prepaid-rent": None}), latest()) == []


def test_a_bare_yes_to_default_is_a_claim():
    assert [row[3] for row in listed(earlier(None, boxes={"landlord-default": "Yes"}), latest())] == [
        "Said in an undated version, not repeated"
    ]


def test_a_claim_that_is_repeated_is_listed_once_though_renumbered_or_lengthened():
    again = latest(remarks=ABATED, note="9. The roof leaks, and has since May.")
    assert [row[0] for row in listed(earlier(remarks=ABATED, note=f"7. {ROOF}"), again)] == ["20", "20"]


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ({"remarks": ABATED}, {"boxes": {"base-rent": "3800.00"}}),
        (
            {"remarks": ABATED},
            {"remarks": {"base-rent": ("Tenant offsets, and pays $3,800.00.", "3800.00", "asserts")}},
        ),
        ({"note": ROOF}, {"note": "The car park floods."}),
        ({"note": ROOF, "topic": "offset"}, {"note": ROOF}),
        ({"note": ROOF, "amount": 500_00}, {"note": ROOF}),
    ],
)
def test_other_words_another_topic_or_a_lost_sum_do_not_repeat_a_claim(first, then):
    assert [(row[0], bool(row[3])) for row in listed(earlier(**first), latest(**then))] == [("10", True), ("20", False)]


def test_a_claim_of_two_earlier_versions_is_listed_on_the_later_in_any_order():
    papers = [earlier(5, note=ROOF), earlier(10, note=ROOF), latest()]
    assert [row[0] for row in listed(*papers)] == [row[0] for row in listed(*reversed(papers))] == ["10"]


def test_a_later_unsigned_return_keeps_its_differences_and_its_claim_is_marked():
    unsigned = paper(Standing.UNSIGNED, 25, {"security-deposit": "9000.00"}, ABATED)
    assert [row[2:] for row in listed(latest(), unsigned)] == [
        ("to read", "Said on Sep 25, 2026, not repeated"),
        ("exception", ""),
    ]


def test_a_replaced_sellers_certificate_makes_no_claim_of_the_tenants():
    assert listed(earlier(remarks=ABATED, kind=Kind.SELLER), latest()) == []


def test_a_bring_down_lists_only_what_it_adds():
    plain = {"kind": Kind.BRING_DOWN, "accompanies": True}
    assert listed(paper(Standing.BRING_DOWN, 25, SILENT, **plain)) == []
    adding = paper(Standing.BRING_DOWN, 25, SILENT | {"base-rent": None}, ABATED, ROOF, **plain)
    assert [row[1:3] for row in listed(adding)] == [("Monthly", "to read"), ("Landlord's", "to read")]


def test_a_bring_down_that_renews_nothing_says_so():
    [row] = on_the_list(paper(Standing.BRING_DOWN, 25, SILENT, reaffirms=date(2026, 9, 3)))
    assert "renews no date" in row.reason and "Sep 3, 2026" in row.reason


def test_a_cover_letters_figure_is_to_be_read_and_is_no_certified_value():
    [row] = on_the_list(paper(Standing.COVER_LETTER, 25, SILENT | {"base-rent": "3800.00"}))
    assert (row.kind, row.finding, "3800.00" in row.quote) == ("to read", None, True)


@pytest.mark.parametrize(
    ("what", "topic", "rows"),
    [
        (OtherPaper.SNDA, "offset", 0),
        (OtherPaper.AMENDMENT, "offset", 0),
        (OtherPaper.AMENDMENT, "amendment", 1),
        (OtherPaper.NOTICE, "offset", 2),
    ],
)
def test_an_instruments_own_terms_are_no_claims_but_a_notices_are(what, topic, rows):
    other = paper(Standing.OTHER_PAPER, 25, SILENT | {"base-rent": "1.00"}, note=ROOF, topic=topic, paper=what)
    assert len(listed(other)) == rows


def test_a_paper_of_unsure_kind_asks_for_a_person_and_keeps_its_claims():
    rows = on_the_list(paper(Standing.KIND_UNSURE, 25, remarks=ABATED, note=ROOF, paper=OtherPaper.SNDA))
    assert [(row.label.split()[0], row.kind) for row in rows] == [
        ("Monthly", "to read"),
        ("Landlord's", "to read"),
        ("Notice", "to read"),
    ]


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"closing": date(2026, 9, 19)}, ["after closing"]),
        ({"uploaded_on": date(2026, 9, 18)}, ["in the future when it came in"]),
        ({"closing": date(2026, 9, 20), "uploaded_on": date(2026, 9, 19)}, []),
    ],
)
def test_a_certificate_dated_after_closing_or_in_the_future_is_to_be_read(facts, words):
    reasons = [row.reason for row in on_the_list(latest(**facts))]
    assert all(part in reason for part, reason in zip(words, reasons, strict=True))
