"""What the reader doubts is never given as a plain fact."""

from dataclasses import replace
from datetime import date

import pytest
from django.db import transaction
from django.urls import reverse

from abstracts.services.acquisitions import locked
from certificates.services.checking import bring_up_to_date
from certificates.services.storing import Read, store_certificate
from review.models import DeliveryTerms
from review.selectors.ledger import Ledger
from tests.deal import exported, pdf_text
from tests.factories import _document, as_read, lease_in
from tests.outgoing import word_text
from tests.pages import fields_of

MISREAD = date(2020, 12, 10)


@pytest.fixture
def doubted(acquisition):
    """A major tenant's return, with its date and its deposit in doubt."""
    lease = lease_in(acquisition, "116", "Lotus Nails", is_major=True)
    said = {"tenant": lease.tenant, "dated": MISREAD, "is_date_unsure": True}
    page, statements, reading = as_read("116", {"security-deposit": "1.00"}, **said)
    deposit = replace(reading.items["security-deposit"], doubts=("The page is marked or unclear here.",))
    reading = replace(reading, items=reading.items | {"security-deposit": deposit})
    DeliveryTerms.objects.create(acquisition=acquisition, share=75, fresh_days=30)
    with transaction.atomic():
        current = locked(acquisition.pk)
        read = Read(statements, reading, current.catalogue_version)
        certificate = store_certificate(_document(current, page, date(2026, 9, 15)), 0, read)
        certificate.point(lease=lease)
        bring_up_to_date(current, certificate)
    return certificate


@pytest.fixture
def visit(client, manager, acquisition):
    client.force_login(manager)
    return lambda name, *more: client.get(reverse(name, args=[acquisition.public_id, *more]))


def test_the_schedule_doubts_each_beside_the_value(doubted, acquisition, manager):
    text = word_text(exported(acquisition, manager, "schedule"))
    assert "Dated: Dec 10, 2020 (in doubt)" in text
    assert "Possible difference | Certificate, as read: $1.00 (in doubt: check it against the page)" in text


def test_the_summary_says_how_much_of_a_total_and_whose_staleness_rests_on_a_doubt(doubted, acquisition, manager):
    text = pdf_text(exported(acquisition, manager, "summary"))
    assert "In doubt: -$" in text and "(may differ)" in text and "Signed, date in doubt" in text
    assert "Lotus Nails (Suite 116), whose date is in doubt" in text and "Dec 10, 2020" not in text


def test_the_memo_and_the_csv_say_so_too(doubted, acquisition, manager):
    memo = pdf_text(exported(acquisition, manager, "pdf"))
    assert "Dated Dec 10, 2020 (in doubt)" in memo and "record-difference, in doubt" in memo
    assert "Freshness rests on 1 date in doubt." in memo
    assert b"It was read as dated Dec 10, 2020, which is in doubt." in exported(acquisition, manager, "csv")


@pytest.mark.parametrize("screen", ["tracker", "coverage", "chase"])
def test_no_screen_makes_the_tenant_look_stale_without_saying_so(doubted, visit, screen):
    assert "in doubt" in visit(screen).text


def test_a_reminder_does_not_tell_the_tenant_a_date_that_may_be_misread(doubted, visit):
    ((_, reminder, _),) = visit("chase").context["rows"]
    assert "We cannot make out the date" in reminder.body and "2020" not in reminder.body


def test_a_person_ends_the_doubt_even_where_the_date_was_right(doubted, acquisition, client, visit):
    page = visit("particulars", doubted.public_id)
    typed = {"dated": MISREAD.isoformat(), "reason": "Under the signature."}
    client.post(page.request["PATH_INFO"], fields_of(page, "reason") | typed)
    assert [row.label for row in Ledger(acquisition).rows()] == ["Security deposit held by landlord"]
    assert "in doubt" not in visit("tracker").text
