from datetime import date

import pytest

from abstracts.models import Lease
from certificates.models import Standing
from certificates.selectors import current_findings, unmatched_tray
from certificates.services import handling
from certificates.services.withdrawal import reinstate, withdraw, withdraw_document
from foundation.activity.log import activity_of
from reading.statements.records import CertificateKind
from tests.factories import AcquisitionFactory, certificate_for, lease_in
from tests.packets import packet, zipped

EARLY, LATE = date(2026, 9, 10), date(2026, 9, 20)
CLAIM = {"base-rent": ("The Second Amendment cut it to $4,000.00.", "4000.00", "asserts")}


@pytest.fixture
def lease(acquisition):
    return lease_in(acquisition)


def standings(*certificates):
    for certificate in certificates:
        certificate.refresh_from_db()
    return [certificate.standing for certificate in certificates]


def shown_for(lease):
    return Lease.unscoped.get(pk=lease.pk).current_certificate


@pytest.mark.parametrize("order", [(EARLY, LATE), (LATE, EARLY)])
def test_the_latest_signed_return_counts_whatever_the_upload_order(acquisition, lease, order):
    versions = {dated: certificate_for(lease, dated=dated) for dated in order}
    assert standings(versions[EARLY], versions[LATE]) == [Standing.SUPERSEDED, Standing.RETURNED]
    assert shown_for(lease) == versions[LATE]
    assert current_findings(acquisition).count() == 6


def test_a_draft_is_compared_but_is_neither_returned_nor_listed(acquisition, lease):
    draft = certificate_for(lease, {"base-rent": "1.00"}, kind=CertificateKind.DRAFT, signed=False)
    assert (draft.standing, draft.exception_count) == (Standing.DRAFT, 1)
    assert not current_findings(acquisition).exists()
    assert standings(draft, certificate_for(lease)) == [Standing.SUPERSEDED, Standing.RETURNED]


def test_a_sellers_certificate_stands_in_until_the_tenant_signs(lease):
    sellers = certificate_for(lease, kind=CertificateKind.SELLER, dated=LATE)
    unsigned = certificate_for(lease, signed=False, dated=EARLY)
    assert standings(sellers, unsigned) == [Standing.SELLER, Standing.UNSIGNED]
    signed = certificate_for(lease, dated=EARLY)
    assert standings(sellers, unsigned, signed) == [Standing.SUPERSEDED, Standing.SUPERSEDED, Standing.RETURNED]


def test_a_later_unsigned_claim_stays_listed_beside_the_signed_return(acquisition, lease):
    signed = certificate_for(lease, dated=EARLY)
    certificate_for(lease, remarks=CLAIM, signed=False, dated=LATE)
    assert shown_for(lease) == signed
    assert [each.record.verdict for each in current_findings(acquisition)].count("TENANT-ASSERTED") == 1


def test_of_two_with_one_date_the_claim_shows_until_a_person_chooses(lease, analyst):
    claim, clean = certificate_for(lease, remarks=CLAIM), certificate_for(lease)
    assert (shown_for(lease), shown_for(lease).order_unclear) == (claim, True)
    handling.choose_latest(clean, analyst)
    assert (shown_for(lease), shown_for(lease).order_unclear) == (clean, False)


def test_a_supplied_date_orders_the_versions_and_changes_no_finding(lease, analyst):
    certificate_for(lease, dated=EARLY)
    undated = certificate_for(lease, dated=None)
    handling.supply_date(undated, LATE, analyst)
    assert (shown_for(lease), shown_for(lease).order_unclear, undated.checks.count()) == (undated, False, 1)


def test_a_signature_that_a_person_sees_makes_it_a_return(lease, analyst):
    certificate = certificate_for(lease, signed=False)
    handling.supply_signature(certificate, True, analyst)
    assert certificate.standing == Standing.RETURNED


def test_a_cover_letter_never_stands_for_a_lease(lease, analyst):
    letter = certificate_for(lease)
    handling.change_kind(letter, CertificateKind.COVER_LETTER, analyst)
    assert (letter.standing, letter.current_for) == (Standing.COVER_LETTER, None)


def test_moving_a_match_rechecks_it_and_restores_the_earlier_version(acquisition, lease, analyst):
    earlier, wrong = certificate_for(lease, dated=EARLY), certificate_for(lease, dated=LATE)
    other = lease_in(acquisition, values={"base-rent": "5100.00"})
    handling.move_match(wrong, other, analyst, "The premises clause says so")
    assert (shown_for(lease), shown_for(other), wrong.monthly_rent_at_issue) == (earlier, wrong, -10_000)
    assert activity_of(acquisition).first().action == "certificate.matched"
    handling.move_match(wrong, None, analyst)
    assert list(unmatched_tray(acquisition)) == [wrong]
    assert wrong.events.count() == 2


def test_a_match_cannot_cross_acquisitions(lease, analyst):
    with pytest.raises(ValueError, match="another acquisition"):
        handling.move_match(certificate_for(lease), lease_in(AcquisitionFactory()), analyst)


def test_a_withdrawn_certificate_leaves_the_list_with_its_original_kept(acquisition, lease, analyst):
    certificate = certificate_for(lease)
    withdraw(certificate, analyst, "Another deal's")
    assert not current_findings(acquisition).exists()
    assert certificate.document.content()
    reinstate(certificate, analyst)
    assert (shown_for(lease), certificate.checks.count()) == (certificate, 1)


def test_withdrawing_a_zip_withdraws_what_came_in_it(acquisition, analyst, send):
    archive = send(zipped({"a.txt": packet(), "b.txt": packet(suite="310")}), "wrong.zip")
    withdraw_document(archive, analyst)
    assert not current_findings(acquisition).exists()
    assert all(member.withdrawn for member in archive.members.all())


def test_every_later_unsigned_claim_stays_listed(acquisition, lease):
    signed = certificate_for(lease, dated=EARLY)
    later = [certificate_for(lease, remarks=CLAIM, signed=False, dated=day) for day in (LATE, date(2026, 9, 25))]
    assert standings(signed, *later) == [Standing.RETURNED, Standing.UNSIGNED, Standing.UNSIGNED]
    assert [each.record.verdict for each in current_findings(acquisition)].count("TENANT-ASSERTED") == 2
