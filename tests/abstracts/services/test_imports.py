from datetime import date
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from abstracts.catalogue_changes import CatalogueError
from abstracts.file_version import Policy
from abstracts.models import Extract, FileVersion, Lease, Property, SourceFile
from abstracts.rent_roll import Choices, RollRefused
from abstracts.services import catalogues
from abstracts.services.imports import import_files, set_policy
from certificates.models import Certificate, Check, Reading
from foundation.activity.log import activity_of
from foundation.jobs.running import drain
from reading.catalogue import Alias, AliasKind, ready_items
from reading.values import Value
from tests.factories import AcquisitionFactory, certificate_for
from tests.rolls import csv_of, roll, values_of

PINCH = "101|Pinch Bakery|1200|5000|10000|6/30/2030"
SLATE = "102|Slate Yoga|2000|3950.50|3900|5/31/2037"
RAISED = PINCH.replace("5000", "5150")
ABSTRACT = "abstract.csv", csv_of("Suite|Tenant|Renewal Options\n101|Pinch Bakery|1 x 5\n102|Slate Yoga|None")


def lease(acquisition, tenant="Pinch Bakery"):
    return Lease.objects.of(acquisition).get(tenant=tenant)


def finding(certificate, key):
    drain()
    check = Certificate.unscoped.get(pk=certificate.pk).current_check
    return next(each for each in check.record.findings if each.key == key)


def test_an_import_stores_leases_suites_and_the_original(acquisition, manager):
    file = roll(PINCH, "201, 205|Ferrous Design|900|1800|0|4/30/2039", "300|Vacant|400|||")
    version = import_files(acquisition, [file], manager)
    assert (version.number, version.as_of, version.lease_count) == (1, date(2026, 8, 31), 2)
    assert sorted(suite.name for suite in lease(acquisition, "Ferrous Design").suites.all()) == ["201", "205"]
    assert (lease(acquisition).monthly_rent, lease(acquisition).property.total_area) == (500000, 2500)
    assert version.sources.get().original.read() == file[1]
    assert activity_of(acquisition)[0].action == "file.imported"


def test_one_unreadable_file_stops_the_whole_import(acquisition, manager):
    with pytest.raises(RollRefused, match=r"notes\.csv"):
        import_files(acquisition, [roll(PINCH), ("notes.csv", b"just some words")], manager)
    assert not any(model.objects.of(acquisition).exists() for model in (FileVersion, SourceFile, Lease))


def test_a_failure_part_way_leaves_the_earlier_version_whole(acquisition, manager):
    import_files(acquisition, [roll(PINCH)], manager)
    with mock.patch("abstracts.services.versions.request_refresh", side_effect=OSError), pytest.raises(OSError):
        import_files(acquisition, [roll(RAISED, SLATE)], manager)
    assert [each.monthly_rent for each in Lease.objects.of(acquisition)] == [500000]


def test_a_newer_roll_lists_what_changed_and_keeps_the_teams_tracking(acquisition, manager):
    import_files(acquisition, [roll(PINCH, SLATE)], manager)
    Lease.objects.of(acquisition).update(is_major=True)
    version = import_files(
        acquisition, [roll(RAISED, "102|Kestrel Cycles|2000|4100|0|1/31/2039", as_of="2026-10-01")], manager
    )
    assert [(each.tenant, each.what, each.before, each.after) for each in version.notes.differences] == [
        ("Slate Yoga", "Moved out", "", ""),
        ("Kestrel Cycles", "New tenant", "", ""),
        ("Pinch Bakery", "Monthly base rent now payable", "$5,000.00", "$5,150.00"),
    ]
    assert (lease(acquisition).is_major, lease(acquisition, "Slate Yoga").in_file) == (True, False)
    assert [values_of(each.lease_file)["base-rent"] for each in lease(acquisition).extracts.order_by("id")] == [
        "5000.00",
        "5150.00",
    ]


@pytest.mark.parametrize("first_dated", ["2026-08-31", None])
def test_octobers_increase_does_not_fault_a_september_certificate(acquisition, manager, first_dated):
    import_files(acquisition, [roll(PINCH, as_of=first_dated)], manager)
    september = certificate_for(lease(acquisition), dated=date(2026, 9, 14))
    import_files(acquisition, [roll(RAISED, as_of="2026-10-01")], manager)
    import_files(acquisition, [roll(RAISED, as_of="2026-11-01")], manager)
    set_policy(acquisition, Policy(uncompared=("prepaid-rent",)), manager)
    assert finding(september, "base-rent").verdict == "AGREES"
    october = certificate_for(lease(acquisition), dated=date(2026, 10, 14))
    assert finding(october, "base-rent").amount_at_issue == -15000


def test_a_corrected_roll_is_rechecked_with_no_new_reading_and_the_earlier_check_stays(acquisition, manager):
    import_files(acquisition, [roll(PINCH)], manager)
    certificate = certificate_for(lease(acquisition))
    import_files(acquisition, [roll(RAISED)], manager)
    assert finding(certificate, "base-rent").verdict == "CLERICAL"
    assert (Reading.objects.of(acquisition).count(), Check.objects.of(acquisition).count()) == (1, 2)


def test_a_newer_roll_replaces_the_roll_and_keeps_the_abstract(acquisition, manager):
    import_files(acquisition, [roll(PINCH, SLATE), ABSTRACT], manager)
    version = import_files(acquisition, [roll(RAISED, as_of="2026-10-01", name="october.csv")], manager)
    assert [source.name for source in version.record.sources.values()] == ["october.csv", "abstract.csv"]
    assert values_of(lease(acquisition).extract.lease_file)["renewal-options"] == "1"
    assert not lease(acquisition, "Slate Yoga").in_file


def test_another_propertys_roll_is_added_beside_the_first(acquisition, manager):
    import_files(acquisition, [roll(PINCH)], manager)
    import_files(
        acquisition, [("b.csv", csv_of("Birch Yard\nSuite|Tenant|Monthly Rent\n101|Ferrous Design|900"))], manager
    )
    leases = Lease.objects.of(acquisition).filter(in_file=True).order_by("id")
    assert [(each.property.name, each.suite_label) for each in leases] == [
        ("Alder Court", "101"),
        ("Birch Yard", "101"),
    ]


def test_an_older_roll_adds_history_and_does_not_displace_the_newer(acquisition, manager):
    import_files(acquisition, [roll(RAISED, as_of="2026-10-01")], manager)
    import_files(acquisition, [roll(PINCH, SLATE)], manager)
    [pinch] = Lease.objects.of(acquisition)
    assert pinch.monthly_rent == 515000
    assert pinch.extract.lease_file.value_on("base-rent", date(2026, 9, 14)).value.text == "5000.00"


def test_a_property_keeps_its_row_when_a_later_roll_spells_it_otherwise(acquisition, manager):
    bare = "roll.csv", csv_of("Suite|Tenant|Monthly Rent\n101|Pinch Bakery|5000")
    import_files(acquisition, [bare], manager)
    import_files(acquisition, [roll(PINCH)], manager)
    import_files(acquisition, [("c.csv", csv_of("Bldg|Suite|Tenant|Monthly Rent\nB01|101|Pinch Bakery|5000"))], manager)
    assert [each.name for each in Property.objects.of(acquisition)] == ["Alder Court"]
    import_files(acquisition, [bare], manager, Choices(property="Alder Plaza"))
    assert [each.name for each in Property.objects.of(acquisition)] == ["Alder Plaza"]
    assert Lease.objects.of(acquisition).count() == 1


def test_an_item_that_no_source_carries_has_no_verdict_until_a_manager_chooses(acquisition, manager):
    import_files(acquisition, [roll(PINCH)], manager)
    certificate = certificate_for(lease(acquisition))
    assert finding(certificate, "landlord-default").verdict is None
    policy = Policy(stated={"landlord-default": Value.of_answer(False)}, uncompared=("prepaid-rent",))
    version = set_policy(acquisition, policy, manager)
    assert finding(certificate, "landlord-default").verdict == "AGREES"
    assert not finding(certificate, "prepaid-rent").is_exception
    assert len(version.record.policy.in_words(acquisition.catalogue)) == 2


def test_a_stated_value_never_stands_in_for_an_item_that_a_source_carries(acquisition, manager):
    import_files(acquisition, [roll(PINCH)], manager)
    assert set_policy(acquisition, Policy(stated={"base-rent": Value.of_cents(1)}), manager) is None
    set_policy(acquisition, Policy(stated={"renewal-options": Value.of_count(9)}), manager)
    assert import_files(acquisition, [ABSTRACT], manager).record.policy == Policy()


def values_by_suite(acquisition, key):
    leases = Lease.objects.of(acquisition).filter(in_file=True).order_by("id")
    return [values_of(each.extract.lease_file).get(key) for each in leases]


def test_a_stated_value_fills_wherever_no_source_speaks_and_can_be_stated_again(acquisition, manager):
    import_files(acquisition, [roll(PINCH, SLATE, "103|Ferrous Design|900|1800|0|4/30/2039")], manager)
    set_policy(acquisition, Policy(stated={"prepaid-rent": Value.of_cents(0)}), manager)
    prepaid = "Suite|Tenant|Prepaid Rent\n101|Pinch Bakery|5000\n102|Slate Yoga|\n103|Ferrous Design|ask Sam"
    import_files(acquisition, [("abstract.csv", csv_of(prepaid))], manager)
    assert values_by_suite(acquisition, "prepaid-rent") == ["5000.00", "0.00", None]
    set_policy(acquisition, Policy(stated={"prepaid-rent": Value.of_cents(100)}), manager)
    assert values_by_suite(acquisition, "prepaid-rent") == ["5000.00", "1.00", None]
    set_policy(acquisition, Policy(uncompared=("prepaid-rent",)), manager)
    assert [bool(e.extract.lease_file.uncompared) for e in Lease.objects.of(acquisition).order_by("id")] == [0, 1, 0]


def test_a_period_is_remembered_for_the_same_leases_and_for_no_others(acquisition, manager):
    def bare(title, row):
        return [("roll.csv", csv_of(f"{title}\nSuite|Tenant|Rent\n{row}"))]

    import_files(acquisition, bare("Alder", "1|Pinch|48000"), manager, Choices(answers={"rent-period": "annual"}))
    import_files(acquisition, bare("Birch", "1|Slate|4000"), manager)
    import_files(acquisition, bare("Alder", "1|Pinch|60000"), manager)
    assert values_by_suite(acquisition, "base-rent") == ["5000.00", None]
    import_files(acquisition, bare("Alder", "1|Pinch|5100"), manager, Choices(answers={"rent-period": "monthly"}))
    assert values_by_suite(acquisition, "base-rent") == ["5100.00", None]
    import_files(other := AcquisitionFactory(by=manager), bare("Alder", "1|Pinch|4000"), manager)
    assert values_by_suite(other, "base-rent") == [None]


@pytest.mark.parametrize("title", ["Lease Summary\n", ""])
def test_an_undated_abstract_never_replaces_the_roll(acquisition, manager, title):
    import_files(acquisition, [roll(PINCH, SLATE)], manager)
    summary = csv_of(f"{title}Suite|Tenant|Monthly Rent|Renewal Options\n101|Pinch Bakery|4100|2")
    import_files(acquisition, [("counsel.csv", summary)], manager)
    assert values_by_suite(acquisition, "base-rent") == ["5000.00", "3950.50"]
    assert lease(acquisition).extract.lease_file.value_on("base-rent", date(2026, 8, 1)).value.text == "5000.00"
    import_files(acquisition, [roll(RAISED, as_of="2026-10-01")], manager)
    assert values_by_suite(acquisition, "renewal-options") == ["2"]


def test_a_third_building_with_the_same_chains_stays_apart(acquisition, manager):
    def building(*names):
        rows = [f"{name}|{suite}|{chain}|900|1/31/2039" for name in names for suite, chain in enumerate(("Oak", "Elm"))]
        return [("roll.csv", csv_of("\n".join(["Property|Suite|Tenant|Monthly Rent|Lease End", *rows])))]

    import_files(acquisition, building("Alder Court", "Birch Yard"), manager)
    version = import_files(acquisition, building("Cedar Point"), manager)
    assert (version.lease_count, Property.objects.of(acquisition).count()) == (6, 3)


def test_buildings_under_one_owners_title_are_told_apart_by_their_codes(acquisition, manager):
    def send(code, rent, end):
        text = f"Heron Holdings rent roll\nBldg|Suite|Tenant|Monthly Rent|Lease End\n{code}|1|Oak|{rent}|1/31/{end}"
        import_files(acquisition, [("roll.csv", csv_of(text))], manager)

    for building in (("B01", 900, 2039), ("B03", 700, 2041), ("B03", 750, 2041), ("B01", 950, 2039)):
        send(*building)
    leases = Lease.objects.of(acquisition).order_by("id")
    assert [(each.property.name, each.monthly_rent) for each in leases] == [
        ("Heron Holdings", 95000),
        ("Heron Holdings (B03)", 75000),
    ]


@pytest.mark.parametrize("dated", [" as of 2026-10-01", ""])
def test_a_move_out_is_seen_when_an_undated_roll_stays_for_another_building(acquisition, manager, dated):
    def rows(title, *leases):
        return [("roll.csv", csv_of("\n".join([title, "Property|Suite|Tenant|Monthly Rent", *leases])))]

    import_files(acquisition, rows("Rent roll", "Alder|1|Oak|5", "Alder|2|Elm|5", "Birch|1|Ash|5"), manager)
    version = import_files(acquisition, rows(f"Rent roll{dated}", "Alder|1|Oak|5"), manager)
    assert [(each.tenant, each.what) for each in version.notes.differences] == [("Elm", "Moved out")]


def test_the_queries_of_an_import_do_not_grow_with_each_lease(manager):
    def queries(count):
        acquisition = AcquisitionFactory(by=manager)
        file = roll(*(f"{n}|Tenant {n}|100|200|300|1/31/2039" for n in range(100, 100 + count)))
        with CaptureQueriesContext(connection) as captured:
            import_files(acquisition, [file], manager)
            import_files(acquisition, [file], manager)
        return len(captured)

    assert queries(30) == queries(3)


def test_an_added_item_is_filled_from_the_stored_sources_and_the_change_is_logged(acquisition, manager):
    import_files(acquisition, [roll(PINCH)], manager)
    catalogues.add_item(acquisition, ready_items()["area"], manager)
    assert values_of(lease(acquisition).extract.lease_file)["area"] == "1200"
    assert acquisition.catalogue.version in activity_of(acquisition).get(action="catalogue.changed").summary


def test_an_alias_that_joins_nothing_makes_no_new_version_but_findings_name_the_new_catalogue(acquisition, manager):
    import_files(acquisition, [roll(PINCH)], manager)
    certificate = certificate_for(lease(acquisition))
    catalogues.declare_alias(acquisition, Alias(AliasKind.TENANT, "PB Holdings", "Pinch Bakery"), manager)
    drain()
    assert Extract.objects.of(acquisition).count() == 1
    assert (
        Certificate.unscoped.get(pk=certificate.pk).current_check.record.catalogue_version
        == acquisition.catalogue.version
    )


@pytest.mark.parametrize(
    "alias", [Alias(AliasKind.SUITE, "Ste 102", "101"), Alias(AliasKind.TENANT, "Slate Yoga LLC", "Pinch Bakery")]
)
def test_an_alias_that_the_file_uses_for_something_else_is_refused(acquisition, manager, alias):
    import_files(acquisition, [roll(PINCH, SLATE)], manager)
    with pytest.raises(CatalogueError, match="already a"):
        catalogues.declare_alias(acquisition, alias, manager)


def test_a_change_that_would_empty_the_file_is_refused_whole(acquisition, manager):
    import_files(acquisition, [ABSTRACT], manager)
    with pytest.raises(CatalogueError, match="no lease could be read"):
        catalogues.add_from_file(
            acquisition,
            "c.toml",
            b"""aliases = [
            {kind = "column", spelling = "Suite", means = "ignored"},
            {kind = "column", spelling = "Tenant", means = "ignored"}
        ]""",
            manager,
        )
    acquisition.refresh_from_db()
    assert acquisition.catalogue.aliases == ()
