from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abstracts.lease_file import FileValue, LeaseFile, RentStep
from certificates.rulebook import recheck, recheck_item
from certificates.rulebook.records import Confidence, Disposition, Verdict
from reading.catalogue import default_catalogue
from reading.intake.pages import Origin, Page
from reading.readers.records import Basis, ItemReading, Reading
from reading.statements.records import Box, BoxState, Header, ItemStatement, NamedAmendment, Note, Remark, Statements
from reading.values import Kind, Value
from reading.values.amendment import Amendment

CATALOGUE = default_catalogue()
PAGE = Page(1, "the box\nthe remark", Origin.PLAIN)
BOX_PIN, REMARK = PAGE.pin(0, 7), Remark(PAGE.pin(8, 18), "the remark")
DATED = date(2026, 9, 14)
VALUES = {
    Kind.MONEY: st.sampled_from([0, 1, 641000, 641001, 10**13]).map(Value.of_cents),
    Kind.DATE: st.dates(date(2030, 6, 29), date(2030, 6, 30)).map(Value.of_day),
    Kind.COUNT: st.integers(0, 2).map(Value.of_count),
    Kind.YES_NO: st.booleans().map(Value.of_answer),
}
CASES = st.fixed_dictionaries(
    {
        item.key: st.tuples(VALUES[item.kind], st.none() | VALUES[item.kind], st.sampled_from(Basis))
        for item in CATALOGUE.items
    }
)


def dollars(amount):
    return Value.of_cents(amount * 100)


def file_of(values, **more):
    return LeaseFile("", ("240",), "Acme LLC", values={key: FileValue(v, "roll") for key, v in values.items()}, **more)


def checked(cases):
    items = {key: ItemStatement(key, Box(BoxState.BLANK, pin=BOX_PIN), (REMARK,)) for key in cases}
    reading = Reading(
        "test", items={key: ItemReading(value, basis, "test") for key, (_, value, basis) in cases.items()}
    )
    file = file_of({key: filed for key, (filed, _, _) in cases.items()})
    return recheck(Statements(1, 1, Header(), items), reading, file, CATALOGUE)


def finding(box, reading=None, file=None, key="base-rent", remarks=()):
    reading = reading or ItemReading(box.value, Basis.RECORDS, "local")
    file = file or file_of({"base-rent": dollars(6410)})
    return recheck_item(ItemStatement(key, box, remarks), reading, file, CATALOGUE, DATED)


def box_of(amount, **more):
    return Box(BoxState.VALUE, dollars(amount), BOX_PIN, **more)


@settings(deadline=None)
@given(CASES)
def test_each_verdict_term_and_citation_follows_from_the_two_readings(cases):
    for found in checked(cases).findings:
        filed, certified, basis = cases[found.key]
        is_certified = certified is not None and basis != "declines"
        differs = is_certified and certified != filed
        assert {
            ("NOT-CERTIFIED", "certification"): not is_certified,
            ("TENANT-ASSERTED", "tenant-assertion"): differs and basis == "asserts",
            ("CLERICAL", "record-difference"): differs and basis == "records",
            ("AGREES", "none"): is_certified and not differs,
        }[found.verdict, found.term]
        assert found.amount_at_issue == (certified.cents - filed.cents if differs and found.kind == "money" else 0)
        assert found.verdict is Verdict.AGREES or PAGE.holds(found.citation)


@settings(deadline=None)
@given(CASES)
def test_the_two_totals_are_kept_apart_and_clear_means_that_every_item_agrees(cases):
    check = checked(cases)
    rent, deposit, prepaid = (found.amount_at_issue for found in check.findings[:3])
    assert (check.monthly_rent_at_issue, check.balances_at_issue) == (rent, deposit + prepaid)
    assert check.exception_items == [found.number for found in check.findings if found.verdict != "AGREES"]
    assert (check.disposition is Disposition.CLEAR) == (not check.exception_items)


@settings(deadline=None)
@given(CASES)
def test_an_assertion_is_never_shown_as_quiet_agreement(cases):
    assert all(f.needs_reading or f.is_exception for f in checked(cases).findings if f.basis is Basis.ASSERTS)


def test_the_remark_is_cited_where_it_decided_and_the_box_where_it_did_not():
    moved = finding(box_of(6410), ItemReading(dollars(5210), Basis.ASSERTS, "local"), remarks=(REMARK,))
    assert moved.citation == REMARK.pin
    assert finding(box_of(6140), remarks=(REMARK,)).citation == BOX_PIN


@pytest.mark.parametrize("reading", [None, ItemReading(Value.of_count(2), Basis.ASSERTS, "openai")])
def test_a_missing_or_unusable_reading_gives_way_to_the_box_and_says_so(reading):
    statement = ItemStatement("base-rent", box_of(6140))
    found = recheck_item(statement, reading, file_of({"base-rent": dollars(6410)}), CATALOGUE, DATED)
    assert (found.verdict, found.amount_at_issue, found.needs_reading) == (Verdict.CLERICAL, -27000, True)
    assert "the box is taken" in found.step_downs[0]


@pytest.mark.parametrize(
    ("state", "basis", "why"),
    [
        (BoxState.BLANK, Basis.RECORDS, "blank"),
        (BoxState.BLANK, Basis.DECLINES, "declined"),
        (BoxState.REFERS, Basis.RECORDS, "refers to the lease"),
        (BoxState.STRUCK, Basis.DECLINES, "struck or removed"),
    ],
)
def test_not_certified_always_says_why(state, basis, why):
    found = finding(Box(state, pin=BOX_PIN), ItemReading(None, basis, "local"))
    assert (found.verdict, found.reason, found.needs_reading) == (
        Verdict.NOT_CERTIFIED,
        f"Not certified: {why}.",
        False,
    )


def test_an_item_never_mentioned_has_no_citation_and_needs_no_reading():
    found = finding(Box(BoxState.NOT_STATED))
    assert (found.verdict, found.citation, found.needs_reading) == (Verdict.NOT_CERTIFIED, None, False)
    assert "not stated" in found.reason


@pytest.mark.parametrize(("amount", "needs_reading"), [(6410, False), (2800, True)])
def test_a_difference_that_rests_on_a_remark_alone_needs_reading(amount, needs_reading):
    reading = ItemReading(dollars(amount), Basis.RECORDS, "local", remark=REMARK.pin)
    assert finding(Box(BoxState.NOT_STATED), reading, remarks=(REMARK,)).needs_reading is needs_reading


@pytest.mark.parametrize("state", [BoxState.UNREADABLE, BoxState.CONFLICT])
def test_an_unreadable_or_conflicting_entry_has_no_verdict_and_is_listed(state):
    found = finding(Box(state, pin=BOX_PIN))
    assert (found.verdict, found.amount_at_issue, found.needs_reading, found.is_exception) == (None, None, True, True)


def test_an_analyst_can_supply_what_could_not_be_read():
    found = finding(Box(BoxState.UNREADABLE, pin=BOX_PIN), ItemReading(dollars(6410), Basis.RECORDS, "analyst"))
    assert (found.verdict, found.needs_reading) == (Verdict.AGREES, False)


def test_an_item_that_the_file_lacks_has_no_verdict_and_is_listed():
    found = finding(box_of(100), key="security-deposit")
    assert (found.verdict, found.is_exception, found.reason) == (None, True, "The file has no value for this item.")


@pytest.mark.parametrize(("basis", "listed"), [(Basis.RECORDS, False), (Basis.ASSERTS, True)])
def test_an_uncompared_item_is_listed_only_if_the_tenant_asserts(basis, listed):
    file = file_of({}, uncompared=("base-rent",))
    assert finding(box_of(100), ItemReading(dollars(100), basis, "local"), file).is_exception is listed


@pytest.mark.parametrize(("filed", "flagged"), [(0, False), (6410, True), (12820, False)])
def test_no_rent_over_a_month_ahead_needs_reading_where_the_file_has_up_to_a_month(filed, flagged):
    file = file_of({"base-rent": dollars(6410), "prepaid-rent": dollars(filed)})
    assert finding(box_of(0, allows_one_month=True), file=file, key="prepaid-rent").needs_reading is flagged


def test_rent_is_compared_as_it_stood_on_the_certificates_date():
    steps = [RentStep(date(2026, m, 1), FileValue(dollars(rent), "roll")) for m, rent in ((1, 6000), (10, 6410))]
    assert finding(box_of(6000), file=file_of({"base-rent": dollars(6410)}, rent_steps=steps)).verdict is Verdict.AGREES


def test_confidence_is_high_only_for_a_stated_value_that_nothing_doubts():
    boxes = [box_of(6410), box_of(6410, working="a year / 12"), box_of(6410, doubts=("Unclear.",))]
    assert [finding(box).confidence for box in boxes] == list(Confidence)


def test_a_note_makes_a_clear_certificate_need_reading():
    values = {item.key: Value.nil(item.kind) or Value.of_day(DATED) for item in CATALOGUE.items}
    items = {key: ItemStatement(key, Box(BoxState.VALUE, value, BOX_PIN)) for key, value in values.items()}
    reading = Reading("test", items={key: ItemReading(value, Basis.RECORDS, "test") for key, value in values.items()})
    check = recheck(Statements(1, 1, Header(), items, notes=(Note(REMARK.pin),)), reading, file_of(values), CATALOGUE)
    assert (check.disposition, check.needs_reading) == (Disposition.CLEAR, True)


def test_another_tenant_and_an_amendment_that_the_file_lacks_are_notices():
    named = (NamedAmendment("1st Amendment"), NamedAmendment("Second Amendment", date(2026, 4, 14)))
    statements = Statements(1, 1, Header(tenant="Zenith Bakery"), amendments=named)
    check = recheck(statements, None, file_of({}, amendments=(Amendment("First Amendment"),)), CATALOGUE)
    assert [notice.code for notice in check.notices] == ["other-tenant", "amendment-in-file", "amendment-not-in-file"]


@pytest.mark.parametrize(
    ("box", "changed", "certified", "flagged"),
    [(6410, 6110, 6110, False), (6110, 5810, 6110, False), (3205, 1602.5, 3205, False), (6140, 5840, 5840, True)],
    ids=["moves the box", "explains the box", "explains it by a share", "cannot be told"],
)
def test_a_change_that_the_box_already_holds_is_not_applied_twice(box, changed, certified, flagged):
    reading = ItemReading(Value.of_cents(int(changed * 100)), Basis.ASSERTS, "local", changes_box=True)
    found = finding(box_of(box), reading)
    assert (found.verdict, found.certified, found.needs_reading) == ("TENANT-ASSERTED", dollars(certified), flagged)


@pytest.mark.parametrize(("amount", "flagged"), [(6410, False), (6140, True)])
def test_words_that_may_not_be_the_statement_are_flagged_unless_they_hold_the_files_figure(amount, flagged):
    assert finding(box_of(amount, probability=0.6)).needs_reading is flagged
