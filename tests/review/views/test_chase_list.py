from datetime import date
from urllib.parse import parse_qs, urlsplit

import pytest

from abstracts.models import Acquisition
from reading.cap import breaks_cap
from review.models import DeliveryTerms
from tests.factories import certificate_for, lease_in


@pytest.fixture
def rows(as_analyst, url, acquisition):
    """A certificate is fresh if it is dated Sep 1, 2090 or later."""
    Acquisition.objects.filter(pk=acquisition.pk).update(closing_date=date(2090, 10, 1))
    DeliveryTerms.objects.create(acquisition=acquisition, share=75, fresh_days=60)
    DeliveryTerms.objects.create(acquisition=acquisition, share=75, fresh_days=30, party="lender")
    lease_in(acquisition, "1", "Late & Co?\r\nBcc: x", 100, requested_on=date(2020, 1, 2), due_on=date(2020, 1, 12))
    certificate_for(lease_in(acquisition, "2", "Unsigned", 900), signed=False)
    certificate_for(lease_in(acquisition, "3", "Stale", 50, is_major=True), dated=date(2090, 8, 31))
    certificate_for(lease_in(acquisition, "4", "Fresh"), dated=date(2090, 9, 1))
    certificate_for(lease_in(acquisition, "5", "Undated", 10), dated=None)
    return {chased.lease.place.suite: reminder for chased, reminder, _ in as_analyst.get(url("chase")).context["rows"]}


def test_each_outstanding_or_stale_tenant_has_a_reminder_of_its_own_facts(rows):
    assert list(rows) == ["3", "1", "2", "5"]
    assert "requested on Jan 2, 2020. It was due on Jan 12, 2020." in rows["1"].body
    assert "on Sep 15, 2026, but we see no signature" in rows["2"].body
    assert "dated Aug 31, 2090" in rows["3"].body and "on or after Sep 1, 2090" in rows["3"].body
    assert "no date on our copy" in rows["5"].body


def test_a_reminder_keeps_within_the_cap_and_tells_a_tenant_nothing_of_the_deal(rows, acquisition):
    for reminder in rows.values():
        assert not breaks_cap(reminder.body)
        assert not [word for word in (acquisition.name, "Oct 1", "lender", "$") if word in reminder.body]


def test_one_tenants_reminder_can_be_searched_for(rows, as_analyst, url):
    ((chased, _, _),) = as_analyst.get(url("chase"), {"q": "unsig"}).context["rows"]
    assert chased.lease.place.tenant == "Unsigned"


def test_a_tenants_name_stays_text_in_the_mail_link(rows):
    link = urlsplit(rows["1"].link)
    fields = parse_qs(link.query)
    assert (link.scheme, link.path, fields["subject"]) == (
        "mailto",
        "",
        ["Estoppel certificate for Suite 1, Alder Court"],
    )
    assert set(fields) == {"subject", "body"} and fields["body"][0].startswith("Dear Late & Co? Bcc: x,\r\n")


def test_a_paper_that_matches_no_lease_is_pointed_out_before_anybody_is_chased(as_analyst, url, acquisition):
    lease_in(acquisition)
    certificate_for(None, acquisition=acquisition)
    assert "1 paper is unmatched or still being read" in as_analyst.get(url("chase")).text
