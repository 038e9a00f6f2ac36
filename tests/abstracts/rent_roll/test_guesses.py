"""No guess becomes a value, and nothing is left out in silence."""

import pytest

from tests.rolls import column_of, table_of, warnings_of


def open_questions(table):
    return [question for question in table.questions if not question.answer]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("Suite|Tenant|Charge Code|Amount\n1|Pinch|RENT|2400\n||CAM|700", "D2"),
        ("Suite|Tenant|Area|Base Rent\nK1|Pinch|200|2400", "D2"),
        ("Suite|Tenant|Area|Base Rent\n1|Pinch|1200|2400", "D2"),
        ("Suite|Tenant|Deposit|Base Rent\n1|Pinch|2400|2400", "D2"),
        ("Suite|Tenant|Area|Deposit|Rent\n1|Pinch|1200|200|2400", "E2"),
        ("Rents are subject to annual increases\nSuite|Tenant|Rent\n1|Pinch|2400", "C3"),
        ("Kiosk rents are annual\nSuite|Tenant|Rent\n1|Pinch|2400", "C3"),
    ],
)
def test_a_period_that_rests_on_one_sign_or_on_two_that_differ_waits_for_an_answer(text, cell):
    table = table_of(text)
    [question] = open_questions(table)
    assert column_of(table, "base-rent") == [None]
    assert f"cell {cell}: " in warnings_of(table)
    answered = table_of(text, answers={question.key: "monthly"})
    assert column_of(answered, "base-rent") == ["2400.00"]
    assert [each.answer for each in answered.questions if each.key == question.key] == ["monthly"]


@pytest.mark.parametrize(
    "text",
    [
        "Suite|Tenant|Area|Deposit|Rent\n1|Pinch|1200|2400|28800",
        "Suite|Tenant|Area|Rent|Total Monthly\n1|Pinch|1200|2400|2900",
        "Suite|Tenant|Deposit|Rent\n1|Pinch|2400|28800\n|Total annual rent||28800",
        "All rents are monthly\nSuite|Tenant|Rent\n1|Pinch|2400",
    ],
)
def test_two_signs_that_agree_or_the_sheets_own_word_settle_a_period(text):
    table = table_of(text)
    assert (column_of(table, "base-rent"), open_questions(table)) == (["2400.00"], [])


def test_small_amounts_are_not_multiplied_by_the_area_on_their_size_alone():
    text = "Suite|Tenant|Area|Monthly Rate\nLot 1|Pinch|4000|125"
    [question] = open_questions(table := table_of(text))
    assert column_of(table, "base-rent") == [None]
    assert column_of(table_of(text, answers={question.key: "whole"}), "base-rent") == ["125.00"]


@pytest.mark.parametrize(("answer", "rent"), [("", None), ("base", "1664.00"), ("other", None)])
def test_an_unknown_code_is_not_base_rent_for_being_the_largest(answer, rent):
    text = "Suite|Tenant|Charge Code|Monthly Amount\n1|Pinch|RENT|2400\n||CAM|300\n2|Slate|OPX|1664\n||PARK|150"
    table = table_of(text, answers={"charge.opx": answer})
    assert column_of(table, "base-rent") == ["2400.00", rent]
    assert ("cell D4" in warnings_of(table)) == (rent is None)


def test_a_lease_has_no_rent_while_part_of_it_cannot_be_read():
    table = table_of("Suite|Tenant|Monthly Rent\n1|Pinch|2400\n2|Additional space|900 or 950")
    assert column_of(table, "base-rent") == [None]
    assert "cell C3" in warnings_of(table)


@pytest.mark.parametrize(
    ("cells", "deposits"),
    [
        (["4000", "(500.00)", "3500"], ["4000.00", None, "3500.00"]),
        (["0", "-500", "0"], ["0.00", None, "0.00"]),
        (["(4000)", "(500.00)", "0"], ["4000.00", "500.00", "0.00"]),
        (["-4000", "-500", "-900", "250"], ["4000.00", "500.00", "900.00", None]),
    ],
)
def test_a_negative_deposit_is_a_sum_held_only_where_the_sheet_shows_them_all_so(cells, deposits):
    table = table_of("\n".join(["Suite|Tenant|Deposit", *(f"{n}|Shop {n}|{cell}" for n, cell in enumerate(cells, 1))]))
    assert column_of(table, "security-deposit") == deposits
    assert len(table.warnings) == deposits.count(None)


@pytest.mark.parametrize(
    ("row", "is_tenant"),
    [
        ("Vacant Lot Skate Shop|2000|1/31/2039", True),
        ("Pretty Vacant|2000|1/31/2039", True),
        ("Total|2000|1/31/2039", True),
        ("Total|900|1/31/2039", False),
        ("Vacant end unit with patio|2000|", False),
        ("Vacant - was Slate Yoga|2000|1/31/2039", False),
        ("Vacant Retail Space|2000|1/31/2039", False),
    ],
)
def test_a_name_like_a_label_is_a_tenant_if_it_has_a_lease_and_else_is_named(row, is_tenant):
    table = table_of(f"Suite|Tenant|Monthly Rent|Lease End\n1|Pinch|900|1/31/2039\n2|{row}")
    assert (len(table.leases), "row 3: This row is skipped" in warnings_of(table)) == (1 + is_tenant, not is_tenant)


STEPS = "Suite|Tenant|Area|Lease Start|Monthly Rent|Step Date|Step $/SF\n1|Pinch|1200|3/15/2024|2400||\n"


@pytest.mark.parametrize(
    ("month", "day"),
    [("Jan-2037", "2037-01-01"), ("Jan-37", "2037-01-01"), ("01/2037", "2037-01-01"), ("Mar 2037", "2037-03-15")],
)
def test_a_step_dated_by_its_month_begins_on_the_first_or_on_the_leases_anniversary(month, day):
    [_, step] = table_of(f"{STEPS}|||||{month}|24.72").leases[0].rent_steps
    assert (step.starts.isoformat(), step.rent.value.text) == (day, "2472.00")


@pytest.mark.parametrize(
    "row",
    [
        "|||||Year 2|24.72",
        "|||||1/31/2037|",
        "|Rent rises to $2,500 in spring",
        "||||2500",
        "|Has one option",
        "|Free rent||||1/1/2037|0.01",
    ],
)
def test_a_row_beneath_a_lease_that_gives_it_nothing_is_named(row):
    [warning] = table_of(STEPS + row).all_warnings
    assert warning.where.endswith("3")


@pytest.mark.parametrize(
    ("rows", "key", "value"),
    [
        ("|Renewal Option:|Two 3-year options at 95% of market", "renewal-options", "2"),
        ("Two 5-year renewal options at market", "renewal-options", "2"),
        ("Options: none", "renewal-options", "0"),
        ("|Option 1:|5 years, exercised\n|Option 2:|5 years at market", "renewal-options", "1"),
        ("|Security Deposit: $4,800.00", "security-deposit", "4800.00"),
        ("|Security Deposit:|$9,000 letter of credit", "security-deposit", None),
        ("|Termination Option:|One, in month 36", "renewal-options", None),
    ],
)
def test_an_item_may_be_written_out_beneath_its_lease(rows, key, value):
    table = table_of(f"{STEPS}{rows}\n2|Slate|900|3/15/2024|1800")
    assert column_of(table, key) == [value, None]
    assert bool(table.warnings) == (value is None)


@pytest.mark.parametrize("row", ["Database|PROD", "Rent increases to $950 in spring"])
def test_a_line_between_leases_is_neither_a_lease_nor_a_property(row):
    table = table_of(f"Alder Court\nSuite|Tenant|Monthly Rent\n1|Pinch|900\n{row}\n2|Slate|800")
    assert [lease.property for lease in table.leases] == ["Alder Court"] * 2


@pytest.mark.parametrize("title", ["Database:|PROD", "Database: PROD", "Database|PROD", "User:|Morgan|Server =|EAST"])
def test_the_value_of_a_reports_setting_is_no_property(title):
    assert table_of(f"{title}\nAlder Court\nSuite|Tenant|Monthly Rent\n1|Pinch|900").leases[0].property == "Alder Court"


@pytest.mark.parametrize(
    ("title", "columns", "cells", "currencies"),
    [
        ("Roll", "Monthly Rent|Deposit", "€900|US$900", ["EUR", ""]),
        ("Roll", "Monthly Rent (GBP)|Deposit", "900|900", ["GBP", "GBP"]),
        ("All amounts in CAD", "Annual Rent|Deposit", "$9000|$900", ["CAD", "CAD"]),
        ("Roll", "Monthly Rent|Deposit|Currency", "900|900|eur", ["EUR", "EUR"]),
        ("450 Sterling Avenue", "Monthly Rent|Deposit", "$900|900", ["", ""]),
    ],
)
def test_money_keeps_the_currency_that_the_sheet_gives_it(title, columns, cells, currencies):
    [lease] = table_of(f"{title}\nSuite|Tenant|{columns}\n1|Pinch|{cells}").leases
    assert [value.currency for value in lease.values.values()] == currencies
