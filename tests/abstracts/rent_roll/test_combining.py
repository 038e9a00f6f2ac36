from datetime import date

import pytest

from abstracts.catalogue_changes import extended
from abstracts.rent_roll import SourceKind, combine, read_lease_files, read_roll
from reading.catalogue import Alias, AliasKind, default_catalogue
from reading.values.amendment import Amendment
from tests.rolls import csv_of, roll, values_of

CATALOGUE = default_catalogue()
ROLL = roll("101|Pinch Bakery|1200|2400|4800|2/28/2029", "102|Slate Yoga|2000|3950.50||5/31/2027")


def abstract(*rows, header="Suite|Tenant|Security Deposit|Lease Expiration|Renewal Options"):
    return "abstract.csv", csv_of("\n".join([header, *rows]))


def test_a_roll_and_an_abstract_make_one_extract_a_lease():
    [pinch, slate], _ = read_lease_files([abstract("Ste. 0101|PINCH BAKERY, LLC|||2 x 5"), ROLL], CATALOGUE)
    assert (pinch.property, pinch.suite, pinch.tenant) == ("Alder Court", "101", "Pinch Bakery")
    assert pinch.values["renewal-options"].source == "abstract.csv, cell E2"
    assert values_of(slate) == {"base-rent": "3950.50", "lease-expiration": "2027-05-31"}


def test_the_roll_ranks_first_for_money_and_the_abstract_for_the_rest_and_both_are_kept():
    [pinch, _], warnings = read_lease_files([ROLL, abstract("101|Pinch Bakery|5000|2/28/2030|1")], CATALOGUE)
    deposit, expiry = pinch.values["security-deposit"], pinch.values["lease-expiration"]
    assert (deposit.value.text, deposit.others[0].value.text) == ("4800.00", "5000.00")
    assert (expiry.value.text, expiry.others[0].value.text) == ("2030-02-28", "2029-02-28")
    assert "$4,800.00 is compared; abstract.csv, cell C2 has $5,000.00" in warnings[0]


def test_a_declared_rank_changes_which_is_compared():
    tables = [read_roll(*file, CATALOGUE).tables[0] for file in (ROLL, abstract("101|Pinch Bakery|5000|2/28/2030|1"))]
    pinch = combine(tables, CATALOGUE, {"security-deposit": SourceKind.ABSTRACT}).leases[0]
    assert pinch.values["security-deposit"].value.text == "5000.00"


def test_another_tenants_abstract_for_the_suite_is_left_out_until_an_alias_is_declared():
    files = [ROLL, abstract("101|PB Holdings|||2")]
    [pinch, _], warnings = read_lease_files(files, CATALOGUE)
    assert "renewal-options" not in pinch.values
    assert "declare an alias" in warnings[0]
    declared = extended(CATALOGUE, aliases=[Alias(AliasKind.TENANT, "PB Holdings", "Pinch Bakery")])
    assert values_of(read_lease_files(files, declared)[0][0])["renewal-options"] == "2"


def test_an_abstract_does_not_bring_back_a_tenant_that_the_roll_lacks():
    leases, warnings = read_lease_files([ROLL, abstract("101|Pinch Bakery|||1", "900|Gone Inc|||1")], CATALOGUE)
    assert [lease.suite for lease in leases] == ["101", "102"]
    assert '"Gone Inc" is left out' in warnings[0]


def test_the_same_suite_at_two_properties_is_two_leases():
    other = "birch.csv", csv_of("Birch Yard rent roll\nSuite|Tenant|Monthly Rent\n101|Ferrous Design|900")
    leases, warnings = read_lease_files([ROLL, other], CATALOGUE)
    assert ([lease.property for lease in leases], warnings) == (["Alder Court", "Alder Court", "Birch Yard"], [])


def test_of_two_rolls_each_gives_the_rent_from_its_own_date():
    october = roll("101|Pinch Bakery|1200|2472|4800|2/28/2029", as_of="2026-10-01", name="october.csv")
    [pinch], _ = read_lease_files([ROLL, october], CATALOGUE)
    rents = [pinch.value_on("base-rent", day) for day in (date(2026, 8, 1), date(2026, 9, 30), date(2026, 10, 1))]
    assert [rent.value.text for rent in rents] == ["2400.00", "2400.00", "2472.00"]


def test_a_table_of_steps_adds_to_the_roll_and_disagrees_with_nothing():
    steps = (
        "steps.csv",
        csv_of("Rent steps\nSuite|Tenant|Start|End|Monthly Rent\n101|Pinch Bakery|2037-03-01|2038-02-28|2472"),
    )
    [pinch, _], warnings = read_lease_files([steps, ROLL], CATALOGUE)
    assert (values_of(pinch)["lease-expiration"], warnings) == ("2029-02-28", [])
    assert [step.rent.value.text for step in pinch.rent_steps] == ["2400.00", "2472.00"]


def test_a_table_of_amendments_says_that_the_other_leases_have_none():
    rows = ("101|Pinch Bakery|First Amendment|2022-03-01", "101|Pinch Bakery|Second Amendment|2024-06-05")
    [pinch, slate], _ = read_lease_files([ROLL, abstract(*rows, header="Suite|Tenant|Amendment|Date")], CATALOGUE)
    assert pinch.amendments == (
        Amendment("First Amendment", date(2022, 3, 1)),
        Amendment("Second Amendment", date(2024, 6, 5)),
    )
    assert slate.amendments == ()


def test_an_abstract_of_two_suites_gives_both_leases_its_terms_and_neither_its_sums():
    two = roll("101|Pinch Bakery|1200|2400||2/28/2029", "102|Pinch Bakery|900|1800||2/28/2029")
    leases, warnings = read_lease_files([two, abstract("101 & 102|Pinch Bakery|8400|2/28/2030|2")], CATALOGUE)
    terms = {"lease-expiration": "2030-02-28", "renewal-options": "2"}
    assert list(map(values_of, leases)) == [{"base-rent": "2400.00"} | terms, {"base-rent": "1800.00"} | terms]
    assert "$8,400.00 is for 101 & 102 together" in warnings[0]
    assert not any(lease.is_silent_on("security-deposit") for lease in leases)


def test_a_tenant_that_only_an_undated_roll_lists_has_moved_out():
    undated = roll("101|Pinch Bakery|1200|2400|4800|2/28/2029", "900|Gone Inc|100|200|0|2/28/2029", as_of=None)
    leases, warnings = read_lease_files([undated, ROLL], CATALOGUE)
    assert [lease.suite for lease in leases] == ["101", "102"]
    assert '"Gone Inc" is left out' in warnings[0]


@pytest.mark.parametrize(
    ("name", "rent", "count"),
    [("Alder Ct", 2400, 1), ("Alder Court Shopping Center", 2400, 1), ("B01", 2400, 1), ("B03", 900, 2),
     ("Alder Court II", 900, 2), ("Birch Yard", 900, 2)],
)  # fmt: skip
def test_a_property_under_another_name_is_told_from_another_with_the_same_chain(name, rent, count):
    other = "other.csv", csv_of(f"Property|Suite|Tenant|Monthly Rent\n{name}|101|Pinch Bakery|{rent}")
    assert len({lease.property for lease in read_lease_files([ROLL, other], CATALOGUE)[0]}) == count


@pytest.mark.parametrize(("name", "options"), [("Pinch Bakerry", "2"), ("Gone Inc", None)])
def test_the_same_last_day_joins_a_misspelled_name_but_not_another_tenants(name, options):
    [pinch, _], _ = read_lease_files([ROLL, abstract(f"101|{name}||2/28/2029|2")], CATALOGUE)
    assert values_of(pinch).get("renewal-options") == options


@pytest.mark.parametrize("heading", ["Lease Date", "Date of Lease", "Lease Dated"])
def test_an_abstract_gives_the_date_of_the_lease_itself(heading):
    terms = abstract("101|Pinch Bakery|5/19/2021|6/20/2021|2", header=f"Suite|Tenant|{heading}|Commencement|Options")
    [pinch, slate], _ = read_lease_files([ROLL, terms], CATALOGUE)
    assert (str(pinch.dated), str(pinch.commenced), slate.dated) == ("2021-05-19", "2021-06-20", None)
