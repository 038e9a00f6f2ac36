"""A row that an analyst adds stays with its words, and is wherever the machine's rows are."""

import io
import json
from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse
from django.utils import timezone

from certificates.models import Certificate
from certificates.rows import Outcome
from certificates.services.checking import bring_up_to_date
from certificates.services.storing import Read, store_certificate, store_reading
from certificates.services.withdrawal import withdraw
from reading.intake.pages import Mark, MarkKind, Origin, Page
from review.listing.disclosures import Disclosures
from review.pack.verifying import verify
from review.quoting import quotes_of, sentences_with, words_of
from review.selectors.added_rows import AddedRows
from review.selectors.changes import Changes
from review.selectors.ledger import Ledger
from review.services.added_rows import add_row
from review.services.entered import AnnotationRefused
from tests.deal import all_text, api_client_of, csv_rows, exported, members_of
from tests.disclosing import ALLOWANCE, BROKEN, disclosing, read_as
from tests.factories import certificate_for, lease_in

OWED = ALLOWANCE[1]


def missed(lease, *said, **more):
    """The page has the words, and the reader found nothing in them."""
    certificate = disclosing(lease, *said, **more)
    read_as(certificate)
    return certificate


@pytest.fixture
def oak(acquisition):
    return missed(lease_in(acquisition, "100", "Oak LLC"), ALLOWANCE)


@pytest.fixture
def added(oak, analyst):
    return add_row(oak, analyst, OWED, "allowance", "22,500")


def listed(acquisition):
    return [(row.certificate.id, row.quote, row.said_on) for row in Ledger(acquisition).rows()]


def test_the_row_is_pinned_marked_as_theirs_and_its_sum_is_stated(acquisition, oak, added):
    (row,) = Ledger(acquisition).rows()
    assert oak.load_pages()[0].holds(row.citation) and row.quote == OWED
    assert (row.topic.key, row.added_by, row.read_by) == ("allowance", "Anil Analyst", ("Anil Analyst",))
    assert [(line.topic.key, line.cents) for line in Disclosures([row]).topics] == [("allowance", 22_500_00)]


def test_the_certificate_is_plain_clear_nowhere_once_it_has_one(acquisition, oak, analyst, client_of):
    def outcomes():
        documents = client_of(analyst).get(reverse("uploads", args=[acquisition.public_id])).text
        route = reverse("api-certificates-list", args=[acquisition.public_id])
        found = api_client_of(analyst).get(route, {"needs_reading": "true"}).json()["results"]
        return Ledger(acquisition).tracker()[0].outcome, "CLEAR, to read" in documents, len(found)

    assert outcomes() == (Outcome.CLEAR, False, 0)
    add_row(oak, analyst, OWED, "allowance")
    assert outcomes() == (Outcome.CLEAR_TO_READ, True, 1)


def test_it_survives_a_new_reading_and_its_recheck(acquisition, oak, added):
    before = oak.current_check_id
    stored = oak.current_reading
    store_reading(oak, Read(stored.statements, replace(stored.record, model="next"), acquisition.catalogue_version))
    bring_up_to_date(acquisition, oak)
    assert Certificate.unscoped.get(pk=oak.pk).current_check_id != before
    assert listed(acquisition) == [(str(oak.public_id), OWED, "")]


def test_it_goes_with_its_page_when_a_new_reading_cuts_the_document_in_two(acquisition, analyst):
    first = missed(lease_in(acquisition), ("other", "Page one ends here.\fThe roof leaks.", None))
    add_row(first, analyst, "The roof leaks.", "landlord-work")
    stored, version = first.current_reading, acquisition.catalogue_version
    store_reading(first, Read(replace(stored.statements, last_page=1), stored.record, version))
    second = store_certificate(
        first.document, 1, Read(replace(stored.statements, first_page=2), stored.record, version)
    )
    second.point(lease=lease_in(acquisition))
    for each in (first, second):
        bring_up_to_date(acquisition, each)
    assert listed(acquisition) == [(str(second.public_id), "The roof leaks.", "")]


def test_a_corrected_return_with_the_same_words_takes_the_row(acquisition, oak, added, analyst):
    later = missed(oak.lease, ALLOWANCE, dated=date(2026, 9, 20))
    assert listed(acquisition) == [(str(later.public_id), OWED, "")]
    withdraw(oak, analyst, "")
    (row,) = Ledger(acquisition).rows()
    assert later.load_pages()[0].holds(row.citation)


def test_it_goes_with_its_page_into_a_joined_return(acquisition, analyst):
    loose = missed(None, ALLOWANCE, acquisition=acquisition)
    add_row(loose, analyst, OWED, "allowance")
    joined = missed(lease_in(acquisition), ALLOWANCE)
    withdraw(loose, analyst, "")
    loose.document.point(joined_into=joined.document)
    assert listed(acquisition) == [(str(joined.public_id), OWED, "")]
    assert joined.pk in AddedRows(acquisition).certificates()


def test_a_corrected_return_in_which_the_machine_finds_them_has_one_row(acquisition, oak, added):
    disclosing(oak.lease, ALLOWANCE, dated=date(2026, 9, 20))
    assert [row.added_by for row in Ledger(acquisition).rows()] == [""]


def test_a_corrected_return_without_them_leaves_a_claim_that_was_not_repeated(acquisition, oak, added):
    certificate_for(oak.lease, dated=date(2026, 9, 20))
    assert listed(acquisition) == [(str(oak.public_id), OWED, "Said on Sep 14, 2026, not repeated")]


def test_another_tenant_with_the_same_words_gets_no_row(acquisition, oak, added):
    missed(lease_in(acquisition), ALLOWANCE)
    assert listed(acquisition) == [(str(oak.public_id), OWED, "")]


def test_the_same_words_again_change_the_topic_and_make_no_second_row(acquisition, oak, added, manager):
    add_row(oak, manager, OWED, "offset")
    assert [(r.topic.key, r.amount, r.added_by) for r in Ledger(acquisition).rows()] == [
        ("offset", None, "Mara Manager")
    ]


@pytest.mark.parametrize(
    ("words", "topic", "amount", "cause"),
    [
        (" ", "allowance", "", "Select the words"),
        ("Landlord owes nothing.", "allowance", "", "does not have those words"),
        ("word " * 700, "allowance", "", "the most for one row is 3,000"),
        (OWED, "weather", "", "Choose one of"),
        (OWED, "offset", "2,250", r"\$2,250.00 is not a figure in those words"),
        (OWED, "allowance", "22500", "already on the list"),
    ],
    ids=range(6),
)
def test_what_cannot_be_pinned_is_refused_with_its_cause(oak, added, analyst, words, topic, amount, cause):
    with pytest.raises(AnnotationRefused, match=cause):
        add_row(oak, analyst, words, topic, amount)
    assert oak.annotations.count() == 1


@pytest.mark.parametrize("kind", ["csv", "xlsx", "pdf"])
def test_a_copy_for_outsiders_has_it_and_says_whose_it_is(acquisition, added, manager, kind):
    text = all_text(exported(acquisition, manager, kind, with_notes=False))
    assert "of the improvement allowance" in text and "Added by Anil Analyst" in text


def test_the_pack_pins_one_across_a_page_break_and_verifies(acquisition, analyst, manager):
    certificate = missed(lease_in(acquisition), BROKEN, struck="on the roof")
    add_row(certificate, analyst, BROKEN[1], "offset", "4100.50")
    pack = exported(acquisition, manager, "pack")
    members = members_of(pack)
    (passage,) = json.loads(members["certificates/0001-1/claims.json"])["passages"]
    assert (passage["status"], passage["analyst"], passage["amount"]) == ("BOUND", "Anil Analyst", "4100.50")
    assert [pin["page"] for pin in (passage["pin"], *passage["continued"])] == [1, 2]
    assert csv_rows(members["reports/exceptions.csv"])[0]["Struck out"] == "on the roof"
    assert not verify(io.BytesIO(pack)).faults


def test_the_api_adds_one_and_a_viewer_sees_it(acquisition, oak, analyst, viewer):
    asked = {"certificate": oak.public_id, "kind": "added", "quote": OWED, "topic": "allowance", "amount": "22500"}
    route = reverse("api-annotations-list", args=[acquisition.public_id])
    made = api_client_of(analyst).post(route, asked, "application/json").json()
    assert (made["amount"], made["parts"][0]["quote"]) == ("22500.00", OWED)
    (row,) = api_client_of(viewer).get(reverse("api-exceptions-list", args=[acquisition.public_id])).json()["results"]
    assert (row["key"], row["added_by"], row["disclosure"]["amount"]) == (made["key"], "Anil Analyst", "22500.00")


PAGES = [
    Page(1, "Rent is paid. 𝒜 Tenant’s ﬁrst claim is for\nPage 1 of 2", Origin.PDF, (Mark(MarkKind.FURNITURE, 43, 54),)),
    Page(2, "$12,500.00 in all. Rent is paid.", Origin.PDF),
]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("tenant's  FIRST\nclaim", ["Tenant’s ﬁrst claim"]),
        ("laim is for $12", ["claim is for $12,500.00"]),
        ("Page 1 of 2", ["Page 1 of 2"]),
        ("Rent is paid.", ["Rent is paid.", "Rent is paid."]),
        ("Rent is unpaid", []),
    ],
)
def test_words_are_found_whatever_their_spelling_and_no_figure_is_cut(typed, found):
    quotes = quotes_of(typed, PAGES)
    assert [words_of(quote) for quote in quotes] == found
    assert all(PAGES[pin.page - 1].holds(pin) for quote in quotes for pin in quote)


def test_a_sentence_is_found_by_any_of_its_words_in_any_order():
    assert [words_of(quote) for quote in sentences_with("ALL 12,500", PAGES)] == ["$12,500.00 in all."]


def test_a_row_is_new_in_the_weekly_call_for_as_long_as_it_was_added_since(acquisition, analyst):
    certificate = certificate_for(lease_in(acquisition), {"base-rent": "1.00"})
    before = timezone.now()
    add_row(certificate, analyst, "Renewal options remaining: 1", "other")
    ledger = Ledger(acquisition)
    assert [row.added_by for row in Changes(ledger, before).new_among(ledger.rows())] == [str(analyst)]
    assert Changes(ledger, timezone.now()).new_among(ledger.rows()) == []
