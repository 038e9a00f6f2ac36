"""A lease's papers, side by side, on every screen and export."""

import io
import json
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from abstracts.models import Lease
from certificates.models import Certificate, Check
from certificates.services import handling
from certificates.services.withdrawal import withdraw
from reading.readers.records import Basis
from reading.statements.records import CertificateKind as Kind
from reading.statements.records import OtherPaper
from review.listing.disclosures import Disclosures
from review.listing.totals import totals_of
from review.models import DeliveryTerms
from review.pack.verifying import verify
from review.selectors.changes import Changes
from review.selectors.coverage import coverage_of
from review.selectors.ledger import Ledger
from review.selectors.own_readings import own_dispositions
from review.selectors.queue import queue_of
from review.services import annotations
from review.services.deal import change_particulars
from tests.deal import api_client_of, csv_rows, export_of, exported, members_of, pdf_text
from tests.disclosing import ALLOWANCE, BROKEN, disclosing
from tests.factories import FILE_VALUES, certificate_for, lease_in

FIRST, SECOND, THIRD = date(2026, 9, 1), date(2026, 9, 10), date(2026, 9, 25)
ABATED = {"base-rent": ("Rent is abated to $3,800.00.", "3800.00", "asserts")}
SHORT, SILENT = {"security-deposit": "9000.00"}, dict.fromkeys(FILE_VALUES, ...)
SAID = "Said on Sep 1, 2026, not repeated"


@pytest.fixture
def lease(acquisition):
    return lease_in(acquisition, "100", "Oak LLC")


@pytest.fixture
def page(acquisition, client_of, manager):
    def opened(route, *records, user=manager):
        ids = [acquisition.public_id, *(record.public_id for record in records)]
        return " ".join(client_of(user).get(reverse(route, args=ids)).text.split())

    return opened


def rows_of(acquisition):
    return Ledger(acquisition, with_notes=True).rows()


def tracked(acquisition):
    return Ledger(acquisition).tracker()[0]


def bring_down(lease, **more):
    return certificate_for(lease, SILENT, **{"kind": Kind.BRING_DOWN, "dated": THIRD, "reaffirms": FIRST} | more)


def test_a_claim_that_is_not_repeated_is_on_every_screen_and_export_and_in_no_total(acquisition, lease, manager, page):
    first, second = disclosing(lease, ALLOWANCE, remarks=ABATED, dated=FIRST), certificate_for(lease, dated=SECOND)
    for screen in (page("exceptions"), page("call"), page("disclosures"), page("lease", lease)):
        assert SAID in screen
    assert SAID in page("certificate", first) and SAID in page("certificate", second)
    assert "CLEAR, to read" in page("uploads") and "CLEAR, to read" in page("queue") + page("tracker")
    assert [total.net for total in totals_of(rows_of(acquisition)).values()] == [0, 0]

    pack = exported(acquisition, manager, "pack")
    rows = csv_rows(members_of(pack)["reports/exceptions.csv"])
    assert [(row["Listed as"], row["Not repeated"], row["Reason"][: len(SAID)]) for row in rows] == [
        ("to read", "yes", SAID)
    ] * 2
    assert pdf_text(members_of(pack)["reports/exceptions.pdf"]).count(SAID) == 2
    assert verify(io.BytesIO(pack)).is_intact

    api, base = api_client_of(manager), f"/api/v1/acquisitions/{acquisition.public_id}"
    listed = api.get(f"{base}/exceptions/").json()["results"]
    assert [(row["not_repeated"], row["dated"], row["in_totals"]) for row in listed] == [
        (True, "2026-09-01", False)
    ] * 2
    assert api.get(f"{base}/certificates/{second.public_id}/").json()["needs_reading"]


def test_struck_words_stay_struck_where_another_papers_row_is_shown(lease, page):
    disclosing(lease, BROKEN, struck="on the roof", dated=FIRST)
    second = certificate_for(lease, dated=SECOND)
    assert all("<del>on the roof</del>" in screen for screen in (page("certificate", second), page("lease", lease)))


def test_a_stated_sum_counts_once_and_a_corrected_figure_takes_its_place(acquisition, lease):
    def stated():
        return [line.cents for line in Disclosures(rows_of(acquisition)).topics]

    disclosing(lease, ALLOWANCE, dated=FIRST)
    certificate_for(lease, dated=SECOND)
    assert stated() == [22_500_00]
    disclosing(lease, ("allowance", "Landlord owes $20,000.00 of the allowance.", "20000"), dated=THIRD)
    assert (stated(), len(rows_of(acquisition))) == ([20_000_00], 2)


def test_the_weekly_call_says_now_agrees_only_of_what_has_left_the_list(acquisition, lease):
    certificate_for(lease, SHORT, ABATED, dated=FIRST)
    since = timezone.now()
    certificate_for(lease, dated=SECOND)
    ledger = Ledger(acquisition)
    changes = Changes(ledger, since)
    assert [label for _, label in changes.now_agreeing] == ["Security deposit held by landlord"]
    assert [row.key for row in changes.new_among(ledger.rows())] == ["base-rent"]


def test_an_export_calls_a_claim_that_was_not_repeated_changed_and_not_gone(acquisition, lease, manager):
    certificate_for(lease, remarks=ABATED, dated=FIRST)
    earlier = export_of(acquisition, manager, "csv")
    certificate_for(lease, dated=SECOND)
    [row] = csv_rows(exported(acquisition, manager, "csv", since=earlier))
    assert row["Since the earlier export"] == "changed"


def test_a_correction_of_the_same_day_says_that_the_order_is_unclear(lease, page):
    certificate_for(lease, remarks=ABATED)
    correction = certificate_for(lease)
    shown = page("certificate", correction)
    assert "Version, order unclear" in shown and ">Earlier version<" not in shown + page("lease", lease)


def test_a_bring_down_renews_the_date_and_leaves_the_findings(acquisition, lease):
    change_particulars(acquisition, acquisition.created_by, closing_date=date(2026, 10, 10))
    DeliveryTerms.objects.create(acquisition=acquisition, share=Decimal(75), fresh_days=30)

    def fresh():
        [coverage] = coverage_of(Ledger(acquisition))
        return [counts[1].tenant_weight for counts in (coverage.counts, coverage.own_counts)]

    certificate_for(lease, remarks=ABATED, dated=FIRST)
    assert fresh() == [0, 0]
    bring_down(lease, note="The roof leaks.")
    assert fresh() == [2000, 2000]
    assert [(row.label, row.kind) for row in rows_of(acquisition)] == [
        ("Monthly base rent now payable", "exception"),
        ("Other", "to read"),
    ]
    assert (tracked(acquisition).signed_on, tracked(acquisition).renewed_on) == (FIRST, THIRD)


def test_the_binder_holds_the_return_with_its_bring_down_and_the_pack_every_paper(acquisition, lease, manager):
    certificate_for(lease, dated=date(2026, 8, 1))
    papers = [certificate_for(lease, dated=FIRST), bring_down(lease)]
    papers.append(certificate_for(lease, SILENT, kind=Kind.COVER_LETTER))
    certificate_for(lease, SILENT, kind=Kind.OTHER_PAPER, paper=OtherPaper.SNDA, dated=THIRD)
    binder = members_of(exported(acquisition, manager, "binder"))
    [index] = csv_rows(binder.pop("index.csv"))
    names = [f"Alder Court/100 - Oak LLC{what}.txt" for what in ("", " (bring-down)", " (cover letter or rider)")]
    assert binder == {name: paper.document.content() for name, paper in zip(names, papers, strict=True)}
    assert [index["File"], *index["Filed with it"].splitlines()] == names
    pack = members_of(exported(acquisition, manager, "pack"))
    assert sorted(json.loads(pack[name])["standing"] for name in pack if name.endswith("claims.json")) == [
        *("Bring-down", "Cover letter or rider", "Earlier version", "Returned", "SNDA")
    ]


def test_an_other_paper_is_filed_and_adds_nothing_to_read(acquisition, lease, page):
    signed = certificate_for(lease, dated=FIRST)
    certificate_for(lease, SHORT, note="Tenant attorns.", kind=Kind.OTHER_PAPER, paper=OtherPaper.SNDA, dated=THIRD)
    assert (tracked(acquisition).certificate.id, tracked(acquisition).outcome) == (str(signed.public_id), "CLEAR")
    assert len(queue_of(Ledger(acquisition))) == 1
    assert "SNDA" in page("lease", lease)


@pytest.mark.parametrize("kind", list(Kind))
def test_a_paper_of_unsure_kind_waits_until_a_person_gives_it_any_kind(acquisition, lease, client_of, analyst, kind):
    certificate_for(lease, dated=FIRST)
    unsure = certificate_for(lease, remarks=ABATED, dated=SECOND, is_kind_unsure=True)
    lease_row = tracked(acquisition)
    assert (lease_row.signed_on, lease_row.outcome, lease_row.waits_for_reading) == (FIRST, "CLEAR, to read", True)
    client_of(analyst).post(reverse("say-kind", args=[acquisition.public_id, unsure.public_id]), {"kind": kind})
    unsure.refresh_from_db()
    assert (unsure.kind, unsure.is_kind_unsure, bool(unsure.current_for)) == (kind, False, kind is Kind.RETURN)


def test_a_tenant_who_has_moved_out_is_shown_so_and_leaves_the_totals(acquisition, lease, manager, page):
    certificate = disclosing(lease, ALLOWANCE, remarks=ABATED)
    Lease.objects.of(acquisition).update(in_file=False)
    rows = rows_of(acquisition)
    assert (len(rows), Disclosures(rows).topics, queue_of(Ledger(acquisition))) == (2, [], [])
    assert [total.net for total in totals_of(rows).values()] == [0, 0]
    for screen in (page("exceptions"), page("uploads"), page("certificate", certificate), page("lease", lease)):
        assert "Moved out" in screen
    listed = csv_rows(members_of(exported(acquisition, manager, "pack"))["reports/exceptions.csv"])
    assert [(row["Standing"], row["Counts toward"]) for row in listed] == [
        ("Moved out", "not counted"),
        ("Moved out", ""),
    ]


def test_moving_the_closing_before_a_certificates_date_makes_it_one_to_read(acquisition, lease, manager):
    certificate = certificate_for(lease, dated=SECOND)
    for closing, outcome in ((SECOND - timedelta(days=1), "CLEAR, to read"), (SECOND, "CLEAR")):
        change_particulars(acquisition, manager, closing_date=closing)
        certificate.refresh_from_db()
        assert (tracked(acquisition).outcome, certificate.needs_reading) == (outcome, outcome != "CLEAR")
    assert Check.objects.of(acquisition).count() == 1


@pytest.fixture
def annotated(lease, analyst):
    first = certificate_for(lease, SHORT, dated=FIRST)
    annotations.add_note(first, "security-deposit", analyst, "Ask for the ledger.")
    annotations.add_note(first, "", analyst, "Came by courier.")
    annotations.set_follow_up(first, "security-deposit", analyst, "seller", THIRD)
    annotations.record_reading(first, "security-deposit", analyst, "9,500", Basis.RECORDS, "A five, in ink.")
    return first


def test_annotations_follow_an_unchanged_row_to_a_corrected_return(acquisition, lease, annotated, page):
    second = certificate_for(lease, SHORT | {"prepaid-rent": "5.00"}, dated=SECOND)
    row = rows_of(acquisition)[0]
    assert (row.certificate.id, row.own.certified.text, row.read_by) == (
        *(str(second.public_id), "9500.00", ("Anil Analyst",)),
    )
    assert [(note.text, note.made_on) for note in row.team.notes] == [("Ask for the ledger.", "")]
    assert (row.team.waiting_on, row.team.reading_reason) == ("seller", "A five, in ink.")
    assert all(words in page("certificate", second) for words in ("Ask for the ledger.", "Came by courier."))


def test_on_a_changed_row_they_are_the_earlier_versions_and_it_is_unread(acquisition, lease, annotated, manager, page):
    second = certificate_for(lease, {"security-deposit": "8000.00"}, dated=SECOND)
    [row] = rows_of(acquisition)
    assert (row.own, row.is_unread, row.team.follow_up_made_on) == (None, True, "an earlier version")
    assert page("certificate", second).count("made on an earlier version") == 4
    [printed] = csv_rows(exported(acquisition, manager, "csv"))
    assert "Read it as 9500.00" in printed["Notes"] and printed["Notes"].count("on an earlier version") == 3


def test_no_word_of_the_team_follows_to_a_viewer(lease, annotated, viewer, page):
    second = certificate_for(lease, {"security-deposit": "8000.00"}, dated=SECOND)
    shown = page("certificate", second, user=viewer) + page("lease", lease, user=viewer)
    assert not any(words in shown for words in ("ledger", "courier", "in ink", "Waiting on"))
    withdraw(annotated, None)
    assert "9500" not in page("certificate", second, user=viewer) + page("lease", lease, user=viewer)


def test_an_analysts_reading_keeps_its_row_on_the_list_through_a_correction(acquisition, lease, analyst):
    first = certificate_for(lease, dated=FIRST)
    annotations.record_reading(first, "base-rent", analyst, "4,000", Basis.ASSERTS, "Written in the margin.")
    second = certificate_for(lease, dated=SECOND)
    assert [(row.certificate.id, row.kind) for row in rows_of(acquisition)] == [(str(second.public_id), "exception")]
    assert own_dispositions(acquisition, [second])[second.pk].disposition == "EXCEPTIONS"
    certificate_for(lease, {"base-rent": "5100.00"}, dated=THIRD)
    assert [(row.kind, row.not_repeated) for row in rows_of(acquisition)] == [("exception", False), ("to read", True)]
    withdraw(first, analyst)
    assert not any(row.own for row in rows_of(acquisition))


def test_a_claim_that_was_read_is_unread_again_when_it_is_not_repeated(acquisition, lease, analyst):
    first = certificate_for(lease, remarks=ABATED, dated=FIRST)
    annotations.mark_read(first, "base-rent", analyst)
    certificate_for(lease, dated=SECOND)
    [row] = rows_of(acquisition)
    assert row.is_unread
    annotations.mark_read(first, "base-rent", analyst, seen=row.fingerprint)
    assert not rows_of(acquisition)[0].is_unread


def test_a_note_follows_a_disclosure_that_is_repeated_under_another_number(acquisition, lease, analyst):
    first = certificate_for(lease, note="7. The roof leaks.", dated=FIRST)
    annotations.add_note(first, rows_of(acquisition)[0].key, analyst, "Send a roofer.")
    certificate_for(lease, note="8. The roof leaks.", dated=SECOND)
    [row] = rows_of(acquisition)
    assert [note.text for note in row.team.notes] == ["Send a roofer."]


def test_the_leases_page_has_its_papers_in_time_order_with_what_each_changed(acquisition, lease, annotated, page):
    renewing = bring_down(lease, reaffirms=SECOND)
    second = certificate_for(lease, remarks=ABATED, dated=SECOND)
    shown = page("lease", lease)
    in_order = [
        *(annotated.document.name, "The first version.", "Ask for the ledger."),
        *(second.document.name, ">Counts<", "Security deposit held by landlord: $10,000.00, where the version before"),
        *(renewing.document.name, "date to Sep 25, 2026"),
    ]
    places = [shown.index(words) for words in in_order]
    assert places == sorted(places)


def test_what_was_written_stays_in_reach_when_its_paper_takes_another_kind(acquisition, lease, annotated, page):
    handling.change_kind(annotated, Kind.OTHER_PAPER, acquisition.created_by)
    assert not Certificate.objects.of(acquisition).filter(current_for=lease).exists()
    for screen in (page("lease", lease), page("certificate", annotated)):
        assert all(words in screen for words in ("Ask for the ledger.", "Came by courier.", "A five, in ink."))
