import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from abstracts.lease_file import LeaseFile
from certificates.matching import LeaseIndex, names_agree
from reading.catalogue import Alias, AliasKind, default_catalogue
from reading.intake.pages import Mark, MarkKind, Origin, Page
from reading.statements.records import Header, Statements

CATALOGUE = default_catalogue()
LEASES = [
    LeaseFile("Alder Court", ("210",), "Halvorsen & Pike CPAs"),
    LeaseFile("Alder Court", ("100",), "Tumblewick Toys"),
    LeaseFile("Alder Court", ("300", "310"), "Vantry Software", premises="300, 310"),
    LeaseFile("Birch Plaza", ("100",), "Daybreak Perk Coffee"),
    LeaseFile("Birch Plaza", ("B-12",), "Ironquill Fitness"),
    LeaseFile("Alder Court", ("102",), "Daybreak Perk Coffee"),
]
BUILDING = [json.loads(line) for line in (Path(__file__).parents[2] / "data/building-texts.jsonl").open()]


def matched(text, *suites, leases=LEASES, catalogue=CATALOGUE, marks=(), **header):
    statements = Statements(1, 1, Header(suites=suites, **header))
    return LeaseIndex(leases, catalogue).match(statements, [Page(1, text, Origin.PDF, marks)])


@pytest.mark.parametrize("suite", ["Ste. 210", "#0210", "Suite 21O", "Unit No. 210"])
def test_a_suite_is_found_however_it_is_spelled(suite):
    assert matched(f"Premises: {suite}", suite).index == 0


def test_the_property_tells_two_suites_of_one_number_apart():
    assert matched("Premises: Suite 100, Birch P1aza", "100").index == 3
    assert matched("Premises: Suite 100, Alder Court", "100").index == 1


def test_with_no_property_and_no_name_a_shared_suite_number_waits_with_suggestions():
    found = matched("Premises: Suite 100", "100")
    assert (found.index, found.suggestions) == (None, (1, 3))


def test_a_trading_name_matches_where_no_suite_is_named():
    assert matched("We certify.", tenant="Garrity Ventures LLC d/b/a Tumblewick Toys").index == 1


def test_a_name_is_found_in_the_text_through_slips_of_ocr():
    assert matched("Ha1vorsen & Plke CPAs, LLC certifies as follows.").index == 0
    assert matched("Tumblewock Toys certifies as follows.").index == 1


def test_any_suite_of_a_lease_with_several_finds_it():
    assert matched("Tenant leases Suite 310.", "310").index == 2
    assert matched("Tenant leases Suites 300 and 310.", "300 and 310").index == 2


def test_a_notice_address_is_never_the_premises_even_when_the_model_took_it_for_them():
    text = "Notices go to 71 Calloway Street, Suite 210, Ann Arbor."
    assert matched(text, "210").index is None
    assert matched(text, "210", tenant="Vantry Software, Inc.").index == 2


def test_a_strangers_paper_for_a_suite_of_the_file_waits_and_says_why():
    found = matched("Premises: Suite 210\nTenant: Newcomer Dental", "210", tenant="Newcomer Dental")
    assert (found.index, found.suggestions, found.is_anothers) == (None, (0,), True)
    assert '"Newcomer Dental" as tenant' in found.reason and "Halvorsen" in found.reason


@pytest.mark.parametrize("tenant", ["Vantry Software", "", "Quarry Pike Holdings"])
def test_a_tenant_who_mistypes_a_neighbours_suite_waits_with_both_suggested(tenant):
    found = matched("Premises: Suite 210\nVantry Software certifies.\nBy Vantry Software", "210", tenant=tenant)
    assert (found.index, set(found.suggestions)) == (None, {0, 2})


def test_it_waits_though_it_also_mentions_that_neighbour():
    text = "Premises: Suite 210\nTenant: Vantry Software\nHalvorsen & Pike CPAs take our parking."
    assert matched(text, "210", tenant="Vantry Software").index is None


@pytest.mark.parametrize(
    ("written", "filed"),
    [
        ("", "Halvorsen & Pike CPAs"),
        ("the undersigned Tenant", "Halvorsen & Pike CPAs"),
        ("Ha1vorsen & Plke CPAs", "Halvorsen & Pike CPAs"),
        ("HP Holdings LLC d/b/a Halvorsen & Pike", "Halvorsen & Pike CPAs"),
        ("Wexgreen Co.", "WEXGREENS #412"),
        ("Joan Roe, D.D.S.", "Roe, Joan DDS"),
        ("Marrowgate Physiotherapy LLC", "Marrowgate Phys"),
        ("Anybody LLC", ""),
    ],
)
def test_a_paper_that_names_no_tenant_or_spells_it_otherwise_matches_by_its_suite(written, filed):
    leases = [LeaseFile("", ("210",), filed), LEASES[1]]
    assert matched(f"Premises: Suite 210\n{written}", "210", tenant=written, leases=leases).index == 0


@pytest.mark.parametrize("written", ["Zenith Dental", "Tern Nails", "Dental"])
def test_one_word_in_common_does_not_make_one_tenant(written):
    leases = [LeaseFile("", ("210",), "Tern Dental")]
    assert matched(f"Premises: Suite 210\n{written}", "210", tenant=written, leases=leases).index is None


def test_a_header_that_took_the_buyer_for_the_tenant_does_not_make_a_true_return_wait():
    text = "To Brindlewood Partners\nPremises: Suite 210\nHalvorsen & Pike CPAs certifies to Brindlewood Partners."
    assert matched(text, "210", tenant="Brindlewood Partners").index == 0


def test_a_remark_about_a_neighbour_does_not_take_the_match():
    assert matched("Premises: Suite 210\nVantry Software in Suite 300 floods our ceiling.", "210").index == 0


@pytest.mark.parametrize(
    ("filed", "index"),
    [("Alder Court", None), ("Quillon Office Park", 0), ("B01", 0), ("Alder Investors LP", 0), ("12 Elm Street", 0)],
)
def test_a_chains_paper_for_another_property_waits_where_the_file_has_a_name_to_tell_by(filed, index):
    leases, text = [LeaseFile(filed, ("100",), "Daybreak Perk")], "Daybreak Perk leases Suite 100, Quillon Yards."
    assert matched(text, "100", property="Quillon Yards", tenant="Daybreak Perk", leases=leases).index == index


def test_a_known_tenant_on_a_suite_that_the_file_lacks_is_only_suggested():
    found = matched("Premises: Suite 900", "900", tenant="Vantry Software")
    assert (found.index, found.suggestions) == (None, (2,))


def test_a_suite_without_its_buildings_letter_matches_with_the_name():
    assert matched("Premises: Building B, Suite 12", "12", tenant="Ironquill Fitness LLC").index == 4


def test_a_chain_in_two_buildings_needs_the_property_or_the_suite():
    assert matched("We certify.", tenant="Daybreak Perk Coffee").suggestions == (3, 5)
    assert matched("Our shop at Alder Court.", tenant="Daybreak Perk Coffee").index == 5


def test_one_certificate_for_the_suites_of_two_leases_waits():
    leases = [LeaseFile("", ("210",), "Vantry Software"), LeaseFile("", ("215",), "Vantry Software")]
    assert matched("Premises: Suites 210 and 215", "210", tenant="Vantry Software", leases=leases).index is None


def test_a_certificate_for_another_property_is_not_matched_by_its_suite():
    assert matched("Premises: Suite 210", "210", property="Quillon Yards", tenant="Newcomer Dental").index is None


def test_a_tenant_of_another_building_waits_with_that_as_the_reason():
    leases = [LeaseFile("Alder Court", ("210",), "Vantry Software"), LeaseFile("Birch Plaza", ("9",), "Taco Marea")]
    found = matched("Premises: Suite 9, Alder Court", "9", tenant="Taco Marea", leases=leases)
    assert (found.index, found.suggestions) == (None, (1,))
    assert "not at the property" in found.reason


def test_a_suite_alone_in_a_table_cell_counts_beside_its_tenants_name():
    leases = [LeaseFile("", ("E-505",), "Ranchero Leather Goods"), LeaseFile("", ("E-520",), "Taco Marea")]
    text = "CONFIRMATION (CRE-118)\nTenant\tBay\nRanchero Leather Goods\tE-505"
    assert matched(text, "CRE-118", tenant="Village Associates", leases=leases).index == 0


@pytest.mark.parametrize(("line", "index"), [("Market Square, Premises 220", 0), ("We pay $220.00 for parking.", None)])
def test_a_letterhead_name_matches_only_with_its_suite_somewhere(line, index):
    leases = [LeaseFile("", ("220",), "Penrose Staffing Partners"), LeaseFile("", ("230",), "Taco Marea")]
    assert matched(f"Penrose Staffing Partners\n{line}", tenant="Larkspur Ferry", leases=leases).index == index


def test_struck_words_match_nothing():
    assert matched("Premises: Suite 210", marks=(Mark(MarkKind.STRUCK, 10, 19),)).index is None


def test_declared_aliases_match():
    aliases = (
        Alias(AliasKind.SUITE, "Kiosk 4", "100", "Birch Plaza"),
        Alias(AliasKind.TENANT, "HP Tax", LEASES[0].tenant),
    )
    catalogue = replace(CATALOGUE, aliases=aliases)
    assert matched("Premises: Kiosk 4", "Kiosk 4", catalogue=catalogue).index == 3
    assert matched("We certify.", tenant="HP Tax LLC", catalogue=catalogue).index == 0


def test_names_that_differ_by_a_number_or_a_department_do_not_agree():
    assert names_agree("Meridale Drug", "Meridale Drug Stores of Ohio, LLC", CATALOGUE)
    assert not names_agree("Franchise Holdings 12", "Franchise Holdings 13", CATALOGUE)
    assert not names_agree("Marlow County Title Bureau", "Marlow County Board of Health", CATALOGUE)


@pytest.mark.parametrize("header", [Header(), Header(suites=("700",)), Header(tenant="Quarry Pike Holdings LLC")])
def test_the_sample_building_matches_from_its_text_where_the_header_is_empty_or_wrong(header):
    index = LeaseIndex([LeaseFile(row["property"], (row["suite"],), row["tenant"]) for row in BUILDING], CATALOGUE)
    pages = [Page(1, re.sub(r"__|<<|>>|~~", "", row["text"]), Origin.PDF) for row in BUILDING]
    assert [index.match(Statements(1, 1, header), [page]).index for page in pages] == list(range(len(BUILDING)))


def test_a_pad_is_not_the_shop_of_the_same_number_even_where_the_header_names_the_buyer():
    leases = [LeaseFile("", ("2",), "Anchor Phone Repair"), LeaseFile("", ("Pad 2",), "Taco Marea")]
    page = Page(1, "Taco Marea occupies Pad 2 and certifies to Calloway Centers LLC.", Origin.PDF)
    statements = Statements(1, 1, Header(suites=("2",), tenant="Calloway Centers LLC"))
    assert LeaseIndex(leases, CATALOGUE).match(statements, [page]).index == 1
