"""Each write here goes past every service, as another process's would seem to, and the next ledger must show it."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from abstracts.models import Lease, Property
from certificates.models import Certificate, Standing
from review.models import DeliveryTerms
from review.selectors.follow_ups import by_whom_waiting
from review.selectors.ledger import Ledger
from review.selectors.queue import queue_of
from review.selectors.snapshots import MOST_RESULTS, Snapshot
from review.selectors.tracker import counts_in, tracker_rows
from review.services.annotations import mark_read, set_follow_up
from tests.factories import AcquisitionFactory, certificate_for, lease_in

MONDAY = date(2026, 9, 14)


@pytest.fixture
def certificate(acquisition):
    return certificate_for(lease_in(acquisition), {"security-deposit": "1.00"}, received_on=MONDAY)


def row_of(acquisition):
    [row] = tracker_rows(Ledger(acquisition))
    return row


def test_rows_are_worked_out_once_while_nothing_is_written(acquisition, certificate):
    assert row_of(acquisition) is row_of(acquisition)


def test_a_caller_that_changes_its_list_changes_nobody_elses(acquisition, certificate):
    for rows_of in (tracker_rows, queue_of, by_whom_waiting, Ledger.lines):
        rows_of(Ledger(acquisition)).clear()
        assert len(rows_of(Ledger(acquisition))) == 1


@pytest.mark.parametrize("tenant", ['"Joe\'s" \\ [1],[2]', "100% %s Café 看\n🙂", "null"])
def test_a_changed_lease_shows_at_once_whatever_its_name(acquisition, certificate, tenant):
    row_of(acquisition)
    Lease.objects.of(acquisition).update(tenant=tenant, due_on=MONDAY, is_major=True)
    row = row_of(acquisition)
    assert (row.lease.tenant, row.lease.due_on, row.is_major) == (tenant, MONDAY, True)


def test_a_changed_certificate_shows_at_once(acquisition, certificate):
    assert counts_in(Ledger(acquisition)).returned == 1
    Certificate.objects.of(acquisition).update(standing=Standing.UNSIGNED)
    assert counts_in(Ledger(acquisition)).returned == 0


def test_a_mark_of_reading_shows_at_once(acquisition, certificate, analyst):
    assert row_of(acquisition).unread == 1
    mark_read(certificate, "security-deposit", analyst)
    assert row_of(acquisition).unread == 0


def test_a_follow_up_shows_at_once(acquisition, certificate, analyst):
    assert by_whom_waiting(Ledger(acquisition))[0][0] == "Waiting on nobody yet"
    set_follow_up(certificate, "security-deposit", analyst, "seller", None)
    assert by_whom_waiting(Ledger(acquisition))[0][0] == "Waiting on the seller"


def test_changed_terms_show_at_once(acquisition, certificate):
    terms = DeliveryTerms.objects.create(acquisition=acquisition, share=Decimal(75), major_area=9000)
    assert not row_of(acquisition).is_major
    terms.named_majors.add(certificate.lease)
    assert row_of(acquisition).is_major
    terms.named_majors.clear()
    assert not row_of(acquisition).is_major
    DeliveryTerms.objects.of(acquisition).update(major_area=10)
    assert row_of(acquisition).is_major


def test_a_changed_property_starts_the_working_afresh(acquisition, certificate):
    assert Ledger(acquisition).kept("answer", lambda: "before") == "before"
    Property.objects.of(acquisition).update(total_area=5)
    assert Ledger(acquisition).kept("answer", lambda: "after") == "after"


def test_a_changed_review_period_shows_at_once(acquisition, certificate):
    assert row_of(acquisition).review_by == date(2026, 9, 17)
    acquisition.review_days = 1
    assert row_of(acquisition).review_by == date(2026, 9, 15)


def test_a_lease_falls_overdue_at_midnight_with_nothing_written(acquisition, monkeypatch):
    lease_in(acquisition, due_on=MONDAY)
    for today, overdue in ((MONDAY, 0), (MONDAY + timedelta(days=1), 1)):
        monkeypatch.setattr(timezone, "localdate", lambda today=today: today)
        assert counts_in(Ledger(acquisition)).overdue == overdue


def test_another_acquisition_shares_nothing(acquisition, certificate):
    row_of(acquisition)
    assert tracker_rows(Ledger(AcquisitionFactory())) == []


def test_the_results_kept_are_bounded():
    snapshot = Snapshot("source")
    assert [snapshot.result(number, lambda: "result") for number in range(1000)] == ["result"] * 1000
    assert len(snapshot.results) <= MOST_RESULTS
