from dataclasses import replace

from django.core.files.base import ContentFile
from django.db import transaction

from abstracts.models import CatalogueVersion, Lease
from abstracts.services.acquisitions import request_refresh
from certificates.models import Standing
from certificates.selectors import blank_form, current_findings, unmatched_tray
from certificates.services.handling import change_kind, move_match, request_reading
from certificates.services.uploads import set_blank_form, upload
from certificates.services.withdrawal import withdraw
from foundation.jobs.models import Queue
from foundation.jobs.running import drain
from foundation.records.stored import dump
from reading.catalogue import Alias, AliasKind, ready_items
from reading.statements.records import CertificateKind
from tests.factories import DEMO, certificate_for, lease_in
from tests.packets import TENANT, packet


def deposit_of(acquisition):
    finding = current_findings(acquisition).get(key="security-deposit").record
    return finding.verdict, finding.amount_at_issue


def use_catalogue(acquisition, **changes):
    catalogue = replace(acquisition.catalogue, **changes)
    with transaction.atomic():
        acquisition.catalogue_version = CatalogueVersion.objects.create(
            acquisition=acquisition, digest=catalogue.version, data=dump(catalogue)
        )
        acquisition.save(update_fields=["catalogue_version"])
        request_refresh(acquisition)
    drain()


def test_with_no_rent_roll_a_packet_brings_its_own_lease(acquisition, returned):
    certificate = returned()
    assert (certificate.lease.tenant, certificate.lease.is_provisional) == (TENANT, True)
    assert certificate.standing == Standing.RETURNED
    assert returned(dated="2026-09-20").lease == certificate.lease


def test_with_no_rent_roll_each_packet_of_a_lease_is_compared_with_its_own_extract(send):
    contents = packet(), packet().replace(b"$12,820.00", b"$12,280.00")
    first, second = (send(content).certificates.get() for content in contents)
    assert (first.lease, first.balances_at_issue, second.balances_at_issue) == (second.lease, -54_000, 0)


def test_the_rent_roll_governs_over_a_packets_extract_whichever_came_first(acquisition, returned, import_roll):
    returned()
    import_roll(deposit="12280.00")
    assert deposit_of(acquisition) == ("AGREES", 0)
    assert Lease.objects.of(acquisition).filter(in_file=True).count() == 2


def test_a_new_version_of_the_file_is_rechecked_with_no_new_reading(acquisition, returned, import_roll):
    import_roll()
    certificate = returned()
    before = {finding.key: finding.fingerprint for finding in current_findings(acquisition)}
    import_roll(deposit="12000.00")
    changed = [finding.key for finding in current_findings(acquisition) if finding.fingerprint != before[finding.key]]
    assert deposit_of(acquisition) == ("CLERICAL", 28_000)
    assert changed == ["security-deposit"]
    assert (certificate.readings.count(), certificate.checks.count()) == (1, 2)


def test_an_import_between_the_reading_and_the_recheck_is_the_one_compared(acquisition, manager, import_roll):
    import_roll()
    upload(acquisition, ContentFile(packet(), "one.txt"), manager)
    drain([Queue.READING])
    import_roll(deposit="12280.00")
    assert deposit_of(acquisition) == ("AGREES", 0)


def test_a_refresh_with_nothing_changed_writes_nothing(acquisition, returned, import_roll):
    import_roll()
    certificate = returned()
    request_refresh(acquisition)
    drain()
    assert (certificate.readings.count(), certificate.checks.count(), certificate.events.count()) == (1, 1, 1)


def test_a_stranger_waits_in_the_tray_until_the_file_has_its_lease(acquisition, returned, import_roll):
    import_roll()
    certificate = returned(suite="900", tenant="Newcomer Bakery LLC")
    assert list(unmatched_tray(acquisition)) == [certificate]
    import_roll(leases=[("900", "Newcomer Bakery LLC")])
    assert not unmatched_tray(acquisition).exists()
    assert [event.kind for event in certificate.events.order_by("id")] == ["unmatched", "matched"]


def test_a_persons_match_outlasts_a_new_import(acquisition, manager, returned, import_roll):
    import_roll()
    certificate, other = returned(), Lease.objects.of(acquisition).get(suite_label="310")
    move_match(certificate, other, manager)
    import_roll(deposit="1.00")
    certificate.refresh_from_db()
    assert (certificate.lease, certificate.current_check.extract.lease) == (other, other)
    assert list(Lease.objects.of(acquisition).exclude(current_certificate=None)) == [other]


def test_a_tenant_who_moves_out_keeps_their_certificate(returned, import_roll):
    import_roll()
    certificate = returned()
    import_roll(leases=[("310", "Pellucid Optics Inc.")])
    certificate.refresh_from_db()
    assert (certificate.lease.tenant, certificate.lease.in_file) == (TENANT, False)


def test_an_alias_needs_no_new_reading_and_an_added_item_does(acquisition, returned):
    certificate = returned()
    use_catalogue(acquisition, aliases=(Alias(AliasKind.TENANT, "Marrowgate", TENANT),))
    assert (certificate.readings.count(), certificate.checks.count()) == (1, 2)
    use_catalogue(acquisition, items=(*acquisition.catalogue.items, ready_items()["monthly-cam"]))
    assert certificate.readings.count() == 2
    assert current_findings(acquisition).get(key="monthly-cam").recheck.never_mentioned == ["monthly-cam"]


def test_a_new_reading_on_request_keeps_the_earlier_findings(manager, returned):
    certificate = returned()
    request_reading(certificate, manager)
    drain()
    assert (certificate.readings.count(), certificate.findings.count()) == (2, 12)


def test_a_return_is_read_again_beside_the_form_then_its_draft_too_then_the_form(acquisition, manager, send):
    certificate = send((DEMO / "returns" / "return-01.pdf").read_bytes(), "return.pdf").certificates.get()
    lease = lease_in(acquisition)
    move_match(certificate, lease, manager)
    form = set_blank_form(acquisition, ContentFile(b"ESTOPPEL CERTIFICATE\nRent is $______", "form.txt"), manager)
    drain()
    draft = certificate_for(lease, kind=CertificateKind.DRAFT, signed=False)
    change_kind(draft, CertificateKind.DRAFT, manager)
    drain([Queue.READING, Queue.QUICK])
    withdraw(draft, manager)
    drain()
    aligned = list(certificate.readings.order_by("id").values_list("form", "draft"))
    assert aligned == [(None, None), (form.pk, None), (form.pk, draft.pk), (form.pk, None)]
    assert not form.certificates.exists()


def test_a_form_that_is_refused_leaves_the_earlier_one_in_force(acquisition, manager):
    good = set_blank_form(acquisition, ContentFile(b"ESTOPPEL CERTIFICATE", "form.txt"), manager)
    set_blank_form(acquisition, ContentFile(b"%PDF-1.7 torn", "torn.pdf"), manager)
    drain()
    assert blank_form(acquisition) == good
    set_blank_form(acquisition, None, manager)
    assert blank_form(acquisition) is None
