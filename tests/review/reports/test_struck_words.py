"""A quote is verbatim, so each format has to say which of its words the tenant struck out."""

import io
from dataclasses import replace
from datetime import UTC, datetime

import openpyxl
import pytest

from certificates.pipeline import compare
from reading.catalogue import default_catalogue
from reading.intake.pages import Mark, MarkKind
from review.reports.comparison import Comparison
from review.reports.memo import memo_blocks
from review.selectors.report import Reporter
from tests import factories
from tests.deal import api_client_of, csv_rows, exported, pdf_text

DEPOSIT = "Security deposit held by landlord: 1.00"


@pytest.fixture(autouse=True)
def struck_pages(monkeypatch):
    plain = factories._page

    def struck(*arguments):
        page = plain(*arguments)
        spans = [(page.text.find(words), len(words)) for words in ("Estoppel", "now payable", DEPOSIT)]
        return replace(page, marks=tuple(Mark(MarkKind.STRUCK, at, at + length) for at, length in spans))

    monkeypatch.setattr(factories, "_page", struck)


@pytest.fixture
def deal(acquisition):
    boxes = {"base-rent": "4000.00", "security-deposit": "1.00", "prepaid-rent": "2.00"}
    factories.certificate_for(factories.lease_in(acquisition), boxes)
    return acquisition


def test_the_csv_and_the_api_name_the_struck_words_beside_the_verbatim_quote(deal, manager):
    rows = csv_rows(exported(deal, manager, "csv"))
    assert rows[0]["Quote"] == "Monthly base rent now payable: 4000.00"
    assert [row["Struck out"] for row in rows] == ["now payable", DEPOSIT, ""]
    answer = api_client_of(manager).get(f"/api/v1/acquisitions/{deal.public_id}/exceptions/").json()
    assert [row["struck_out"] for row in answer["results"]] == [["now payable"], [DEPOSIT], []]


def test_the_workbook_draws_a_line_through_them(deal, manager):
    sheet = openpyxl.load_workbook(io.BytesIO(exported(deal, manager, "xlsx")), rich_text=True)["Exceptions"]
    _, partly, wholly, plain = next(column for column in sheet.columns if column[0].value == "Quote")
    runs = [(run.text, bool(run.font.strike)) for run in partly.value]
    assert runs == [("Monthly base rent ", False), ("now payable", True), (": 4000.00", False)]
    assert (wholly.value, wholly.font.strike, bool(plain.font.strike)) == (DEPOSIT, True, False)


def test_the_memo_draws_a_line_through_them_and_says_why(deal, manager):
    blocks = memo_blocks(Reporter(deal).report())
    rows = next(block["rows"] for block in blocks if block["type"] == "certificate")
    assert rows[0]["quote"] == [("Monthly base rent ", False), ("now payable", True), (": 4000.00", False)]
    assert pdf_text(exported(deal, manager, "pdf")).count("are struck out on the certificate") == 2


def test_the_command_finds_them_with_no_database():
    compared = next(compare([factories.DATA / "packet.txt"], reader="columns"))
    start = compared.check.findings[1].citation.start
    marks = (Mark(MarkKind.STRUCK, start, start + 4), Mark(MarkKind.ADDED, start + 4, start + 8))
    marked = replace(compared, pages=[replace(compared.pages[0], marks=marks)])
    rows = Comparison([marked], [], default_catalogue()).report(datetime(2026, 10, 1, tzinfo=UTC)).rows
    assert {row.key: row.strikes for row in rows if row.strikes} == {"security-deposit": marks[:1]}
