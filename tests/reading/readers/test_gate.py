from dataclasses import replace
from datetime import date

import pytest

from reading.catalogue import default_catalogue
from reading.intake.pages import Mark, MarkKind, Origin, Page
from reading.readers.gate import Unsupported, admit
from reading.readers.records import Basis, ItemReading
from reading.statements.records import Box, BoxState, ItemStatement, Remark
from reading.values import parse_value


def admitted(key, box, remark, certified, basis=Basis.ASSERTS, alter_pin=lambda pin: pin):
    item = default_catalogue().item(key)
    page = Page(1, f"{box}\n{remark}", Origin.PLAIN)
    pin = page.pin(len(box) + 1, len(page.text)) if remark else None
    entry = Box(BoxState.VALUE, parse_value(item.kind, box), page.pin(0, len(box)))
    statement = ItemStatement(key, entry, (Remark(pin, remark),) if pin else ())
    reading = ItemReading(certified and parse_value(item.kind, certified), basis, "test", remark=alter_pin(pin))
    return admit(statement, reading, item, [page], date(2026, 9, 14))


@pytest.mark.parametrize(
    ("key", "box", "remark", "certified", "working"),
    [
        ("base-rent", "6410", "We now pay $5,210.", "5210", ""),
        ("base-rent", "3600", "Half rent since the fire.", "1800", '$3,600.00 - "Half" = $1,800.00'),
        ("base-rent", "2750", "$300 less since June.", "2450", '$2,750.00 - "$300" = $2,450.00'),
        ("base-rent", "51450", "That is for the year.", "4287.50", "$51,450.00 a year / 12 = $4,287.50"),
        ("base-rent", "6300", "It is fifty-seven seventy-five now.", "5775", ""),
        ("prepaid-rent", "0", "Two months at $2,900.", "5800", '$2,900.00 x "Two months" = $5,800.00'),
        (
            "lease-expiration",
            "2027-04-30",
            "Two more years.",
            "2029-04-30",
            '2027-04-30 + "Two more years" = 2029-04-30',
        ),
        ("lease-expiration", "2029-09-30", "We leave at the end of next year.", "2027-12-31", ""),
        ("renewal-options", "2", "We have none left.", "0", ""),
        ("landlord-default", "No", "The roof has leaked since May.", "Yes", ""),
    ],
)
def test_a_value_in_the_quote_or_computed_from_it_passes_with_its_working(key, box, remark, certified, working):
    assert admitted(key, box, remark, certified).working == working


@pytest.mark.parametrize(
    ("key", "box", "remark", "certified"),
    [
        ("base-rent", "6410", "We now pay $5,210.", "5120"),
        ("base-rent", "6410", "It is not $5,210.", "5210"),
        ("base-rent", "6410", "Thanks for asking.", "0"),
        ("base-rent", "6410", "Thanks for asking.", None),
        ("base-rent", "6410", "", "6410"),
        ("landlord-default", "No", "Landlord is not in default.", "Yes"),
        ("landlord-default", "Yes", "Landlord is in default and has not cured.", "No"),
    ],
)
def test_a_reading_that_the_words_do_not_bear_out_is_stopped(key, box, remark, certified):
    with pytest.raises(Unsupported):
        admitted(key, box, remark, certified)


@pytest.mark.parametrize("change", [{"quote": "We now pay $1."}, {"start": 0}, {"page": 2}, {"sha256": "0"}])
def test_a_quote_that_is_not_at_its_pin_is_stopped(change):
    with pytest.raises(Unsupported, match="not in the document"):
        admitted("base-rent", "6410", "We now pay $5,210.", "5210", alter_pin=lambda pin: replace(pin, **change))


@pytest.mark.parametrize("kind", [MarkKind.STRUCK, MarkKind.HIDDEN])
def test_struck_or_hidden_words_support_nothing(kind):
    item = default_catalogue().item("base-rent")
    page = Page(1, "Rent is $5,210.", Origin.PDF, (Mark(kind, 8, 14),))
    reading = ItemReading(parse_value(item.kind, "5210"), Basis.RECORDS, "test", box=page.pin(0, 15))
    with pytest.raises(Unsupported):
        admit(ItemStatement(item.key, Box(BoxState.NOT_STATED)), reading, item, [page], None)
