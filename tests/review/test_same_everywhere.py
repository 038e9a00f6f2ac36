"""The screen, each format, the API and the command give the same rows and totals."""

import re
from decimal import Decimal

import pytest
from click.testing import CliRunner
from django.core.files.base import ContentFile
from django.urls import reverse

from certificates.services.uploads import upload
from estoppel_site.cli import main
from foundation.jobs.running import drain
from reading.catalogue import Total
from review.reports.exception_table import amount_in_words
from tests.deal import api_client_of, csv_rows, exported, fill, members_of, pdf_text, sheet_rows, workbook_in
from tests.factories import DATA

RENT, DEPOSIT, PREPAID = (
    "Monthly base rent now payable",
    "Security deposit held by landlord",
    "Prepaid rent held by landlord",
)
EXPIRY, OPTIONS, DEFAULT = "Lease expiration date", "Renewal options remaining", "Landlord in default under the lease"
ROWS = [
    ("Anchor Grocers LLC", RENT, "exception", "TENANT-ASSERTED", "-$1,200.00"),
    ("Anchor Grocers LLC", DEPOSIT, "exception", "CLERICAL", "-$540.00"),
    ("Birch Dental", RENT, "exception", "CLERICAL", "+$250.00"),
    ("Birch Dental", PREPAID, "exception", "NOT-CERTIFIED", "unknown"),
    ("Cobalt Books", "Other", "to read", "", ""),
    ("Dune Yoga", DEPOSIT, "exception", "AGREES", "$0.00"),
    ("Gull Marine", EXPIRY, "exception", "CLERICAL", "not money"),
    ("Gull Marine", OPTIONS, "exception", "no verdict", "not money"),
    *(("Nobody Known LLC", item, "exception", "no verdict", "unknown") for item in (RENT, DEPOSIT, PREPAID)),
    *(("Nobody Known LLC", item, "exception", "no verdict", "not money") for item in (EXPIRY, OPTIONS, DEFAULT)),
]


@pytest.fixture
def deal(acquisition, analyst):
    return fill(acquisition, analyst)


def as_shown(amount):
    if re.fullmatch(r"-?[\d.]+", str(amount)):
        number = Decimal(str(amount))
        return f"{'-' if number < 0 else '+' if number else ''}${abs(number):,.2f}"
    return amount or ""


def of_table(rows):
    return [(r["Tenant"], r["Item"], r["Listed as"], r["Verdict"] or "", as_shown(r["Amount at issue"])) for r in rows]


def test_the_screen_shows_these_rows_and_totals(deal, client_of, manager):
    page = client_of(manager).get(reverse("exceptions", args=[deal.acquisition.public_id]))
    shown = [
        (
            place.tenant,
            row.label,
            row.kind,
            *((f.verdict or "no verdict", amount_in_words(f)) if f else ("", "")),
        )
        for row in page.context["rows"]
        for place, f in [(row.certificate.place, row.finding)]
    ]
    assert shown == ROWS
    assert {machine.total: (machine.net, own.net) for machine, own in page.context["totals"]} == {
        Total.MONTHLY_RENT: (-95000, -95000),
        Total.BALANCES: (-54000, -44000),
    }
    assert all(figure in page.text for figure in ("-$950.00", "-$540.00", "-$440.00"))


def test_the_csv_and_the_packs_csv_have_the_same(deal, manager):
    in_pack = members_of(exported(deal.acquisition, manager, "pack"))["reports/exceptions.csv"]
    for rows in map(csv_rows, (exported(deal.acquisition, manager, "csv"), in_pack)):
        assert of_table(rows) == ROWS
        amounts = [row for row in rows if row["Amount at issue"][-1:].isdigit()]
        for total, expected in (("monthly rent", -950), ("balances", -540)):
            assert sum(Decimal(r["Amount at issue"]) for r in amounts if r["Counts toward"] == total) == expected


def test_the_workbook_has_the_same(deal, manager):
    book = workbook_in(exported(deal.acquisition, manager, "xlsx"))
    assert of_table(sheet_rows(book["Exceptions"])) == ROWS
    summary = list(book["Summary"].iter_rows(values_only=True))
    assert [row[2:5] for row in summary if row[0] == "Asserted and clerical"] == [(250, -1200, -950), (0, -540, -540)]
    assert [row[4] for row in summary if row[0] == "With analysts' readings"] == [-950, -440]
    assert [row[1:7] for row in summary if row[0] == "All"] == [(7, 2, 5, 1, 1, 3)]


def test_the_memo_has_the_same_in_the_same_order(deal, manager):
    text = pdf_text(exported(deal.acquisition, manager, "pdf"))
    assert "Monthly rent at issue -$950.00 Balances at issue -$540.00" in text
    listed = text.partition("The exception list")[2].partition("The leases")[0]
    rows = (
        f"{item} .{{0,60}}?{re.escape(amount)} ?{verdict.upper() or 'TO READ'}" for _, item, _, verdict, amount in ROWS
    )
    assert re.search(".*?".join(rows), listed)
    assert listed.count("Read by ") == len(ROWS)


def test_the_api_has_the_same(deal, manager):
    client, base = api_client_of(manager), f"/api/v1/acquisitions/{deal.acquisition.public_id}/exceptions/"
    rows = [
        (
            r["tenant"],
            r["item_label"],
            r["listed_as"],
            *((f["verdict"] or "no verdict", f["amount_in_words"]) if f else ("", "")),
        )
        for r in client.get(base).json()["results"]
        for f in [r["finding"]]
    ]
    assert rows == ROWS
    summary = client.get(f"{base}summary/").json()
    assert [total["net"] for total in summary["totals"].values()] == ["-950.00", "-540.00"]
    assert summary["totals_with_analysts"]["balances_at_issue"]["net"] == "-440.00"
    names = ("leases", "outstanding", "returned", "clear", "clear_to_read", "with_exceptions")
    assert [summary["counts"][name] for name in names] == [7, 2, 5, 1, 1, 3]


def test_the_command_writes_the_rows_that_an_upload_gives(acquisition, manager, settings, tmp_path):
    settings.READER = "columns"
    packet, out = DATA / "packet.txt", tmp_path / "list.csv"
    upload(acquisition, ContentFile(packet.read_bytes(), name=packet.name), manager)
    drain()
    assert CliRunner().invoke(main, ["compare", "--reader", "columns", str(packet), "--out", str(out)]).exit_code == 0
    stored, written = csv_rows(exported(acquisition, manager, "csv", with_notes=False)), csv_rows(out.read_bytes())
    ids = {"Certificate id": "", "Lease id": ""}
    assert [row | ids for row in written] == [row | ids for row in stored]
    assert [(row["Item number"], row["Needs reading"]) for row in written[:5]] == [
        *(("1", "yes"), ("2", "no"), ("3", "yes"), ("4", "yes"), ("5", "yes"))
    ]
    assert (written[1]["Verdict"], written[1]["Amount at issue"]) == ("CLERICAL", "-540.00")
    assert written[2]["Verdict"] == "NOT-CERTIFIED"
