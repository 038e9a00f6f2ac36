"""Whose a paper is when a newer roll re-lets its suite, leaves it vacant, or moves or renames its tenant."""

import pytest
from django.urls import reverse

from abstracts.models import Lease
from abstracts.services import planning
from abstracts.services.acquisitions import request_refresh
from abstracts.services.catalogues import declare_alias
from abstracts.services.imports import start_draft
from certificates.models import Certificate
from certificates.services.handling import change_kind, move_match
from foundation.jobs.running import drain
from reading.catalogue import Alias, AliasKind
from reading.statements.records import CertificateKind
from tests.packets import TENANT, packet, rent_roll, zipped

NEW, NEIGHBOUR = "Newcomer Bakery LLC", ("310", "Pellucid Optics Inc.")
RELET, VACANT, RELOCATED = [("240", NEW), NEIGHBOUR], [NEIGHBOUR], [("240", NEW), NEIGHBOUR, ("520", TENANT)]
MOVED_OUT = (TENANT, "240", False)


def home_of(certificate):
    lease = Certificate.unscoped.get(pk=certificate.pk).lease
    return lease and (lease.tenant, lease.suite_label, lease.in_file)


def refresh(acquisition):
    request_refresh(acquisition)
    drain()


@pytest.fixture(autouse=True)
def first_roll(import_roll):
    import_roll()


@pytest.fixture
def preview(acquisition, manager, client_of):
    def previewed(**changes):
        draft = start_draft(acquisition, [("rent-roll.csv", rent_roll(**changes))], manager)
        return client_of(manager).get(reverse("import-preview", args=[acquisition.public_id, draft.public_id]))

    return previewed


@pytest.mark.parametrize("comes_late", [False, True])
@pytest.mark.parametrize(
    ("leases", "home"), [(RELET, MOVED_OUT), (VACANT, MOVED_OUT), (RELOCATED, (TENANT, "520", True))]
)
def test_a_paper_stays_with_its_tenant_whether_it_came_before_the_roll_or_after(
    returned, import_roll, leases, home, comes_late
):
    early = None if comes_late else returned()
    import_roll(leases=leases)
    assert home_of(early or returned()) == home


def test_a_new_tenant_on_the_same_terms_is_a_new_lease_with_its_own_papers(returned, import_roll):
    old = returned()
    import_roll(leases=RELET)
    new = returned(tenant=NEW, dated="2026-09-01")
    assert (home_of(new), new.standing, home_of(old)) == ((NEW, "240", True), "returned", MOVED_OUT)


@pytest.mark.parametrize("leases", [RELOCATED, [("240", "Marrowgate Physiotherpy"), NEIGHBOUR]])
def test_a_tenant_that_relocates_or_is_respelled_keeps_its_lease(returned, import_roll, leases):
    lease = returned().lease
    import_roll(leases=leases)
    lease.refresh_from_db()
    assert lease.in_file and lease.current_certificate


def test_a_chain_that_closes_one_of_two_shops_does_not_give_its_papers_to_the_other(returned, import_roll):
    import_roll(leases=[("240", TENANT), ("520", TENANT)])
    certificate = returned()
    import_roll(leases=[("520", TENANT)])
    assert home_of(certificate) == MOVED_OUT


def test_a_paper_that_names_no_tenant_waits_once_its_suite_has_had_two(returned, import_roll):
    certificate = returned(tenant="")
    assert home_of(certificate) == (TENANT, "240", True)
    import_roll(leases=RELET)
    certificate.refresh_from_db()
    assert (certificate.lease, len(certificate.suggestions)) == (None, 2)


def test_a_rename_can_be_said_after_the_import(acquisition, manager, returned, import_roll):
    certificate = returned()
    import_roll(leases=RELET)
    declare_alias(acquisition, Alias(AliasKind.TENANT, TENANT, NEW), manager)
    drain()
    assert home_of(certificate) == (NEW, "240", True)


def test_a_rename_can_be_said_in_the_preview(acquisition, manager, client_of, returned, import_roll, preview):
    certificate, shown = returned(), preview(leases=RELET)
    address = reverse("same-tenant", args=[acquisition.public_id, certificate.lease.public_id])
    assert address in shown.text
    again = client_of(manager).post(address, {"new_name": NEW, "back": shown.request["PATH_INFO"]}, follow=True)
    assert "Findings that would change: 0" in again.text and address not in again.text
    import_roll(leases=RELET)
    certificate.lease.refresh_from_db()
    assert (certificate.lease.tenant, home_of(certificate)) == (NEW, (NEW, "240", True))


@pytest.mark.parametrize("leases", [RELET, VACANT])
def test_the_preview_counts_the_findings_that_would_leave_the_totals(returned, preview, leases):
    returned()
    shown = preview(leases=leases).text
    assert "Findings that would change: 6. Certificates that would move: 1" in shown
    assert f"After the import with {TENANT}, Suite 240, moved out" in shown


def test_the_preview_compares_a_relocated_tenants_paper_and_one_from_the_tray(returned, preview):
    moving, waiting = returned(), returned(tenant=NEW)
    changes = preview(leases=RELOCATED, deposit="12280.00").context["changes"]
    deposits = {e.move.certificate: e.after.verdict for e in changes.findings if e.after.key == "security-deposit"}
    assert deposits == {moving: "AGREES", waiting: "AGREES"}
    assert [move.certificate for move in changes.moves] == [waiting]


def test_a_recheck_gives_back_a_paper_that_was_handed_to_the_new_tenant_unless_a_person_chose(
    acquisition, manager, returned, import_roll
):
    by_machine, by_person = returned(), returned(dated="2026-09-01")
    import_roll(leases=RELET)
    new = Lease.objects.of(acquisition).get(tenant=NEW)
    move_match(by_machine, new, manager), move_match(by_person, new, manager)
    by_machine.point(matched_by_person=False)
    refresh(acquisition)
    assert (home_of(by_machine), home_of(by_person)) == (MOVED_OUT, (NEW, "240", True))


def test_a_paper_waits_where_an_earlier_release_took_a_new_tenant_for_a_rename(returned, import_roll, monkeypatch):
    certificate = returned()
    monkeypatch.setattr(planning, "continuations", lambda *_: [0, 1])
    import_roll(leases=RELET)
    assert home_of(certificate) is None


def test_a_paper_follows_where_an_earlier_release_made_a_relocation_a_new_lease(returned, import_roll, monkeypatch):
    certificate = returned()
    monkeypatch.setattr(planning, "continuations", lambda *_: [None, 1, None])
    import_roll(leases=RELOCATED)
    assert home_of(certificate) == (TENANT, "520", True)


def test_a_paper_that_a_person_calls_a_cover_letter_at_once_follows_the_return_that_it_came_with(manager, send):
    archive = send(zipped({"return.txt": packet(), "letter.txt": packet(suite="900", tenant="")}), "both.zip")
    letter = archive.members.get(name="letter.txt").certificates.get()
    assert home_of(letter) is None
    change_kind(letter, CertificateKind.COVER_LETTER, manager)
    assert home_of(letter) == (TENANT, "240", True)
