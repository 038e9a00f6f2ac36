import re
from dataclasses import replace
from datetime import date

import pytest
from django.core.files.base import ContentFile
from lxml import html

from certificates.models import Standing
from certificates.services.checking import bring_up_to_date
from certificates.services.handling import move_match
from certificates.services.storing import Read, store_reading
from certificates.services.uploads import upload
from foundation.jobs.running import drain
from reading.readers.records import Basis
from reading.statements.records import Box, BoxState, ItemStatement
from review.selectors.as_drawn import page_state
from review.selectors.ledger import Ledger
from tests.factories import DATA, certificate_for, lease_in

ABATED = {"base-rent": ("Rent is abated to $3,800.00.", "3800.00", "asserts")}
LIVE = {"HX-Request": "true"}


@pytest.fixture
def certificate(acquisition):
    return certificate_for(lease_in(acquisition), remarks=ABATED)


def read_again(certificate, said=None, read=None):
    """Store a new reading, with some items' statements or readings changed."""
    stored, acquisition = certificate.current_reading, certificate.acquisition
    statements = replace(stored.statements, items=stored.statements.items | (said or {}))
    reading = replace(stored.record, items=stored.record.items | (read or {}))
    store_reading(certificate, Read(statements, reading, acquisition.catalogue_version))
    bring_up_to_date(acquisition, certificate)


def annotate(client, url, certificate, **entered):
    shown = {"key": "base-rent", "shown": page_state(certificate)}
    return client.post(url("annotate", certificate), shown | entered, headers=LIVE)


def test_the_page_shows_the_subtraction_the_source_and_the_cited_words(as_analyst, url, certificate):
    page = as_analyst.get(url("certificate", certificate)).text
    for words in ("$3,800.00", "$5,000.00", "-$1,200.00", "TENANT-ASSERTED", "tenant-assertion", "Confidence HIGH"):
        assert words in page
    assert "rent-roll.csv, row 2, as of Sep 1, 2026" in page
    assert 'is-listed">Rent is abated to $3,800.00.</mark>' in page


def test_a_fallback_and_a_disagreeing_reader_are_both_shown(as_analyst, url, certificate):
    first = certificate.current_reading.record.items["base-rent"]
    second = replace(first, basis=Basis.RECORDS)
    read_again(
        certificate, read={"base-rent": replace(first, reader="openai", second=second, step_downs=("Timed out.",))}
    )
    page = as_analyst.get(url("certificate", certificate)).text
    assert "<dt>Fallback</dt><dd>Timed out.</dd>" in page
    assert 'The local reader has $3,800.00, basis records: <span class="badge clerical">' in page


def test_a_packet_is_shown_as_its_text(as_analyst, url, acquisition, analyst, settings):
    settings.READER = "columns"
    document = upload(acquisition, ContentFile((DATA / "packet.txt").read_bytes(), "packet.txt"), analyst).document
    drain()
    page = as_analyst.get(url("certificate", document.certificates.get())).text
    assert "-$540.00" in page and 'class="sheet text plain"' in page


def test_two_people_annotating_from_the_same_page_lose_nothing(as_analyst, as_manager, url, certificate):
    annotate(as_analyst, url, certificate, kind="note", text="Ask the seller.")
    answer = annotate(as_manager, url, certificate, kind="note", text="Counsel has it.").text
    assert "Ask the seller." in answer and "Counsel has it." in answer


def test_a_live_update_brings_new_notes_and_no_field_to_type_in(as_analyst, as_manager, url, certificate):
    asked = {"stamp": "0", "shown": page_state(certificate)}
    assert as_analyst.get(url("margins", certificate), asked).status_code == 204
    annotate(as_manager, url, certificate, kind="note", text="Counsel has it.")
    update = as_analyst.get(url("margins", certificate), asked).text
    assert "Counsel has it." in update and "<textarea" not in update


@pytest.mark.parametrize(
    ("entered", "cause"),
    [
        ({"kind": "note", "text": "  "}, "The note is empty."),
        ({"kind": "note", "text": "x" * 10_001}, "the most is 10,000"),
        ({"kind": "note", "text": "x", "key": "parking"}, "no such item"),
        ({"kind": "reading", "certified": "lots", "text": "x"}, '"lots" is not an amount of money'),
        ({"kind": "reading", "certified": "-100", "text": "x"}, "never below zero"),
        ({"kind": "reading", "certified": "($100.00)", "text": "x"}, "never below zero"),
        ({"kind": "reading", "certified": "1,60", "text": "x"}, "could be read in two ways"),
        ({"kind": "reading", "certified": "$1.600,50", "text": "x"}, "could be read in two ways"),
        ({"kind": "reading", "certified": "10"}, "Give the reason"),
        ({"kind": "reading", "certified": "10", "basis": "declines", "text": "x"}, "leave the value empty"),
        ({"kind": "read", "seen": "another finding"}, "changed while the page was open"),
        ({"kind": "follow-up", "follow_up_on": "0026-01-01"}, "between the years"),
        ({"kind": "done"}, "Select a valid choice"),
    ],
)
def test_a_bad_annotation_is_refused_with_its_cause(as_analyst, url, certificate, entered, cause):
    answer = annotate(as_analyst, url, certificate, **entered)
    assert cause in answer.text and answer["X-Refused"]
    assert not certificate.annotations.exists()


def test_a_colleague_on_a_version_that_is_superseded_meanwhile_is_told(as_analyst, url, certificate):
    asked = {"stamp": "0", "shown": page_state(certificate)}
    certificate_for(certificate.lease, remarks=ABATED, dated=date(2026, 9, 20))
    assert "Another version now counts" in as_analyst.get(url("margins", certificate), asked).text


@pytest.mark.parametrize(
    ("kind", "entered", "named"),
    [("follow-up", {"follow_up_on": "2026-10-02"}, "Oct 2, 2026"), ("comment", {"text": "Theirs."}, '"Theirs."')],
)
def test_an_older_form_does_not_silently_replace_a_colleagues(
    as_analyst, as_manager, url, certificate, kind, entered, named
):
    page = html.fromstring(as_analyst.get(url("certificate", certificate)).text)
    (was,) = page.xpath(f"//*[@data-opens='{kind}-base-rent']/@data-was")
    assert annotate(as_manager, url, certificate, kind=kind, was=was, **entered)["X-Saved"]
    refused = annotate(as_analyst, url, certificate, kind=kind, was=was, text="Mine.", waiting_on="us")
    assert (refused["X-Refused"], named in refused.text, certificate.annotations.count()) == ("changed", True, 1)


def test_an_analyst_can_supply_a_value_that_the_machine_could_not_read(as_analyst, url, acquisition):
    certificate = certificate_for(lease_in(acquisition), {"base-rent": None})
    read_again(certificate, said={"base-rent": ItemStatement("base-rent", Box(BoxState.UNREADABLE))})
    annotate(as_analyst, url, certificate, kind="reading", certified="$4,760", text="The O is a zero.")
    [row] = Ledger(acquisition).rows()
    assert (row.finding.verdict, row.own.verdict, row.own.amount_at_issue) == (None, "CLERICAL", -24000)


def test_notes_and_earlier_findings_outlive_a_recheck(as_analyst, url, acquisition, analyst, certificate):
    earlier = certificate.current_check
    annotate(as_analyst, url, certificate, kind="note", text="Ask the seller.")
    move_match(certificate, lease_in(acquisition, values={"base-rent": "4000.00"}), analyst)
    page = as_analyst.get(url("certificate", certificate)).text
    assert "Ask the seller." in page and "-$200.00" in page
    assert "-$1,200.00" in as_analyst.get(url("certificate", certificate), {"check": earlier.public_id}).text
    assert "have changed" in as_analyst.get(url("margins", certificate), {"shown": earlier.public_id}).text


def test_only_items_that_are_never_mentioned_can_be_marked_in_bulk_and_they_stay_listed(as_analyst, url, acquisition):
    for _ in range(3):
        certificate = certificate_for(lease_in(acquisition), {"prepaid-rent": None}, ABATED)
        read_again(certificate, said={"prepaid-rent": ItemStatement("prepaid-rent", Box(BoxState.NOT_STATED))})
    before_the_last = certificate.current_check_id - 1
    for item in ("prepaid-rent", "base-rent"):
        as_analyst.post(url("read-never-mentioned"), {"item": item, "newest_check": before_the_last})
    assert [bool(row.read_by) for row in Ledger(acquisition).rows()] == [False, True, False, True, False, False]


def test_a_new_version_has_a_redline_against_the_earlier_one(as_analyst, url, certificate):
    later = certificate_for(certificate.lease, remarks=ABATED, note="The roof leaks.", dated=date(2026, 9, 20))
    page = as_analyst.get(url("certificate", later), {"against": certificate.public_id}).text
    assert "The roof leaks." in page.rpartition("<ins")[2].partition("</ins>")[0]


def test_a_person_chooses_the_latest_where_the_dates_do_not_say(as_analyst, url, certificate):
    undated = certificate_for(certificate.lease, dated=None)
    assert "do not say which version" in as_analyst.get(url("certificate", certificate)).text
    as_analyst.post(url("choose-latest", undated))
    undated.refresh_from_db()
    assert (undated.standing, undated.order_unclear) == (Standing.RETURNED, False)


def test_a_person_can_change_the_kind_and_supply_the_signing_date_with_a_reason(as_analyst, url, certificate):
    entered = {"kind": "seller-certificate", "signed": "on", "dated": "2020-09-02", "received_on": "2020-09-15"}
    assert "Say where on the page" in as_analyst.post(url("particulars", certificate), entered).text
    as_analyst.post(url("particulars", certificate), entered | {"reason": "Beside the signature."})
    certificate.refresh_from_db()
    assert (certificate.standing, certificate.dated) == (Standing.SELLER, date(2020, 9, 2))
    assert sorted(certificate.events.values_list("kind", flat=True)) == ["dated", "kind", "received"]


def test_a_total_with_an_item_that_has_no_verdict_is_not_shown_as_nil(as_analyst, url, acquisition):
    page = as_analyst.get(url("certificate", certificate_for(None, acquisition=acquisition))).text
    assert "Monthly rent at issue <b>unknown</b>" in page and "Balances <b>unknown</b>" in page


def test_a_total_that_is_known_in_part_says_so(as_analyst, url, acquisition):
    certificate = certificate_for(
        lease_in(acquisition, values={"prepaid-rent": None}), {"security-deposit": "10010.00"}
    )
    page = as_analyst.get(url("certificate", certificate)).text
    assert "Balances <b>+$10.00 and an unknown amount</b>" in page and "Monthly rent at issue <b>$0.00</b>" in page


def test_a_sentence_that_states_an_item_twice_is_quoted_once(as_analyst, url, certificate):
    said = certificate.current_reading.statements.items["base-rent"]
    others = (said.box.pin, said.remarks[0].pin)
    read_again(certificate, {"base-rent": replace(said, box=replace(said.box, others=others))})
    assert as_analyst.get(url("certificate", certificate)).text.count("<p>Also ") == 1


def test_my_reading_starts_from_the_machines_so_that_changing_one_half_keeps_the_other(as_analyst, url, certificate):
    form = html.fromstring(as_analyst.get(url("certificate", certificate)).text).get_element_by_id("reading-base-rent")
    drawn = dict(form.form_values())
    assert (drawn["certified"], drawn["basis"]) == ("3800.00", "asserts")
    as_analyst.post(form.action, drawn | {"basis": "records", "text": "It names no right."}, headers=LIVE)
    assert certificate.annotations.values_list("certified_value", "basis").get() == ("3800.00", "records")


def test_a_reason_writes_its_dates_as_the_rest_of_the_page_does(as_analyst, url, acquisition):
    certificate = certificate_for(lease_in(acquisition), {"lease-expiration": "2041-03-04"})
    page = as_analyst.get(url("certificate", certificate)).text
    assert re.search(r"certifies Mar 4, 2041 and the file carries [A-Z][a-z]{2} \d+, \d{4};", page)
    own = {"certified": "2041-04-03", "basis": "records", "text": "The day comes first."}
    annotate(as_analyst, url, certificate, kind="reading", key="lease-expiration", **own)
    assert "Read it as Apr 3, 2041" in as_analyst.get(url("certificate", certificate)).text
