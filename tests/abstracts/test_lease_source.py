from dataclasses import replace
from datetime import date

import pytest

from abstracts.lease_file import LeaseFile
from abstracts.lease_source import combine_with_leases
from abstracts.rent_roll import SourceKind, combine
from foundation.records.stored import dump, load
from reading.catalogue import Alias, AliasKind, default_catalogue
from reading.leases.records import PaperKind
from tests.lease_papers import CLAUSE, abstract, link, step, term
from tests.rolls import roll, table_of, values_of

QUILLON, BRAMBLE = "210|Quillon Labs|2450|5000.00|9000.00|2029-01-31", "300|Bramble Cafe|900|2000.00|2000.00|2027-03-31"
STEPS = (
    step("2024-11-01", "2025-10-31", 4850.0),
    step("2025-11-01", "2026-10-31", 5000.0),
    step("2026-11-01", "2027-10-31", 5150.0),
)


def combined(rows, *abstracts, catalogue=None, **more):
    tables = [table_of(roll(*rows)[1])] if rows else []
    return combine_with_leases(tables, abstracts, catalogue or default_catalogue(), **more)


def said(result):
    return "\n".join(map(str, result.warnings))


def rent_on(lease, day):
    found = lease.value_on("base-rent", date.fromisoformat(day))
    return found and (found.value.text, found.is_from_lease)


def test_a_lease_fills_only_what_the_roll_lacks_and_its_other_values_are_kept():
    papers = abstract(terms={"security-deposit": 8000.0, "renewal-options": 2, "lease-expiration": date(2029, 1, 31)})
    result = combined([QUILLON, BRAMBLE], papers)
    lease, other = result.leases
    assert (lease.abstract, other.abstract) == (papers, None)
    assert values_of(lease)["security-deposit"] == "9000.00"
    assert [each.value.text for each in lease.values["security-deposit"].others] == ["8000.00"]
    assert lease.values["lease-expiration"].others == ()
    options = lease.values["renewal-options"]
    assert (options.value.text, options.citations, options.source) == ("2", (CLAUSE,), "lease.pdf, page 4")
    assert "$9,000.00 is compared; lease.pdf, page 4 has $8,000.00" in said(result)


def test_with_no_leases_the_file_is_what_the_tables_give():
    tables = [table_of(roll(QUILLON, BRAMBLE)[1])]
    assert combine_with_leases(tables, [], default_catalogue()) == combine(tables, default_catalogue())


def test_with_no_roll_the_leases_are_the_file_at_one_property():
    first = abstract(terms={"area": 2450, "commencement-date": date(2021, 6, 1)}, property="Alder Court")
    others = abstract("Bramble Cafe", ("300",), property="ALDER COURT Shopping Center"), abstract("Oake", ())
    leases = combined([], first, *others).leases
    assert [(each.property, each.suite) for each in leases] == [("Alder Court", each) for each in ("210", "300", "")]
    assert (leases[0].area, leases[0].commenced, leases[0].dated) == (2450, date(2021, 6, 1), date(2021, 5, 9))
    assert combined([], first, property_name="Elm").leases[0].property == "Elm"


def test_a_lease_that_the_roll_does_not_list_is_left_out_but_one_that_an_abstract_lacks_is_kept():
    gone = abstract("Harrow Books", ("210",), {"area": 2450})
    result = combined([QUILLON], gone)
    assert (result.left_out, result.leases[0].abstract) == ([gone], None)
    assert '"Harrow Books" for suite 210 is left out: the rent roll does not list it' in said(result)
    table = table_of(roll(BRAMBLE)[1], kind=SourceKind.ABSTRACT)
    leases = combine_with_leases([table], [gone], default_catalogue()).leases
    assert [each.tenant for each in leases] == ["Bramble Cafe", "Harrow Books"]


@pytest.mark.parametrize(
    "papers",
    [
        abstract("Marsh Holdings", former_tenants=("QUILLON LABS, INC.",)),
        abstract(suites=()),
        abstract(suites=("02-0210",), terms={"area": 2450}),
        abstract("", terms={"area": 2450}),
        abstract("QL Operating", terms={"area": 2450, "lease-expiration": date(2029, 1, 31)}),
    ],
)
def test_a_lease_finds_its_row_by_a_former_name_or_by_its_terms(papers):
    assert [each.abstract for each in combined([QUILLON, BRAMBLE], papers).leases] == [papers, None]


def test_an_alias_pairs_a_lease_with_its_row():
    catalogue = replace(default_catalogue(), aliases=(Alias(AliasKind.TENANT, "QL Operating", "Quillon Labs"),))
    assert combined([QUILLON], abstract("QL Operating"), catalogue=catalogue).leases[0].abstract


def test_a_tenants_lease_of_other_space_on_other_terms_is_not_this_one():
    assert combined([QUILLON], abstract(suites=("900",), terms={"area": 70})).leases[0].abstract is None


def test_each_of_a_tenants_two_leases_finds_its_row_and_one_with_no_suite_is_not_guessed():
    rows = [QUILLON, "400|Quillon Labs|700|900.00|0|2028-01-31"]
    papers = [abstract(suites=("400",)), abstract()]
    assert [each.abstract for each in combined(rows, *papers).leases] == papers[::-1]
    result = combined(rows, abstract(suites=()))
    assert [each.abstract for each in result.leases] == [None, None]
    assert "do not show which this is" in said(result)


def test_a_lease_of_two_rows_gives_each_its_options_and_neither_its_amounts():
    papers = abstract(suites=("210", "400"), terms={"base-rent": 5900.0, "renewal-options": 1}, schedule=STEPS)
    for lease in combined([QUILLON, "400|Quillon Labs|700|900.00|0|2029-01-31"], papers).leases:
        assert (values_of(lease)["renewal-options"], lease.in_lease("base-rent"), lease.rent_steps) == ("1", None, ())


def test_the_leases_steps_date_the_rent_around_a_roll_that_agrees():
    [lease] = combined([QUILLON], abstract(terms={"base-rent": 5000.0}, schedule=STEPS)).leases
    days = ["2025-10-31", "2026-09-15", "2026-11-01", "2027-11-01"]
    expected = [("4850.00", True), ("5000.00", False), ("5150.00", True), ("5000.00", False)]
    assert [rent_on(lease, day) for day in days] == expected


def test_a_lease_that_disagrees_with_the_roll_never_outranks_it_on_a_later_day():
    [lease] = combined([QUILLON.replace("5000", "4000")], abstract(terms={"base-rent": 5000.0}, schedule=STEPS)).leases
    assert rent_on(lease, "2026-11-01") == ("4000.00", False)
    assert lease.in_lease("base-rent", date(2026, 11, 1)).value.text == "5150.00"


def test_the_lease_alone_gives_no_rent_for_a_day_outside_its_steps_and_doubts_every_step_alike():
    rent = term(5000.0, "A paper that is not in hand may have changed it.")
    [lease] = combined([], abstract(terms={"base-rent": rent}, schedule=STEPS)).leases
    assert [rent_on(lease, day) for day in ("2024-10-31", "2027-11-01")] == [None, None]
    assert lease.value_on("base-rent", date(2026, 11, 1)).doubt == rent.reason


def test_amendments_in_hand_and_recited_are_listed_and_drafts_and_letters_are_not():
    chain = (
        link("Commencement Letter", "2021-06-01", PaperKind.COMMENCEMENT),
        link("First Amendment", "2022-01-10", is_in_hand=False),
        link("Second Amendment to Lease", "2023-02-01"),
        link("Third Amendment", "2024-02-01", set_aside="It is an unsigned draft."),
    )
    [lease] = combined([QUILLON], abstract(chain=chain)).leases
    assert [each.name for each in lease.amendments] == ["First Amendment", "Second Amendment to Lease"]


def test_a_file_with_its_abstract_is_stored_whole():
    [lease] = combined([QUILLON], abstract(terms={"renewal-options": term(1, "Unclear.")}, schedule=STEPS)).leases
    assert load(dump(lease), LeaseFile) == lease


def test_a_lease_that_has_ended_is_kept_with_a_warning_where_no_roll_lists_the_tenants():
    result = combined([], abstract(terms={"lease-expiration": date(2026, 8, 30)}))
    assert (len(result.leases), "ended on 2026-08-30" in said(result)) == (1, True)


def test_a_roll_with_no_date_outranks_the_leases_earlier_rent():
    tables, papers = [table_of(roll(QUILLON, as_of="")[1])], abstract(terms={"base-rent": 5000.0}, schedule=STEPS)
    [lease] = combine_with_leases(tables, [papers], default_catalogue()).leases
    assert [rent_on(lease, day) for day in ("2025-10-31", "2026-11-01")] == [("5000.00", False), ("5150.00", True)]
