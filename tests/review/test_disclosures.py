"""A disclosure has the same topic, sum and sentence wherever it is shown, and each sum counts once a lease."""

import io
import json
import re
from dataclasses import replace

import pypdfium2
import pytest
from django.urls import reverse

from certificates.interchange import certificate_json
from certificates.pipeline import compare
from estoppel_site.cli.comparison_table import print_comparison
from reading.catalogue import default_catalogue
from reading.intake.pages import Pin
from reading.readers.records import Basis, ItemReading
from reading.statements.records import CertificateKind, Note, Notice
from reading.values import Value
from review.listing.disclosures import Disclosures
from review.pack.verifying import verify
from review.selectors.ledger import Ledger
from review.selectors.queue import Urgency, queue_of
from review.services import annotations
from tests.deal import api_client_of, csv_rows, exported, members_of, pdf_text, sheet_rows, workbook_in
from tests.disclosing import ALLOWANCE, BROKEN, LEAVES, LETTER, disclosing, read_as
from tests.factories import DATA, certificate_for, lease_in
from tests.review.pack.test_verifying import edited, faults_of
from tests.review.views.test_certificate import read_again

WHOLE = BROKEN[1].replace("\f", " ")
OFFSET_OF_THE_SAME = ("offset", "Tenant will deduct that $22,500.00 from rent.", "22500")


@pytest.fixture
def oak(acquisition):
    """One sum under two topics, a letter of credit, and a sentence across a page break."""
    lease = lease_in(acquisition, "100", "Oak LLC")
    return disclosing(lease, LETTER, OFFSET_OF_THE_SAME, ALLOWANCE, BROKEN, struck="on the roof")


@pytest.fixture
def url(acquisition):
    return lambda route, *records: reverse(route, args=[acquisition.public_id, *(r.public_id for r in records)])


def sums_of(acquisition, **options):
    lines = Disclosures(Ledger(acquisition).rows(**options)).topics
    return [(line.topic.key, len(line.tenants), line.cents) for line in lines]


def test_a_sum_in_two_sentences_topics_or_papers_counts_once_for_each_lease(acquisition, oak):
    again = ("allowance", "As we said, $22,500 is owed.", "22500")
    disclosing(oak.lease, ALLOWANCE, again, kind=CertificateKind.COVER_LETTER)
    disclosing(lease_in(acquisition), ALLOWANCE, LEAVES)
    assert sums_of(acquisition) == [
        ("termination-right", 1, None),
        ("allowance", 2, 45_000_00),
        ("offset", 1, 4_100_50),
        ("deposit-form", 1, 50_000_00),
    ]


def test_a_claim_that_equals_a_letter_of_credit_is_still_counted(acquisition):
    disclosing(lease_in(acquisition), LETTER, ("dispute", "Tenant has sued for $50,000.00.", "50000"))
    assert sums_of(acquisition) == [("dispute", 1, 50_000_00), ("deposit-form", 1, 50_000_00)]


def test_no_sum_counts_from_a_draft_or_a_paper_of_no_lease(acquisition):
    disclosing(lease_in(acquisition), OFFSET_OF_THE_SAME, kind=CertificateKind.DRAFT, signed=False)
    disclosing(None, ALLOWANCE, acquisition=acquisition)
    assert (sums_of(acquisition), sums_of(acquisition, drafts=True)) == ([("allowance", 1, None)], [])


def test_the_screen_puts_the_weightiest_tenant_first_and_each_mark_opens_its_sentence(
    acquisition, oak, viewer, client_of, url
):
    elm = disclosing(lease_in(acquisition, "200", "Elm LLC", building="Birch Row"), LEAVES)
    certificate_for(lease_in(acquisition))
    lease_in(acquisition)
    client = client_of(viewer)
    page = client.get(url("disclosures")).text
    assert page.index("Elm LLC") < page.index("Oak LLC")
    assert page.index("Right to leave early") < page.index("Allowance unpaid")
    assert "<b>1</b> with none found · <b>1</b> not heard from" in page and '$22,500<span class="sub">repeated' in page
    links = re.findall(r'href="([^"#]+)#(passage-\w+)"', page)
    assert len(set(links)) == 5
    assert all(f'id="{key}"' in client.get(address).text for address, key in links)
    assert "Oak LLC" not in client.get(url("disclosures"), {"property": elm.lease.property.public_id}).text


def test_review_marks_a_sentence_on_both_of_its_pages(acquisition, oak, analyst, client_of, url):
    [key] = [row.key for row in Ledger(acquisition).rows() if row.continued]
    page = client_of(analyst).get(url("certificate", oak)).text
    assert " ".join(re.findall(rf'<mark data-cites="{key}"[^>]*>([^<]*)', page)).split()[:-1] == WHOLE[:-1].split()
    assert "<b>$4,100.50</b>" in page


def test_the_list_narrows_to_a_topic_and_the_overview_keeps_sums_out_of_the_totals(oak, viewer, client_of, url):
    page = client_of(viewer).get(url("exceptions"), {"topic": "offset"}).text
    assert "<del>on the roof</del>" in page and "letter of credit" not in page
    overview = client_of(viewer).get(url("overview"))
    assert [total.net for total, _ in overview.context["totals"]] == [0, 0]
    assert "<b>$22,500.00</b>" in overview.text and "held as security, not claimed" in overview.text


def test_every_report_has_the_topic_the_sum_and_the_whole_sentence(acquisition, oak, manager):
    rows = csv_rows(exported(acquisition, manager, "csv"))
    assert [(row["Topic"], row["Stated sum"], row["Stated sum counted"], row["Amount at issue"]) for row in rows] == [
        ("allowance", "22500.00", "yes", ""),
        ("offset", "22500.00", "no", ""),
        ("offset", "4100.50", "yes", ""),
        ("deposit-form", "50000.00", "yes", ""),
    ]
    assert [rows[2][title] for title in ("Quote", "Page", "Last page", "Struck out")] == [
        WHOLE,
        "1",
        "2",
        "on the roof",
    ]
    book = workbook_in(exported(acquisition, manager, "xlsx"))
    assert [(row["Quote"], row["Stated sum"]) for row in sheet_rows(book["Exceptions"])][2] == (WHOLE, 4100.5)
    summary = {row[0]: row[1:4] for row in book["Summary"].iter_rows(values_only=True)}
    assert (summary["Allowance unpaid"], summary["Security other than cash"]) == ((1, 22500, None), (1, None, 50000))
    memo = exported(acquisition, manager, "pdf")
    assert "Allowance unpaid Oak LLC 1 $22,500.00" in pypdfium2.PdfDocument(memo)[0].get_textpage().get_text_range()
    assert f"“{WHOLE}” pages 1 to 2" in pdf_text(memo)


def test_the_api_gives_disclosures_by_topic_and_the_stated_sums(acquisition, oak, viewer):
    certificate_for(lease_in(acquisition), {"base-rent": "1.00"})
    client, address = api_client_of(viewer), f"/api/v1/acquisitions/{acquisition.public_id}/exceptions/"
    _, row = client.get(address, {"topic": "offset"}).json()["results"]
    said = row["disclosure"]
    assert (said["topic"], said["amount"], said["quote"], said["file_value"]) == ("offset", "4100.50", WHOLE, None)
    assert ([part["page"] for part in said["parts"]], row["struck_out"]) == ([1, 2], ["on the roof"])
    assert client.get(address, {"item": "base-rent"}).json()["results"][0]["disclosure"] is None
    sums = client.get(f"{address}summary/").json()["stated_sums"]
    assert [(each["topic"], each["amount"], each["stands_apart"]) for each in sums] == [
        ("allowance", "22500.00", False),
        ("offset", "4100.50", False),
        ("deposit-form", "50000.00", True),
    ]


@pytest.mark.parametrize(
    ("forged", "fault"),
    [
        ({"amount": "41005.00"}, "the sum 41005.00 is not a figure in its quote"),
        ({"continued": []}, "the sum 4100.50 is not a figure in its quote"),
        ({"file_value": "12"}, "its file value is not the extract's"),
    ],
)
def test_a_pack_holds_a_disclosure_to_its_words(acquisition, oak, manager, forged, fault):
    files, claims = members_of(exported(acquisition, manager, "pack")), "certificates/0001-1/claims.json"
    claim = json.loads(files[claims])["passages"][2]
    assert (claim["status"], claim["topic"], claim["continued"][0]["page"]) == ("BOUND", "offset", 2)
    assert fault in faults_of(edited(files, claims, lambda record: record["passages"][2].update(forged)))


def test_a_sum_that_its_quote_does_not_spell_is_a_named_gap_in_a_pack_that_verifies(acquisition, manager):
    disclosing(lease_in(acquisition), ("allowance", "Landlord owes $22,5000.", "22500"))
    pack = exported(acquisition, manager, "pack")
    [claim] = json.loads(members_of(pack)["certificates/0001-1/claims.json"])["passages"]
    assert (claim["status"], verify(io.BytesIO(pack)).faults) == ("GAP", [])


def test_the_command_prints_topics_and_sums_weightiest_first(capsys):
    [compared] = compare([DATA / "packet.txt"], reader="columns")
    start, end = Pin(1, 0, 4, "", "Owes"), Pin(2, 0, 3, "", "$5.")
    notes = (Note(start), Note(start, topic="allowance", amount=Value.of_cents(500), continued=(end,)))
    notices = (Notice("left-out", "Left out.", needs_reading=True, topic="purchase-right"),)
    compared = replace(compared, check=replace(compared.check, notes=notes, notices=notices))
    print_comparison([compared], default_catalogue())
    assert re.findall("To read: (.*)", capsys.readouterr().out) == [
        'Allowance unpaid, the tenant states $5.00: "Owes $5." (pages 1 to 2)',
        'Other: "Owes" (page 1)',
        "Right to purchase: Left out.",
    ]
    printed = certificate_json(compared)
    assert (printed["notices"][0]["topic"], printed["standing"], printed["counts"]) == (
        "purchase-right",
        "returned",
        True,
    )


def test_marks_notes_and_follow_ups_outlive_a_reading_that_finds_topics_or_nothing(
    acquisition, analyst, client_of, url
):
    certificate = certificate_for(lease_in(acquisition), note=ALLOWANCE[1])
    [before] = Ledger(acquisition).rows()
    annotations.add_note(certificate, before.key, analyst, "Ask the seller")
    annotations.mark_read(certificate, before.key, analyst)
    annotations.set_follow_up(certificate, before.key, analyst, "counsel", None)
    read_as(certificate, Note(before.citation, topic="offset"), Note(before.citation, topic="allowance"))
    rows = Ledger(acquisition, with_notes=True).rows()
    assert [(row.topic.key, row.is_unread, len(row.team.notes), row.team.waiting_on) for row in rows] == [
        ("allowance", False, 1, "counsel"),
        ("offset", False, 0, ""),
    ]
    read_as(certificate)
    page = client_of(analyst).get(url("certificate", certificate)).text
    assert all(words in page for words in ("Ask the seller", "Marked it as read", "Waiting on counsel"))


def test_items_that_a_form_never_mentions_leave_nobody_anything_to_read(acquisition, viewer, client_of, url):
    silent = {"prepaid-rent": ..., "renewal-options": ...}
    certificate = certificate_for(lease_in(acquisition), silent)
    read_again(certificate, read=dict.fromkeys(silent, ItemReading(None, Basis.RECORDS, "local")))
    ledger = Ledger(acquisition)
    [lease], [queued] = ledger.tracker(), queue_of(ledger)
    assert (len(ledger.rows()), lease.unread, lease.waits_for_reading) == (2, 0, False)
    assert queued.urgency is Urgency.NOTHING_UNREAD
    assert "Nothing left to read" in client_of(viewer).get(url("certificate", certificate)).text
    rows = csv_rows(exported(acquisition, viewer, "csv"))
    assert "Rows that nobody has read (0)" in rows[0]["Run quality"] and rows[0]["Read by"] == "nothing to read"
