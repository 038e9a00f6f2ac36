from datetime import date

import pytest

from certificates.services.withdrawal import withdraw
from reading.catalogue import Total
from reading.readers.records import Basis
from reading.statements.records import CertificateKind
from review.listing.totals import totals_of
from review.listing.tracker import counts_of
from review.models import DeliveryTerms
from review.selectors.ledger import Ledger
from review.services.annotations import add_note, mark_read, record_reading
from tests.factories import certificate_for, lease_in

ABATED = {"base-rent": ("Rent is abated to $3,800.00.", "3800.00", "asserts")}
CRACK = "The foundation is cracked."


def rows_of(acquisition, with_notes=True, **options):
    return Ledger(acquisition, with_notes=with_notes).rows(**options)


def totals(acquisition, **options):
    return totals_of(Ledger(acquisition).rows(), **options)


def counts(acquisition):
    return counts_of(Ledger(acquisition).tracker())


def test_the_list_holds_exceptions_and_rows_to_read_in_order_of_suite(acquisition):
    certificate_for(lease_in(acquisition, "10"), note=CRACK)
    certificate_for(lease_in(acquisition, "9"), {"security-deposit": None}, ABATED)
    certificate_for(lease_in(acquisition, "11"))
    assert [(row.certificate.place.suite, row.kind, row.citation.quote) for row in rows_of(acquisition)] == [
        ("9", "exception", "Rent is abated to $3,800.00."),
        ("9", "exception", "Security deposit held by landlord: --"),
        ("10", "to read", CRACK),
    ]


def test_the_two_totals_are_split_by_verdict_and_direction(acquisition):
    certificate_for(lease_in(acquisition), {"security-deposit": "9460.00"}, ABATED)
    certificate_for(lease_in(acquisition), {"base-rent": "5100.00", "security-deposit": None})
    certificate_for(lease_in(acquisition, values={"prepaid-rent": None}), {"base-rent": "4950.00"})
    rent, balances = totals(acquisition).values()
    assert (rent.asserted.down, rent.clerical.up, rent.clerical.down, rent.net) == (-120000, 10000, -5000, -115000)
    assert (balances.net, balances.uncertified, balances.no_verdict_rows) == (-54000, 1000000, 1)


def test_drafts_unsigned_returns_and_the_sellers_are_counted_apart(acquisition):
    certificate_for(lease_in(acquisition))
    certificate_for(lease_in(acquisition), note=CRACK)
    certificate_for(lease_in(acquisition), remarks=ABATED)
    certificate_for(lease_in(acquisition), signed=False)
    certificate_for(lease_in(acquisition), kind=CertificateKind.DRAFT, signed=False)
    certificate_for(lease_in(acquisition), kind=CertificateKind.SELLER)
    found = counts(acquisition)
    assert (found.returned, found.outstanding, found.unsigned, found.drafts, found.sellers) == (3, 3, 1, 1, 1)
    assert (found.clear, found.clear_to_read, found.with_exceptions) == (1, 1, 1)


def test_a_drafts_differences_are_listed_apart_and_in_no_total(acquisition):
    certificate_for(lease_in(acquisition), {"base-rent": "1.00"}, kind=CertificateKind.DRAFT)
    assert rows_of(acquisition) == []
    assert "base-rent" in [row.key for row in rows_of(acquisition, drafts=True)]
    assert totals_of(Ledger(acquisition).rows(drafts=True))[Total.MONTHLY_RENT].net == 0


def test_a_later_unsigned_version_is_listed_but_its_lease_counts_once(acquisition):
    lease = lease_in(acquisition)
    certificate_for(lease, {"base-rent": "4900.00"})
    certificate_for(lease, remarks=ABATED, signed=False, dated=date(2026, 9, 20))
    assert [row.certificate.in_totals for row in rows_of(acquisition) if row.key == "base-rent"] == [True, False]
    assert totals(acquisition)[Total.MONTHLY_RENT].net == -10000


def test_a_cover_letters_claim_keeps_its_lease_from_being_plainly_clear(acquisition):
    lease = lease_in(acquisition)
    certificate_for(lease)
    certificate_for(lease, note=CRACK, kind=CertificateKind.COVER_LETTER)
    found = counts(acquisition)
    assert (found.clear, found.clear_to_read, found.waiting_for_reading) == (0, 1, 1)


def test_a_withdrawn_certificate_is_in_no_list(acquisition, manager):
    withdraw(certificate_for(lease_in(acquisition), remarks=ABATED), manager)
    assert (rows_of(acquisition), counts(acquisition).returned) == ([], 0)


def test_an_analysts_reading_stands_beside_the_machines_and_replaces_nothing(acquisition, analyst):
    certificate = certificate_for(lease_in(acquisition), remarks=ABATED)
    record_reading(certificate, "base-rent", analyst, "$5,000", Basis.RECORDS, "The abatement has ended.")
    [row] = rows_of(acquisition)
    assert (row.kind, row.finding.verdict, row.own.verdict) == ("exception", "TENANT-ASSERTED", "AGREES")
    assert totals(acquisition)[Total.MONTHLY_RENT].net == -120000
    assert totals(acquisition, with_analysts=True)[Total.MONTHLY_RENT].net == 0
    assert (counts(acquisition).with_exceptions, counts(acquisition).with_exceptions_by_analysts) == (1, 0)


def test_a_row_joins_the_list_by_an_analysts_reading_and_never_leaves_it(acquisition, analyst):
    certificate = certificate_for(lease_in(acquisition))
    record_reading(certificate, "base-rent", analyst, "5000", Basis.RECORDS, "As typed.")
    assert rows_of(acquisition) == []
    record_reading(certificate, "base-rent", analyst, "4,000", Basis.ASSERTS, "Written in the margin.")
    assert totals(acquisition, with_analysts=True)[Total.MONTHLY_RENT].asserted.net == -100000
    record_reading(certificate, "base-rent", analyst, "5000", Basis.RECORDS, "I misread it.")
    [row] = rows_of(acquisition)
    assert (row.kind, row.finding.verdict, row.own.verdict) == ("exception", "AGREES", "AGREES")


def test_a_row_that_was_read_stays_listed(acquisition, analyst):
    certificate = certificate_for(lease_in(acquisition), note=CRACK)
    mark_read(certificate, rows_of(acquisition)[0].key, analyst)
    [row] = rows_of(acquisition)
    assert (row.is_unread, row.read_by) == (False, ("Anil Analyst",))
    assert (counts(acquisition).waiting_for_reading, counts(acquisition).clear_to_read) == (0, 1)


@pytest.mark.parametrize(("kind", "still_read"), [(CertificateKind.RETURN, True), (CertificateKind.DRAFT, False)])
def test_on_a_tenants_new_version_only_what_changed_is_unread(acquisition, analyst, kind, still_read):
    lease = lease_in(acquisition)
    first = certificate_for(lease, {"base-rent": "4900.00", "security-deposit": "1.00"}, kind=kind)
    mark_read(first, "base-rent", analyst)
    mark_read(first, "security-deposit", analyst)
    certificate_for(lease, {"base-rent": "4900.00", "security-deposit": "2.00"}, dated=date(2026, 9, 20))
    assert [(not row.is_unread, bool(row.read_by)) for row in rows_of(acquisition)] == [
        (still_read, still_read),
        (False, False),
    ]


def test_rows_for_a_viewer_hold_no_word_that_the_team_typed(acquisition, analyst):
    certificate = certificate_for(lease_in(acquisition), remarks=ABATED)
    add_note(certificate, "base-rent", analyst, "Private.")
    add_note(certificate, "", analyst, "Private.")
    record_reading(certificate, "base-rent", analyst, "3900", Basis.ASSERTS, "Private.")
    [row] = rows_of(acquisition, with_notes=False)
    assert "Private" not in repr(row)
    assert repr(rows_of(acquisition)).count("Private") == 3
    assert row.own.certified.text == "3900.00"


def test_the_tracker_counts_days_and_deadlines(acquisition):
    lease_in(acquisition, "1", area=1000, requested_on=date(2020, 1, 1), due_on=date(2020, 1, 15))
    certificate_for(lease_in(acquisition, "2", area=3000, due_on=date(2020, 1, 15)), received_on=date(2026, 9, 3))
    late, back = Ledger(acquisition).tracker()
    assert (late.is_overdue, late.days_outstanding, late.share) == (True, (late.today - date(2020, 1, 1)).days, 25)
    assert (back.is_overdue, back.days_outstanding, back.review_by) == (False, None, date(2026, 9, 9))


def test_a_major_tenant_is_one_that_the_terms_name_or_that_is_large_enough(acquisition):
    named, _, _ = (lease_in(acquisition, suite, area=area) for suite, area in (("1", 10), ("2", 9000), ("3", 8999)))
    DeliveryTerms.objects.create(acquisition=acquisition, share=75, major_area=9000).named_majors.add(named)
    assert [row.place.is_major for row in Ledger(acquisition).tracker()] == [True, True, False]
