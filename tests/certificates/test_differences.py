from dataclasses import replace
from datetime import date

import pytest

from abstracts.folding.records import Term
from abstracts.lease_file import FileValue, LeaseFile, RentStep
from abstracts.lease_sides import Says, lease_sides
from certificates.rows import Place, differences_of, three_ways
from reading.catalogue import default_catalogue
from reading.values import Value
from tests.three_ways import AMENDMENT, AS_OF, EXPANSION, ITS_END, LEASE, PURCHASE, abstract_of

PLACE = Place("Alder Court", "210", "Marsh Optics, Inc.", "1")


def dollars(amount, as_of=AS_OF, **more):
    return FileValue(Value.of_cents(amount * 100), "roll.csv, cell E2", as_of, **more)


def file_of(values=None, terms=None, **more):
    """It agrees with the lease until told otherwise."""
    abstract = abstract_of()
    agreeing = {"area": 2400, "commenced": date(2025, 7, 1)}
    return LeaseFile(
        "Alder Court",
        ("210",),
        PLACE.tenant,
        values={"base-rent": dollars(5150), "security-deposit": dollars(10_000)} | (values or {}),
        abstract=replace(abstract, terms=abstract.terms | (terms or {})),
        **agreeing | more,
    )


def found(file):
    return [(e.label, e.file.value.text, e.lease.value.text, e.amount) for e in differences_of(PLACE, file)]


def test_a_file_that_agrees_with_its_lease_or_has_no_lease_papers_has_no_difference():
    assert found(file_of()) == []
    assert found(replace(file_of(area=1), abstract=None)) == []


def test_each_term_that_differs_is_a_difference_area_and_commencement_too():
    values = {"base-rent": dollars(5000), "renewal-options": FileValue(Value.of_count(2), "abstract.csv")}
    assert found(file_of(values, area=2000, commenced=date(2025, 8, 1))) == [
        ("Area in square feet", "2000", "2400", None),
        ("Commencement", "2025-08-01", "2025-07-01", None),
        ("Monthly base rent on Sep 1, 2026", "5000.00", "5150.00", -15000),
        ("Renewal options remaining", "2", "1", None),
    ]


def test_rent_is_compared_as_on_the_rolls_own_date():
    assert found(file_of({"base-rent": dollars(5321, date(2027, 8, 1))})) == []
    assert found(file_of({"base-rent": dollars(5150, date(2027, 8, 1))}))[0][2] == "5321.00"


def test_the_first_step_to_come_that_differs_is_a_difference_where_todays_rent_agrees():
    starts = {date(2025, 7, 1): 5150, date(2027, 7, 1): 5500, date(2028, 7, 1): 5700}
    steps = tuple(RentStep(day, dollars(rent)) for day, rent in starts.items())
    assert found(file_of(rent_steps=steps)) == [("Monthly base rent from Jul 1, 2027", "5500.00", "5321.00", 17900)]


def test_an_empty_lease_value_is_no_difference_and_an_unsure_one_says_so():
    deposit = abstract_of().terms["security-deposit"]
    assert found(file_of({"security-deposit": dollars(1)}, {"security-deposit": Term(reason="Not given.")})) == []
    unsure = {"security-deposit": replace(deposit, is_unsure=True, reason="It may have been reduced.")}
    [difference] = differences_of(PLACE, file_of({"security-deposit": dollars(1)}, unsure))
    assert (difference.lease.is_unsure, difference.lease.reason) == (True, "It may have been reduced.")


def test_a_day_that_the_schedule_does_not_reach_has_no_rent_to_differ_from():
    assert found(file_of({"base-rent": dollars(9000, date(2031, 1, 1))})) == []


def test_the_same_figure_in_another_currency_differs_by_no_known_amount():
    assert found(file_of({"security-deposit": dollars(10_000, currency="CAD")})) == [
        ("Cash deposit", "10000.00", "10000.00", None)
    ]


@pytest.mark.parametrize(
    ("key", "change"),
    [
        ("security-deposit", lambda file: {"values": {"security-deposit": file.in_lease("security-deposit")}}),
        ("security-deposit", lambda file: {"values": {"security-deposit": dollars(1, stated=True)}}),
        ("security-deposit", lambda file: {"uncompared": ("security-deposit",)}),
        ("area", lambda file: {"taken_from_lease": ("area",)}),
    ],
)
def test_only_what_a_roll_or_abstract_says_stands_in_its_column(key, change):
    def in_its_column(file):
        return next(each.file for each in three_ways(PLACE, file) if each.key == key)

    file = file_of()
    assert in_its_column(file)
    assert in_its_column(replace(file, **change(file))) is None


def test_a_right_stands_has_lapsed_or_is_not_found_and_other_topics_have_no_lease_side():
    sides = lease_sides(file_of(), default_catalogue(), AS_OF)
    said = {key: (side.says, [each.pin.quote for each in side.citations]) for key, side in sides.items()}
    assert said["purchase-right"] == (Says.STANDS, [PURCHASE])
    assert said["expansion-right"] == (Says.LAPSED, [EXPANSION, ITS_END])
    assert (said["exclusive"], sides["exclusive"].reason) == ((Says.NOT_FOUND, []), "")
    assert {"dispute", "prepaid-rent", "landlord-default"}.isdisjoint(sides)
    assert lease_sides(replace(file_of(), abstract=None), default_catalogue(), AS_OF) == {}


def test_not_found_says_so_where_a_paper_is_missing():
    third = abstract_of({"lease.txt": LEASE, "third.txt": AMENDMENT.replace("FIRST", "THIRD")})
    side = lease_sides(replace(file_of(), abstract=third), default_catalogue(), AS_OF)["exclusive"]
    assert (side.says, side.reason) == (Says.NOT_FOUND, "Some of the lease's papers are not in hand.")


def test_a_roll_that_an_abstract_outranks_is_still_compared_with_the_lease_unless_it_is_older():
    def with_roll_of(day):
        return file_of({"security-deposit": dollars(10_000, others=(dollars(9000, day),))})

    assert found(with_roll_of(AS_OF)) == [("Cash deposit, in a lower-ranked source", "9000.00", "10000.00", -100000)]
    assert found(with_roll_of(date(2025, 1, 1))) == []
