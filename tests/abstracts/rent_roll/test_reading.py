import io
from datetime import date

import openpyxl
import pytest

from abstracts.catalogue_changes import extended
from abstracts.rent_roll import read_roll
from abstracts.rent_roll.template import blank_template
from reading.catalogue import Alias, AliasKind, Item, default_catalogue, ready_items
from reading.values import Kind
from reading.values.amendment import Amendment
from tests.layouts import LAYOUTS, grid, workbook
from tests.rolls import column_of, table_of, values_of, warnings_of

EVERYTHING = extended(
    default_catalogue(), items=[*ready_items().values(), Item("stalls", "Parking stalls", Kind.COUNT)]
)


def layout(name, catalogue=None):
    data = next(each for each in LAYOUTS if each.name == name).data
    return read_roll(name, data, catalogue or default_catalogue()).tables[0]


def rent_on(lease, day):
    return lease.value_on("base-rent", date.fromisoformat(day)).value.text


def test_a_value_keeps_its_file_sheet_cell_date_and_working():
    rent = layout("two-tables.xlsx").leases[0].values["base-rent"]
    assert rent.source == "two-tables.xlsx, sheet Sheet1, cell D5"
    assert (rent.as_of, rent.working) == (date(2026, 9, 1), "$28,800.00 a year ÷ 12 = $2,400.00")


def test_a_rate_shows_its_area_in_the_working():
    working = layout("per-foot-only.xlsx").leases[1].values["base-rent"].working
    assert working == "$23.75 a square foot a year × 2,000 square feet ÷ 12 = $3,958.33"


def test_a_value_in_a_turned_sheet_names_the_cell_where_it_really_is():
    assert layout("transposed.xlsx").leases[1].values["base-rent"].source.endswith("cell C12")


def test_each_skipped_row_says_why():
    reasons = [notice.message.partition(" (")[0] for notice in layout("yardi-commercial.xlsx").skipped]
    assert reasons[:7] == [
        "a group heading",
        "a section heading",
        "vacant",
        "a total",
        "a section heading",
        "a future lease",
        "a total",
    ]


def test_future_leases_are_included_on_a_persons_word():
    text = "As of 8/31/2026\nSuite|Tenant|Lease Start|Monthly Rent\n1|Pinch|3/1/2021|2400\n2|Kestrel|11/1/2026|900"
    table = table_of(text)
    assert [lease.tenant for lease in table.leases] == ["Pinch"]
    assert len(table_of(text, answers={table.questions[0].key: "include"}).leases) == 2


def test_the_additional_space_of_a_future_lease_is_not_added_to_the_lease_above():
    text = "Suite|Tenant|Status|Monthly Rent\n1|Pinch|Current|2400\n2|Kestrel|Future|900\n3|Additional space||300"
    assert column_of(table_of(text), "base-rent") == ["2400.00"]


def test_additional_space_adds_its_suite_area_and_rent_to_one_lease():
    lease = layout("mri-additional-space.csv").leases[1]
    assert (lease.suites, lease.area) == (("201", "205"), 3900)
    assert lease.values["base-rent"].working == "$5,812.50 + $1,500.00 = $7,312.50"
    assert rent_on(lease, "2027-01-01") == "7531.88"


@pytest.mark.parametrize(
    ("name", "properties"),
    [
        ("grouped-by-building.csv", ["North", "North", "South"]),
        ("yardi-several-properties.csv", ["Alder Court(alder)", "Birch Yard(birch)"]),
        ("categories.csv", ["Alder Court Shopping Center"] * 3),
    ],
)
def test_group_rows_name_properties_but_categories_do_not(name, properties):
    assert [lease.property for lease in layout(name).leases] == properties


def test_sheets_that_each_have_a_suite_100_are_a_property_each():
    sheets = {name: grid(f"Suite|Tenant|Monthly Rent\n100|{name} Deli|900") for name in ("Alder", "Birch")}
    tables = read_roll("roll.xlsx", workbook(sheets), default_catalogue()).tables
    assert [table.leases[0].property for table in tables] == ["Alder", "Birch"]


@pytest.mark.parametrize(
    "name",
    [
        "mri-additional-space.csv",
        "yardi-commercial.xlsx",
        "grouped-by-building.csv",
        "yardi-lease-charges.xlsx",
        "appfolio.csv",
    ],
)
def test_printed_totals_tie(name):
    ties = layout(name).ties
    assert ties
    assert [tie for tie in ties if not tie.agrees] == []


def test_a_total_that_does_not_tie_is_a_warning():
    table = table_of("Suite|Tenant|Monthly Rent\n1|Pinch|2400\n2|Slate|900\n|Total|4300")
    assert (
        'cell C4: The printed total of "Monthly Rent", 4,300.00, does not tie: the rows read add up to 3,300.00'
        in warnings_of(table)
    )


def test_a_duplicate_suite_and_an_expired_lease_are_warned_of_by_place():
    table = table_of(
        "As of 8/31/2026\nSuite|Tenant|Lease End\n1|Pinch|2/28/2029\n1|Slate|5/31/2030\n2|Ferrous|4/30/2026"
    )
    assert "row 4: Duplicate suite: 1 is also let to" in warnings_of(table)
    assert "cell C5: The lease has already expired" in warnings_of(table)


def test_two_rows_of_one_lease_that_differ_give_no_value():
    table = table_of(
        "Suite|Tenant|Monthly Rent|Deposit|Lease End\n1|Pinch|2400|100|2/28/2029\n1|Pinch|2500|200|2/28/2029"
    )
    assert values_of(table.leases[0]) == {"lease-expiration": "2029-02-28"}
    assert "the lease's rows differ" in warnings_of(table)


def test_day_and_month_are_never_guessed_but_asked():
    text = "Suite|Tenant|Lease End\n1|Pinch|04/03/2029"
    table = table_of(text)
    [question] = table.questions
    assert (question.answer, column_of(table, "lease-expiration")) == ("", [None])
    assert column_of(table_of(text, answers={question.key: "day-first"}), "lease-expiration") == ["2029-03-04"]


def test_dollars_suggest_month_first_and_the_reading_says_so():
    table = table_of("Suite|Tenant|Monthly Rent|Lease End\n1|Pinch|$900|04/03/2029")
    assert column_of(table, "lease-expiration") == ["2029-04-03"]
    assert "month first, because the amounts are in US dollars" in warnings_of(table)


def test_a_column_that_mixes_both_orders_settles_nothing():
    table = table_of("Suite|Tenant|Lease End\n1|Pinch|04/03/2029\n2|Slate|31/05/2027\n3|Ferrous|04/30/2029")
    assert column_of(table, "lease-expiration") == [None, "2027-05-31", "2029-04-30"]


@pytest.mark.parametrize(("area", "rent"), [("", "28800"), ("1200", "7800"), ("60000", "195000")])
def test_monthly_and_annual_are_never_guessed_but_asked(area, rent):
    text = f"Suite|Tenant|Area|Rent\n1|Pinch|{area}|{rent}"
    table = table_of(text)
    [question] = table.questions
    assert (question.answer, column_of(table, "base-rent")) == ("", [None])
    assert column_of(table_of(text, answers={question.key: "monthly"}), "base-rent") == [f"{rent}.00"]


@pytest.mark.parametrize(
    "heading", ["Market Rent", "Total Monthly Rent", "Gross Rent", "Weekly Rent", "Annual Rent ($000)", "Initial Rent"]
)
def test_a_rent_that_is_not_the_base_rent_now_is_not_read(heading):
    table = table_of(f"Suite|Tenant|Area|{heading}\n1|Pinch|1200|2400")
    assert column_of(table, "base-rent") == [None]
    assert "No column is read as base rent" in warnings_of(table)


@pytest.mark.parametrize(
    "name",
    ["offering-memorandum.xlsx", "wide-steps.csv", "steps-from-the-start.csv", "mri-additional-space.csv",
     "yardi-tenancy-inner-tables.xlsx", "a-form-for-each-sheet.xlsx", "tenant-then-steps.csv", "text-schedule.csv"],
)  # fmt: skip
def test_rent_follows_its_steps(name):
    lease = layout(name).leases[0]
    assert [rent_on(lease, day) for day in ("2026-09-15", "2027-02-28", "2027-03-01")] == [
        "2400.00",
        "2400.00",
        "2472.00",
    ]


@pytest.mark.parametrize(
    ("name", "rents"),
    [
        ("steps-under-the-tenant.xlsx", ["4000.00", "4120.00", "4243.60"]),
        ("steps-and-options-in-the-notes.txt", ["2200.00", "2266.00", "2333.98"]),
    ],
)
def test_rent_follows_steps_that_are_dated_by_month_on_rows_beneath(name, rents):
    assert [rent_on(layout(name).leases[0], day) for day in ("2027-04-30", "2027-07-01", "2028-07-01")] == rents


def test_the_size_of_an_increase_is_not_taken_for_the_new_rent():
    table = table_of("Suite|Tenant|Monthly Rent|Increase Date|Monthly Increase\n1|Pinch|2400|2027-03-01|72")
    assert rent_on(table.leases[0], "2027-04-01") == "2400.00"
    assert "out of proportion" in warnings_of(table)


def test_a_person_can_say_which_charge_is_base_rent():
    text = "Suite|Tenant|Charge Code|Monthly Amount\n1|Pinch|rent|2400\n||mezz|300\n||cam|100"
    key = next(question.key for question in table_of(text).questions if "mezz" in question.text)
    assert column_of(table_of(text), "base-rent") == ["2400.00"]
    assert column_of(table_of(text, answers={key: "base"}), "base-rent") == ["2700.00"]


@pytest.mark.parametrize(
    ("cell", "amendments"),
    [
        ("", None),
        ("None", ()),
        (
            "First Amendment dated 11/13/2025; Letter agreement",
            (Amendment("First Amendment", date(2025, 11, 13)), Amendment("Letter agreement")),
        ),
        (
            "1st Amendment (2022-03-01), 2nd Amendment (June 5, 2024)",
            (Amendment("1st Amendment", date(2022, 3, 1)), Amendment("2nd Amendment", date(2024, 6, 5))),
        ),
    ],
)
def test_amendments_are_listed_by_name_and_date(cell, amendments):
    assert table_of(f"Suite|Tenant|Lease End|Amendments\n1|Pinch|2/28/2029|{cell}").leases[0].amendments == amendments


def test_cam_comes_from_a_charge_row_once_it_is_an_item():
    assert column_of(layout("yardi-lease-charges.xlsx", EVERYTHING), "monthly-cam") == ["310.00", "520.00", None]


def test_a_declared_alias_names_a_column():
    catalogue = extended(default_catalogue(), aliases=[Alias(AliasKind.COLUMN, "Loyer", "base-rent/annual")])
    assert column_of(table_of("Suite|Tenant|LOYER\n1|Pinch|28800", catalogue), "base-rent") == ["2400.00"]


def test_the_blank_template_is_read_back_whole_with_no_question():
    book = openpyxl.load_workbook(io.BytesIO(blank_template(EVERYTHING)))
    book["Leases"]["B1"] = date(2026, 9, 1)
    book["Leases"].append(
        [
            "Alder",
            "101",
            "Pinch",
            1200,
            2400,
            4800,
            0,
            date(2029, 2, 28),
            2,
            "No",
            date(2021, 3, 1),
            310,
            5000,
            4,
            date(2027, 3, 1),
            2472,
            "None",
        ]
    )
    book.save(stream := io.BytesIO())
    table = table_of(stream.getvalue(), EVERYTHING, "template.xlsx")
    assert list(values_of(table.leases[0]).values()) == [
        "2400.00", "4800.00", "0.00", "2029-02-28", "2", "No", "1200", "2021-03-01", "310.00", "5000.00", "4"
    ]  # fmt: skip
    assert (table.as_of, table.questions, table.warnings) == (date(2026, 9, 1), (), ())
    assert rent_on(table.leases[0], "2027-03-01") == "2472.00"


@pytest.mark.parametrize(
    ("name", "tenant"),
    [
        ("tenant-heading-rows.csv", "Pinch Bakery"),
        ("name-on-two-rows.csv", "Pinch Holdings of Ohio LLC dba Pinch Bakery"),
    ],
)
def test_a_tenants_name_is_found_outside_its_own_cell(name, tenant):
    assert layout(name).leases[0].tenant == tenant


def test_a_total_column_is_the_rent_where_it_is_the_rate_times_the_area():
    table = table_of(
        "Suite|Tenant|Area|Base Rent PSF|Total Monthly\n1|Pinch|3120|21.85|5680\n2|Slate|1950|21.00|3412.50"
    )
    assert column_of(table, "base-rent") == ["5680.00", "3412.50"]


@pytest.mark.parametrize(
    ("title", "as_of"),
    [("As of 9/1/2026", date(2026, 9, 1)), ("As at 01/09/2026", date(2026, 9, 1)), ("Aug 2026", date(2026, 8, 31)),
     ("Printed 9/13/2026|As of 8/31/2026", date(2026, 8, 31)), ("As of 9/5/2026", None)],
)  # fmt: skip
def test_the_as_of_date_is_read_from_the_titles_unless_it_is_unclear(title, as_of):
    table = table_of(f"{title}\nSuite|Tenant|Monthly Rent\n1|Pinch|2400")
    assert table.as_of == as_of
    assert ("may have the day or the month first" in warnings_of(table)) == (as_of is None)


def test_an_area_keeps_its_thousands_in_a_sheet_of_decimal_commas():
    assert table_of("Suite|Tenant|Area|Monthly Rent\n1|Pinch|2,450|4287,50").leases[0].area == 2450
