import io
from datetime import date, datetime

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from abstracts.models import ImportDraft, Lease
from abstracts.rent_roll import Choices
from review.selectors.ledger import Ledger
from review.seller_sheet.planning import Plan
from review.seller_sheet.reading import read_log
from review.services.tracking import track, track_from_sheet
from tests.factories import certificate_for, lease_in
from tests.pages import fields_of

SHEET = """Estoppel tracking,,,,
Ste #,Tenant Name,Sent By,Date Sent,Due Date
Suite 0210,Café Lumen,Dana,9/14/2026,10/5/2026
,Orchard Dental,Dana,"Sep 15, 2026",
"""
SENT, DUE = date(2026, 9, 14), date(2026, 9, 24)


@pytest.fixture
def leases(acquisition):
    return lease_in(acquisition, "210", "Café Lumen LLC"), lease_in(acquisition, "220", "Orchard Dental, Inc.")


def plan_of(acquisition, content):
    data = content.encode() if isinstance(content, str) else content
    return Plan(Ledger(acquisition), read_log("seller.csv", data, acquisition.catalogue, Choices())[1])


def changes(acquisition, content):
    return [each.now for each in plan_of(acquisition, content).leases]


def previewed(client, url, content):
    return client.post(url("seller-sheet"), {"sheet": SimpleUploadedFile("seller.csv", content)}, follow=True)


def send(client, page, **changed):
    return client.post(page.request["PATH_INFO"], fields_of(page, "basis") | changed, follow=True)


def stored(lease):
    return Lease.unscoped.values_list("requested_on", "due_on").get(pk=lease.pk)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_rows_find_their_leases_by_suite_or_tenant(acquisition, leases, encoding):
    assert changes(acquisition, SHEET.replace("\n", "\r\n").encode(encoding)) == [
        {"requested_on": SENT, "due_on": date(2026, 10, 5)},
        {"requested_on": date(2026, 9, 15)},
    ]


def test_a_workbooks_real_dates_and_numbers_are_read(acquisition, leases):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Unit", "Requested", "Major?"])
    book.active.append([210, datetime(2026, 9, 3), "X"])
    book.create_sheet("Notes").append(["Ask Dana"])
    book.save(data)
    assert changes(acquisition, data.getvalue()) == [{"requested_on": date(2026, 9, 3), "is_major": True}]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("SNDA Sent,SNDA Due,Estoppel Sent,Estoppel Due", "{other},{other},{sent},{due}"),
        ("Notice Due,Estoppel Due,Sent", "{other},{due},{sent}"),
        ("Sent?,Date Sent,Due (10 days)", "Y,{sent},{due}"),
        ("Due,Estoppel Due Date,Reminder Sent,Estoppel/SNDA Sent", "{other},{due},{other},{sent}"),
        ("Sent to Lender,Sent to Tenant,Rent Due,Return By", "{other},{sent},{other},{due}"),
    ],
)
def test_only_the_estoppels_own_dates_are_taken(acquisition, leases, headings, cells):
    sheet = f"Suite,{headings}\n210,{cells.format(sent=SENT, due=DUE, other='2026-09-20')}\n"
    assert changes(acquisition, sheet) == [{"requested_on": SENT, "due_on": DUE}]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Birch Plaza,210,Zenith Nails", 'no property "Birch Plaza"'),
        ("Birch Plaza,210,Café Lumen", 'no property "Birch Plaza"'),
        ("Alder Court II,210,", 'no property "Alder Court II"'),
        ("B07,210,", 'no property "B07"'),
        (",210,Zenith Nails", 'lets that suite to "Café Lumen LLC"'),
        (",220,Café Lumen", 'lets that suite to "Orchard Dental, Inc."'),
        (",999,Café Lumen", "no lease in the file fits"),
        (",,", "no lease in the file fits"),
    ],
)
def test_a_row_for_another_property_or_tenant_changes_no_lease(acquisition, leases, row, cause):
    plan = plan_of(acquisition, f"Property,Suite,Tenant,Sent\n{row},{SENT}\n")
    assert plan.leases == [] and cause in plan.left_out[0].message


@pytest.mark.parametrize("row", ["Alder Ct,210,", "B07,210,CAFE LUMEN #12", ",210,Cafe Lumen"])
def test_another_spelling_of_the_property_or_tenant_finds_the_lease(acquisition, leases, row):
    lease_in(acquisition, "210", "Zenith Nails", building="Birch Plaza")
    assert [each.lease_id for each in plan_of(acquisition, f"Property,Suite,Tenant,Sent\n{row},{SENT}\n").leases] == [
        leases[0].pk
    ]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("210,2026-12-20,2026-01-15,", "due on Jan 15, 2026, before it was requested on Dec 20, 2026"),
        ("220,,2026-01-15,", "before it was requested on Sep 14, 2026"),
        ("210,2026-09-01,,\n210,2026-09-02,,", "another row gives other dates"),
        ("210,,,2026-09-16", "no return has been uploaded"),
        ("220,,,2026-09-10", "signed later, on Sep 14, 2026"),
        ("220,,,2099-09-10", "has not come"),
    ],
)
def test_dates_that_cannot_be_right_are_left_out_with_their_cause(acquisition, analyst, leases, rows, cause):
    track(acquisition, [leases[1].pk], analyst, requested_on=SENT)
    certificate_for(leases[1])
    plan = plan_of(acquisition, f"Suite,Sent,Due,Returned\n{rows}\n")
    assert plan.leases == [] and cause in plan.left_out[0].message


@pytest.mark.parametrize("corrected_on", [date(2020, 9, 20), date(2020, 9, 14), None])
def test_the_same_log_again_does_not_backdate_a_corrected_certificate(acquisition, analyst, leases, corrected_on):
    log = "Suite,Returned\n210,2020-09-16\n"
    first = certificate_for(leases[0], dated=date(2020, 9, 14))
    track_from_sheet(acquisition, "log", plan_of(acquisition, log).leases, analyst)
    first.refresh_from_db()
    assert first.received_on == date(2020, 9, 16)
    certificate_for(leases[0], dated=corrected_on, received_on=date(2020, 9, 22))
    assert changes(acquisition, log) == []


def test_nothing_is_stored_until_the_preview_is_imported(as_analyst, url, leases):
    page = previewed(as_analyst, url, SHEET.encode())
    assert "Oct 5, 2026" in page.text and stored(leases[0]) == (None, None)
    assert "Changed 2 leases" in send(as_analyst, page, store="").text
    assert stored(leases[0]) == (SENT, date(2026, 10, 5)) and not ImportDraft.unscoped.exists()


def test_a_person_says_which_of_two_like_columns_is_meant_and_the_order_of_a_date(as_analyst, url, leases):
    page = previewed(as_analyst, url, b"Suite,Sent,Sent\n210,1/2/2026,3/4/2026\n")
    assert "Columns B and C may each be" in page.text and not page.context["plan"].leases
    column = page.context["form"].layouts[0].columns[2][1].html_name
    page = send(as_analyst, page, **{column: "requested_on"})
    page = send(as_analyst, page, store="")
    assert "month or the day first" in page.text and ImportDraft.unscoped.exists()
    page = send(as_analyst, page, **{page.context["form"].layouts[0].questions[0][1].html_name: "day-first"}, store="")
    assert stored(leases[0]) == (None, None)
    send(as_analyst, page, store="")
    assert stored(leases[0]) == (date(2026, 4, 3), None)


def test_an_import_that_left_a_row_out_does_not_end_on_good_news_alone(as_analyst, url, leases):
    page = previewed(as_analyst, url, f"{SHEET}999,Nobody,Dana,9/14/2026,".encode())
    assert "that were left out: 1." in send(as_analyst, page, store="").text


def test_what_a_person_said_of_the_columns_holds_for_the_next_log_with_the_same_headings(as_analyst, url, leases):
    log = b"Suite,Tenant,Chase by\n210,Caf\xc3\xa9 Lumen,%s\n"
    page = previewed(as_analyst, url, log % b"2026-09-24")
    column = page.context["form"].layouts[0].columns[2][1].html_name
    send(as_analyst, send(as_analyst, page, **{column: "due_on"}), store="")
    (planned,) = previewed(as_analyst, url, log % b"2026-09-30").context["plan"].leases
    assert planned.now == {"due_on": date(2026, 9, 30)}
    assert not previewed(as_analyst, url, log.replace(b"Chase by", b"SNDA by") % b"2026-09-30").context["plan"].leases


def test_a_preview_that_a_colleague_has_outdated_is_shown_again(as_analyst, url, acquisition, manager, leases):
    page = previewed(as_analyst, url, SHEET.encode())
    track(acquisition, [leases[0].pk], manager, due_on=DUE)
    assert "was Sep 24, 2026" in send(as_analyst, page, store="").text
    assert stored(leases[0]) == (None, DUE)


@pytest.mark.parametrize(
    ("content", "said"),
    [(b"%PDF-1.7", "seller.csv: this is a PDF"), (b",,\n", "seller.csv: "), (b"Suite,Rent\n210,5\n", "No dates were")],
)
def test_a_file_with_no_dates_is_not_called_a_success(as_analyst, url, content, said):
    assert said in previewed(as_analyst, url, content).text
