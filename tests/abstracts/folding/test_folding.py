from dataclasses import replace
from datetime import date
from itertools import permutations

import pytest

from abstracts.folding import fold
from reading.leases.records import Mode
from tests.tagged_leases import SIGNED, UNSIGNED, filed, tagged_pages

FIXED = "The Term runs from {start:March 1, 2020} to {end:February 28, 2025}."
FLOATING = "The Term is {length:sixty (60) months}. {unfixed:It begins when Landlord completes its work.}"
BY_MONTHS = """Months | Monthly Base Rent
{from-month:1} - {to-month:12} | {monthly:$4,000.00}
{from-month:13} - {to-month:60} | {monthly:$4,200.00}"""
TWO_OPTIONS = "5. Options. {has.renewal:Tenant has {options:two (2)} options to renew.}"


def lease(*clauses, term=FIXED, rent=BY_MONTHS, signing=SIGNED):
    return "\n".join(
        [
            "{title.lease:OFFICE LEASE}",
            "This Lease is made on {dated:January 10, 2020} by Oake LLC and {tenant:Marsh Optics, Inc.}",
            "1. Premises. Suite {suite:210}, of {area:2,400} square feet.",
            f"2. Term. {term}",
            f"3. Rent.\n{rent}",
            *clauses,
        ]
    ) + signing  # fmt: skip


def later(*clauses, title="FIRST AMENDMENT", dated="June 1, 2022", kind="amendment", signing=SIGNED):
    opening = (
        f"{{title.{kind}:{title}}}\nThis is made on {{dated:{dated}}}, of the lease dated {{lease:January 10, 2020}}."
    )
    return "\n".join([opening, *clauses]) + signing


def abstract(day, *papers):
    return fold(
        [each for at, paper in enumerate(papers) for each in filed(paper, f"{at}.txt")], date.fromisoformat(day)
    )


def value(key, day, *papers):
    """With a question mark where it is unsure."""
    term = abstract(day, *papers).terms[key]
    return (term.value.text if term.value else "empty") + "?" * term.is_unsure


def standing(day, *papers):
    return [each.topic for each in abstract(day, *papers).rights if each.stands]


@pytest.mark.parametrize(
    ("rent", "day", "due"),
    [
        (BY_MONTHS, "2021-02-28", "4000.00"),
        (BY_MONTHS, "2021-03-01", "4200.00"),
        (BY_MONTHS.replace(" | ", "\n"), "2021-03-01", "4200.00"),
        ("{from:3/1/21} - {to:2/28/25} | {annual:$50,000}", "2022-06-15", "4166.67"),
        ("{from-year:1} | {psf:$20.00}\n{from-year:2} - {to-year:5} | {psf:$21.00}", "2021-06-15", "4200.00"),
        ("{from-year:1} - {to-month:2} | {monthly:$400}\n{from-year:3} | {monthly:$500}", "2021-06-15", "400.00"),
        ("Rent is {psf-month:$1.50} a foot each month.", "2020-06-15", "3600.00"),
        ("Rent is {monthly:$4,000.00}, and rises by {rise:three percent (3%)} each year.", "2022-06-15", "4243.60"),
        ("Rent is {monthly:$4,000.00}, and each year is {rise:103%} of the last.", "2021-06-15", "4120.00"),
        ("Rent is {monthly:$4,000.00}, and rises by {rise:$0.50} a foot each year.", "2021-06-15", "4100.00?"),
        ("{monthly:$4,000} from {from:3/1/20}, and {monthly:$4,400} from {from:3/1/22}.", "2022-06-15", "4400.00"),
        ("{from:Commencement Date} - {to:2/28/21} | {monthly:$4,000.00}", "2020-06-15", "4000.00"),
        ("{from-month:1} - {to-month:60} | {monthly:$48,000.00} | {annual:$4,000.00}", "2020-06-15", "4000.00"),
        ("Rent is {monthly:$4,000.00}.", "2023-06-15", "4000.00?"),
        ("{from-month:1} - {to-month:60} | {monthly:$4,0O0.00}", "2020-06-15", "empty?"),
        (BY_MONTHS, "2025-06-15", "empty"),
    ],
)  # fmt: skip
def test_the_rent_is_the_step_in_force(rent, day, due):
    assert value("base-rent", day, lease(rent=rent)) == due


def test_a_lease_that_does_not_fix_its_dates_leaves_them_empty_and_says_why():
    terms = abstract("2021-06-15", lease(term=FLOATING)).terms
    for key in ("commencement-date", "lease-expiration", "base-rent"):
        assert terms[key].value is None
        assert terms[key].citations
    assert "60 months from a day that the papers do not fix" in terms["lease-expiration"].reason


def test_an_estimated_commencement_fixes_nothing():
    paper = lease(term="It is expected to begin on {start.maybe:March 1, 2020}, for {length:60 months}.")
    assert value("commencement-date", "2021-06-15", paper) == value("base-rent", "2021-06-15", paper) == "empty"


def test_a_commencement_letter_gives_dates_to_numbered_steps():
    letter = later("The Term began on {start:May 1, 2020}, at {monthly:$4,000.00} a month.", kind="commencement")
    papers = (lease(term=FLOATING), letter)
    assert value("lease-expiration", "2021-05-15", *papers) == "2025-04-30"
    assert [value("base-rent", day, *papers) for day in ("2021-04-15", "2021-05-15")] == ["4000.00", "4200.00"]
    assert [each.starts for each in abstract("2021-05-15", *papers).schedule] == [date(2020, 5, 1), date(2021, 5, 1)]


def test_years_and_months_add_up_and_count_from_the_day_that_the_lease_names():
    term = (
        "It begins on {start:March 1, 2020}, and rent on {rent-start:June 1, 2020}. It ends {length:five (5) years} "
        "and {length:two (2) months} after the {anchor:Rent Commencement Date}."
    )
    assert value("lease-expiration", "2021-06-15", lease(term=term)) == "2025-07-31"


EXTENSION = later(
    "The rent is now {monthly.was:$9,999.00}.",
    '1. Term. It is extended for {longer:thirty-six (36) months} from {onset:March 1, 2025} (the "Extension Date").',
    "2. Rent.\n{from:Extension Date} - {to:2/29/28} | {monthly:$5,000.00}",
)


def test_an_amendment_changes_only_what_it_says_from_when_it_says():
    papers = (lease(), EXTENSION)
    assert value("lease-expiration", "2022-07-15", *papers) == "2028-02-29"
    assert [value("base-rent", day, *papers) for day in ("2025-02-15", "2025-03-15")] == ["4200.00", "5000.00"]
    assert value("area", "2025-03-15", *papers) == "2400"


def test_a_defined_date_is_cited_at_its_definition():
    rent = abstract("2025-03-15", lease(), EXTENSION).terms["base-rent"]
    assert any('(the "Extension Date")' in each.pin.quote for each in rent.citations)


def test_a_paper_dated_after_the_day_changes_nothing():
    assert value("lease-expiration", "2022-05-15", lease(), EXTENSION) == "2025-02-28"


def test_an_extension_with_no_rent_does_not_carry_the_old_rent_on():
    extension = later("The Term is extended by {longer:two (2) years}.")
    assert value("lease-expiration", "2025-06-15", lease(), extension) == "2027-02-28"
    assert value("base-rent", "2025-06-15", lease(), extension) == "empty"


def test_a_recital_changes_nothing_but_fills_what_no_paper_in_hand_gives():
    amendment = later("Tenant leases {area.was:2,500} square feet.")
    assert value("area", "2023-01-15", lease(), amendment) == "2400?"
    assert value("area", "2023-01-15", amendment) == "2500"


def test_an_unsigned_draft_changes_nothing_and_casts_no_doubt():
    draft = "DRAFT\n" + later("The Term now ends on {end:May 31, 2030}.", signing=UNSIGNED)
    assert value("lease-expiration", "2023-01-15", lease(), draft) == "2025-02-28"
    assert "unsigned draft" in " ".join(abstract("2023-01-15", lease(), draft).notices)


def test_an_unsigned_amendment_changes_nothing_but_what_it_would_change_is_unsure():
    amendment = later("The Term now ends on {end:May 31, 2030}.", signing=UNSIGNED)
    assert value("lease-expiration", "2023-01-15", lease(), amendment) == "2025-02-28?"
    assert value("area", "2023-01-15", lease(), amendment) == "2400"


def test_an_unsigned_copy_counts_once_a_signed_paper_recites_it():
    first = later("The Term now ends on {end:May 31, 2030}.", signing=UNSIGNED)
    second = later("A First Amendment is dated {prior:June 1, 2022}.", title="SECOND AMENDMENT", dated="May 2, 2023")
    assert value("lease-expiration", "2024-01-15", lease(), first, second) == "2030-05-31"


def test_an_unsigned_original_lease_counts_with_a_notice():
    found = abstract("2021-06-15", lease(signing=UNSIGNED))
    assert found.terms["base-rent"].value.text == "4200.00"
    assert "is not signed" in found.notices[0]


def test_a_gap_in_the_chain_is_named_and_what_was_set_before_it_is_unsure():
    third = later("The Term now ends on {end:May 31, 2030}.", title="THIRD AMENDMENT", dated="May 2, 2023")
    papers = (lease(), later("Nothing changes."), third)
    assert [each.name for each in abstract("2024-01-15", *papers).chain if not each.is_in_hand] == ["Second Amendment"]
    assert value("area", "2024-01-15", *papers) == "2400?"
    assert value("lease-expiration", "2024-01-15", *papers) == "2030-05-31"


def test_a_second_copy_of_an_amendment_adds_its_space_once():
    amendment = later("On {effective:September 1, 2022} Suite {suite.added:220}, of {area.added:600} feet, is added.")
    found = abstract("2022-09-15", lease(), amendment, amendment + "\nScanned copy")
    assert (found.terms["area"].value.text, found.terms["area"].working) == ("3000", "2,400 + 600")
    assert found.suites == ("210", "220")
    assert value("area", "2022-08-15", lease(), amendment) == "2400"


def test_rent_for_added_space_is_added_to_the_rest():
    amendment = later("From {from:September 1, 2022} to {to:February 28, 2025}, {monthly.added:$900.00} more.")
    assert value("base-rent", "2022-09-15", lease(), amendment) == "5100.00?"


@pytest.mark.parametrize(
    ("clause", "due"),
    [
        ("{exercised:Tenant exercises its first option.}", "1"),
        ("{exercised:Tenant exercises its option.} {has.renewal:It keeps the {options:second} option.}", "1"),
        ("{has.renewal:Tenant has {options.added:one (1)} more option.}", "3"),
        ("{no.renewal:Section 5 is deleted.}", "0?"),
        ("{no.renewal:Section 5 is deleted.} {has.renewal:Tenant has {options:one} option to renew.}", "1"),
        ("The Term is extended to {end:May 31, 2030}.", "2?"),
        ("Parking is changed.", "2"),
    ],
)
def test_options_remaining_are_those_granted_less_those_used(clause, due):
    assert value("renewal-options", "2023-01-15", lease(TWO_OPTIONS), later(clause)) == due


def test_a_whole_lease_that_grants_no_option_has_none_but_an_amendment_alone_does_not_say():
    assert value("renewal-options", "2023-01-15", lease()) == "0"
    assert value("renewal-options", "2023-01-15", later("Parking is changed.")) == "empty"


def test_an_exercised_option_brings_in_the_rent_fixed_for_it():
    option = TWO_OPTIONS + " Its rent is {monthly.option:$4,800.00}."
    exercise = later("{exercised:Tenant exercises its option, for {longer:twelve (12) months}.}")
    assert value("base-rent", "2024-06-15", lease(option), exercise) == "4200.00"
    assert value("base-rent", "2025-06-15", lease(option), exercise) == "4800.00?"


@pytest.mark.parametrize(
    ("clause", "cash", "credit"),
    [
        ("Tenant adds {deposit.added:$1,000.00}.", "9000.00", "empty"),
        (
            "It rises from {deposit.was:$8,000.00} by {deposit.added:$500.00} to {deposit:$8,500.00}.",
            "8500.00",
            "empty",
        ),
        ("Landlord returns {deposit.removed:$3,000.00}.", "5000.00", "empty"),
        (
            "{no.deposit:The cash is returned}, for a letter of credit of {letter-of-credit:$20,000.00}.",
            "0.00",
            "20000.00",
        ),
        ("It may fall to {deposit.maybe:$4,000.00} if Tenant is not in default.", "8000.00?", "empty"),
    ],
)
def test_cash_and_letter_of_credit_are_kept_apart(clause, cash, credit):
    papers = (lease("4. Deposit. It is {deposit:$8,000.00}."), later(clause))
    assert [value(key, "2023-01-15", *papers) for key in ("security-deposit", "letter-of-credit")] == [cash, credit]


def test_a_letter_of_credit_alone_is_no_cash():
    assert (
        value("security-deposit", "2021-06-15", lease("It gives a letter of credit for {letter-of-credit:$9,000}."))
        == "0.00"
    )


@pytest.mark.parametrize(
    ("clause", "last_day", "after"),
    [
        ("{has.free-rent:Rent is abated for the first {until-month:three (3) months}.}", "2020-05-31", "2020-06-01"),
        (
            "{has.allowance:Landlord pays $9,000.} It must be claimed by {until:May 1, 2023}.",
            "2023-05-01",
            "2023-05-02",
        ),
        ("{has.allowance:Landlord pays $9,000.}", "2021-09-01", "2021-09-02"),
        ("{has.termination-right:Tenant may leave after the {until-year:third} year.}", "2023-02-28", "2023-03-01"),
    ],
)
def test_a_right_stands_until_its_last_day(clause, last_day, after):
    assert len(standing(last_day, lease(clause))) == 1
    assert standing(after, lease(clause)) == []


def test_a_right_for_the_initial_term_does_not_outlast_it():
    paper = lease("{has.expansion-right:Tenant has a first offer {first-term:in the initial Term}.}")
    assert standing("2025-02-15", paper, EXTENSION) == ["expansion-right"]
    assert standing("2025-03-15", paper, EXTENSION) == []


def test_a_deleted_right_is_kept_with_the_clause_that_ends_it():
    papers = (lease("{has.purchase-right:Tenant may buy.}"), later("{no.purchase-right:The option to buy is void.}"))
    [right] = abstract("2023-01-15", *papers).rights
    assert (right.stands, right.ended_by.pin.quote) == (False, "The option to buy is void.")


def test_an_assignment_changes_the_tenant_from_its_day():
    paper = later("It passes to {assignee:Reed Lenses LLC} on {effective:August 1, 2022}.", kind="assignment")
    before, after = (abstract(day, lease(), paper) for day in ("2022-07-15", "2022-08-15"))
    assert (before.tenant, after.tenant) == ("Marsh Optics, Inc.", "Reed Lenses LLC")
    assert after.former_tenants == ("Marsh Optics, Inc.",)


def test_one_file_may_hold_a_lease_and_its_amendment_in_either_order():
    for papers in permutations((lease(), EXTENSION)):
        found = abstract("2025-03-15", "\n".join(papers))
        assert [each.kind for each in found.chain] == ["lease", "amendment"]
        assert found.terms["base-rent"].value.text == "5000.00"


def test_the_order_of_the_files_makes_no_difference_and_every_value_is_pinned():
    second = later("The deposit is {deposit:$700.00}.", title="SECOND AMENDMENT", dated="May 2, 2023")
    papers = {"a": lease(TWO_OPTIONS), "b": EXTENSION, "c": second}
    folded = [
        fold([each for name in order for each in filed(papers[name], name)], date(2025, 6, 15))
        for order in permutations(papers)
    ]
    assert all(each == folded[0] for each in folded)
    assert all(term.citations for term in folded[0].terms.values() if term.value)
    assert all(tagged_pages(papers[each.source])[0].holds(each.pin) for each in folded[0].citations())


def test_a_section_that_is_deleted_by_its_number_ends_the_right_that_it_holds():
    paper = lease(TWO_OPTIONS, "6. Offer. {has.expansion-right:Tenant has a first offer.}")
    amendment = later("{no.renewal:Section 6 is of no further effect.}")
    assert standing("2023-01-15", paper, amendment) == []
    assert value("renewal-options", "2023-01-15", paper, amendment) == "2"


@pytest.mark.parametrize(
    ("cells", "due"),
    [
        ("{monthly:$4,000.00} | {monthly:$900.00} | {monthly:$4,900.00}", "4900.00"),
        ("{monthly:$4,000.00} | {monthly.added:$900.00}", "4900.00?"),
        ("{monthly.added:$900.00} | {monthly:$4,900.00}", "4900.00"),
    ],
)
def test_a_table_may_have_a_column_for_each_part_of_the_premises(cells, due):
    amendment = later("It adds {area.added:500} feet.", f"{{from:9/1/22}} - {{to:2/28/25}} | {cells}")
    assert value("base-rent", "2023-01-15", lease(), amendment) == due


def test_an_ordinal_counts_years_where_its_clause_says_so():
    amendment = later("It now ends before the {longer:sixth (6th)} anniversary of {onset:March 1, 2025}.")
    assert value("lease-expiration", "2023-01-15", lease(), amendment) == "2031-02-28"


def test_rent_beyond_the_expiration_puts_it_in_doubt():
    amendment = later("It ends on {end:March 1, 2025}.", "{from:3/1/25} - {to:2/28/30} | {monthly:$5,000.00}")
    assert value("lease-expiration", "2023-01-15", lease(), amendment) == "2030-02-28?"


def test_a_first_years_rent_that_rises_is_not_the_rent_of_an_undated_lease():
    paper = lease(term=FLOATING, rent="Rent is {monthly:$4,000.00}, and rises by {rise:3%} a year.")
    assert value("base-rent", "2023-01-15", paper) == "empty"


def test_a_letter_does_not_do_away_with_a_deposit():
    letter = later("{no.deposit:The deposit is not affected.}", kind="commencement")
    assert value("security-deposit", "2023-01-15", lease("It is {deposit:$8,000.00}."), letter) == "8000.00?"


def test_a_right_is_unsure_once_the_papers_in_hand_have_run_out():
    [right] = abstract("2026-01-15", lease("{has.purchase-right:Tenant may buy.}")).rights
    assert (right.is_unsure, right.reason) == (True, "The papers in hand run only to 2025-02-28.")


def test_a_rate_is_shown_with_its_cents():
    assert (
        abstract("2020-06-15", lease(rent="Rent is {psf:$20.50}.")).terms["base-rent"].working == "$20.50 x 2,400 / 12"
    )


def test_a_sublease_changes_no_lease_but_alone_is_read_as_one():
    sublease = lease(rent=BY_MONTHS.replace("4,", "1,")).replace("lease:OFFICE LEASE", "other:SUBLEASE")
    sublease = sublease.replace("January 10", "February 3")
    assert value("base-rent", "2021-06-15", lease(), sublease) == "4200.00"
    assert value("base-rent", "2021-06-15", sublease) == "1200.00?"
    assert abstract("2021-06-15", sublease).tenant == ""


def test_a_deposit_that_another_clause_may_make_a_letter_of_credit_is_unsure():
    paper = lease("Deposit: {deposit:$8,000.00}", "The Security Deposit shall be in the form of a letter of credit.")
    assert value("security-deposit", "2021-06-15", paper) == "8000.00?"


def test_the_rent_by_the_foot_gives_an_area_that_is_not_found_and_corrects_a_part_taken_for_the_whole():
    row = "{from:3/1/20} - {to:2/28/25} | {psf:$24.00} | {monthly:$3,000.00}"
    assert value("area", "2023-01-15", lease(rent=row).replace("{area:2,400}", "2,400")) == "1500?"
    assert value("area", "2023-01-15", lease(), later("Tenant gives back {area:900} feet.", row)) == "1500"


def test_a_later_day_that_may_be_a_recital_or_a_change_is_taken_for_a_change():
    [paper] = filed(later("It shall now expire on {end:May 31, 2030}."))
    *others, end = paper.paper.facts
    ways = (replace(end, probability=0.4), replace(end, mode=Mode.WAS, probability=0.6))
    doubted = replace(paper, paper=replace(paper.paper, facts=(*others, *ways)))
    term = fold([*filed(lease()), doubted], date(2023, 1, 15)).terms["lease-expiration"]
    assert (term.value.text, term.is_unsure) == ("2030-05-31", True)
