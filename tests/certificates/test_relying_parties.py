from django.urls import reverse

from certificates.relying_parties import unnamed_party_notices
from reading.intake.pages import Mark, MarkKind, Origin, Page
from reading.statements.records import CertificateKind
from review.services.deal import change_particulars
from tests.factories import certificate_for, lease_in

RELIANCE = "HARBIN CAPITAL, L.L.C. and Ostrander Mutua1 may rely on this certificate."


def notices(buyer, lender, marks=()):
    return unnamed_party_notices([Page(1, RELIANCE, Origin.OCR, marks)], buyer, lender)


def test_a_name_is_found_through_case_company_forms_and_slips_of_ocr():
    assert notices("Harbin Capital LLC", "Ostrander Mutual") == []


def test_a_party_that_is_not_named_is_a_notice_and_one_that_is_not_entered_is_none():
    assert notices("", "Vane Savings") == ['The certificate does not name the lender, "Vane Savings".']


def test_a_name_that_is_struck_out_does_not_count():
    assert len(notices("Harbin Capital LLC", "", (Mark(MarkKind.STRUCK, 0, 22),))) == 1


def test_the_notice_follows_the_names_as_edited_and_flags_nothing(acquisition, manager):
    certificate = certificate_for(lease_in(acquisition, tenant="Harbin Capital LLC"))
    for buyer, count in (("Vane Holdings", 1), ("Harbin Capital", 0), ("", 0)):
        change_particulars(acquisition, manager, buyer=buyer)
        certificate.refresh_from_db()
        assert (len(certificate.party_notices), certificate.needs_reading) == (count, False)


def test_a_cover_letter_need_name_nobody(acquisition, manager):
    change_particulars(acquisition, manager, buyer="Vane Holdings")
    assert certificate_for(lease_in(acquisition), kind=CertificateKind.COVER_LETTER).party_notices == []


def test_the_certificates_screen_shows_the_notice(acquisition, manager, client_of):
    change_particulars(acquisition, manager, lender="Vane <Savings>")
    address = reverse("certificate", args=[acquisition.public_id, certificate_for(lease_in(acquisition)).public_id])
    assert "does not name the lender, &quot;Vane &lt;Savings&gt;&quot;" in client_of(manager).get(address).text
