import io
import re
from dataclasses import replace
from datetime import datetime
from importlib.metadata import distribution

import pypdf
import pypdfium2
import pytest
import typst
from pypdfium2.raw import FPDFText_GetUnicode

from abstracts.file_version import Policy
from abstracts.services.imports import import_files, set_policy
from reading.values import Value
from review.reports import pdf
from review.reports.quality import REQUIRED
from review.reports.wording import CLOSING_STATEMENT
from review.reports.workbook import write_workbook
from review.selectors.report import Reporter
from review.services.annotations import add_note
from tests.deal import ABATED, all_text, csv_rows, exported, fill, members_of, pdf_text, sheet_rows, workbook_in
from tests.factories import certificate_for, lease_in

EVERY_FORMAT = ["csv", "xlsx", "pdf", "binder", "pack"]
HOSTILE = ["=1+1", "+1", "-2+3", "@SUM(A1)", " =1", "＝1", "{=A1}", "<r><t>x</t></r>", "http://example.com", "0210"]


@pytest.fixture
def deal(acquisition, analyst):
    return fill(acquisition, analyst)


def test_a_row_has_its_source_quote_readers_and_notes(deal, manager):
    rows = csv_rows(exported(deal.acquisition, manager, "csv"))
    expected = {
        "Suite": "100",
        "File value": "5000.00",
        "File source": "rent-roll.csv, row 2",
        "File as of": "2026-09-01",
        "Certified value": "3800.00",
        "Term": "tenant-assertion",
        "Quote": ABATED,
        "Page": "1",
        "Confidence": "HIGH",
        "Read by": "Anil Analyst",
        "Waiting on": "counsel",
    }
    assert {name: rows[0][name] for name in expected} == expected
    assert rows[0]["Notes"].startswith("Use this to chip the deal (Anil Analyst, ")
    beside = next(row for row in rows if row["Tenant"] == "Dune Yoga")
    assert (beside["Verdict"], beside["Analyst's verdict"], beside["Analyst's amount"]) == (
        "AGREES",
        "CLERICAL",
        "100.00",
    )


def test_the_workbook_has_real_numbers_and_dates_and_is_set_up_to_filter_and_print(deal, manager):
    book = workbook_in(exported(deal.acquisition, manager, "xlsx"))
    assert book.sheetnames == ["Summary", "Exceptions", "Tracker", "Coverage", "Run quality"]
    rows = sheet_rows(book["Exceptions"])
    assert (rows[0]["Amount at issue"], rows[0]["File as of"]) == (-1200, datetime(2026, 9, 1))
    assert rows[6]["Certified value"] == datetime(2032, 6, 30)
    for sheet in book.worksheets[1:]:
        assert sheet.freeze_panes.endswith("2")
        assert sheet.auto_filter.ref.startswith("A1:")
        assert (sheet.print_title_rows, sheet.page_setup.orientation) == ("$1:$1", "landscape")
    returned = sheet_rows(book["Coverage"])[0]
    assert [returned[name] for name in ("Tenants' certificates", "Whole", "Share")] == [17000, 21000, 0.809]
    outstanding = next(row for row in sheet_rows(book["Tracker"]) if row["Tenant"] == "Elm Tailors")
    assert (outstanding["Standing"], outstanding["Exceptions"]) == ("Outstanding", None)


def test_run_quality_names_what_the_list_could_not_see(deal, manager):
    deal.clerical.document.point(used_ocr=True)
    sheet = workbook_in(exported(deal.acquisition, manager, "xlsx"))["Run quality"]
    named = {(row["Topic"], row["Which"].partition(", return-")[0]) for row in sheet_rows(sheet)}
    assert named >= {
        ("Outstanding leases", "Elm Tailors (Alder Court, 140)"),
        ("Outstanding leases", "Fig Florist (Alder Court, 150), draft only"),
        ("Refused documents", "empty.pdf: The file is empty."),
        ("Unmatched certificates", "Nobody Known LLC (999)"),
        ("Read by OCR", "Birch Dental (Alder Court, 110)"),
        ("Reader fallbacks", "none"),
        ("Items left out or assumed", "Renewal options remaining: no value in the file for 1 lease"),
        ("Rows that nobody has read", "Birch Dental (Alder Court, 110): Prepaid rent held by landlord"),
    }


def test_a_propertys_report_has_its_own_rows_and_still_names_the_unmatched(deal, manager):
    rows = csv_rows(exported(deal.acquisition, manager, "csv", building=deal.elsewhere.lease.property))
    assert {row["Tenant"] for row in rows} == {"Gull Marine"}
    assert "Nobody Known LLC" in rows[0]["Run quality"]
    assert "Elm Tailors" not in rows[0]["Run quality"]


@pytest.mark.parametrize("kind", EVERY_FORMAT)
def test_every_format_closes_with_the_statement_and_prints_a_managers_choices_even_with_no_rows(
    acquisition, manager, kind
):
    import_files(acquisition, [("roll.csv", b"Suite,Tenant,Monthly Base Rent\n100,Oak LLC,1000.00\n")], manager)
    set_policy(
        acquisition, Policy(stated={"landlord-default": Value.of_answer(False)}, uncompared=("prepaid-rent",)), manager
    )
    text = all_text(exported(acquisition, manager, kind))
    assert CLOSING_STATEMENT in text
    assert "Landlord in default under the lease: stated by a manager as No for 1 lease" in text
    assert "Prepaid rent held by landlord: left uncompared by a manager for 1 lease" in text
    assert all(topic in text for topic in REQUIRED)


def test_text_stays_text_in_every_cell(acquisition, manager):
    for number, text in enumerate(HOSTILE):
        certificate_for(lease_in(acquisition, str(100 + number), text), {"base-rent": "4000.00"})
    book = workbook_in(exported(acquisition, manager, "xlsx"))
    assert [row["Tenant"].rstrip() for row in sheet_rows(book["Exceptions"])] == HOSTILE
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    rows = csv_rows(exported(acquisition, manager, "csv"))
    assert [row["Tenant"] for row in rows] == [*(f"'{text}" for text in HOSTILE[:6]), *HOSTILE[6:]]
    assert {row["Amount at issue"] for row in rows} == {"-1000.00"}


def test_the_figures_of_a_quoted_table_row_stay_apart_in_the_workbook(acquisition, manager):
    certificate_for(lease_in(acquisition), remarks={"base-rent": ("2028\t$48,000.00\t$4,000.00", "4000", "records")})
    assert sheet_rows(workbook_in(exported(acquisition, manager, "xlsx"))["Exceptions"])[0]["Quote"] == (
        "2028 $48,000.00 $4,000.00"
    )


def test_notes_too_long_for_a_cell_are_cut_and_say_so(acquisition, manager):
    certificate = certificate_for(lease_in(acquisition), {"base-rent": "4000.00", "lease-expiration": "2031-01-01"})
    for _ in range(4):
        add_note(certificate, "base-rent", manager, "long \x07words " * 800)
    row = sheet_rows(workbook_in(exported(acquisition, manager, "xlsx"))["Exceptions"])[0]
    assert row["Notes"].endswith("[cut: too long for a cell]")
    assert pdf_text(exported(acquisition, manager, "pdf")).count("words") >= 3200


def test_the_memo_prints_names_in_any_script_and_takes_no_text_for_markup(acquisition, manager):
    names = ["北京烤鸭店", "さくら寿司", "서울식당", "Пекарня", "Phở Việt", "ኢትዮጵያ", '#read("x") *bold* $x$ <a>']
    shaped = ["مطعم بيروت", "מאפיית שלום", "श्री कृष्ण किराना", "ร้านอาหารไทย"]
    for name in (*names, *shaped):
        certificate_for(lease_in(acquisition, tenant=name), {"base-rent": "4000.00"})
    memo = exported(acquisition, manager, "pdf")
    assert [name for name in names if name not in pdf_text(memo)] == []
    pages = pypdf.PdfReader(io.BytesIO(memo)).pages
    fonts = " ".join(font["/BaseFont"] for page in pages for font in page["/Resources"]["/Font"].values())
    assert [
        script for script in ("CJK", "Ethiopic", "Arabic", "Hebrew", "Devanagari", "Thai") if script not in fonts
    ] == []


def test_a_letter_that_no_font_has_is_printed_as_its_number_and_not_as_a_box(acquisition, manager, monkeypatch):
    for name in ("北京 Duck", "Пекарня", "مطعم بيروت", "Phở Việt"):
        certificate_for(lease_in(acquisition, tenant=name), {"base-rent": "4000.00"})
    assert "Unicode number" not in pdf_text(exported(acquisition, manager, "pdf"))
    folder = str(distribution("manimgx_fonts").locate_file("manimgx_fonts"))
    without_cjk = typst.Fonts(include_system_fonts=False, font_paths=[folder])
    for module in ("fonts", "pdf"):
        monkeypatch.setattr(f"review.reports.{module}.fonts", lambda: without_cjk)
    text = pdf_text(exported(acquisition, manager, "pdf"))
    assert set(re.findall(r"U\+(\w+)", text)) == {"5317", "4EAC"}
    assert "Пекарня" in text and "Unicode number" in text


def test_names_written_from_the_right_keep_their_own_suite_numbers(acquisition, manager):
    for suite, name in (("103", "مطعم بيروت"), ("104", "מאפיית שלום"), ("105", "Oak LLC")):
        lease_in(acquisition, suite, name)
    lines = []
    memo = pypdfium2.PdfDocument(exported(acquisition, manager, "pdf"))
    for text in (page.get_textpage() for page in memo):
        from_left = sorted(
            (*text.get_charbox(n)[:2], chr(FPDFText_GetUnicode(text, n))) for n in range(text.count_chars())
        )
        heights = [bottom for _, bottom, letter in from_left if letter == "ש"]
        lines += ["".join(letter for _, bottom, letter in from_left if abs(bottom - at) < 5) for at in heights]
    memo.close()
    assert any(re.search("ط.*103.*ש.*104.*Oak.*105", line) for line in lines), lines


def test_a_property_with_nothing_returned_is_not_shown_as_having_nothing_at_issue(acquisition, manager):
    certificate_for(lease_in(acquisition, building="Alder Court"))
    lease_in(acquisition, building="Birch Hall")
    rows = [row[:3] for row in workbook_in(exported(acquisition, manager, "xlsx"))["Summary"].values]
    assert {("Alder Court", 0, 0), ("Birch Hall", "nothing returned", "nothing returned")} <= set(rows)


def test_a_long_memo_is_set_in_parts_and_loses_no_row_or_page_number(deal, monkeypatch):
    monkeypatch.setattr(pdf, "ROWS_A_PART", 6)
    report, stream = Reporter(deal.acquisition).report(), io.BytesIO()
    pdf.write_pdf(report, stream)
    text, pages = pdf_text(stream.getvalue()), len(pypdf.PdfReader(stream).pages)
    assert pages > 5
    assert all(text.count(f"statement. Page {number} ") == 1 for number in range(1, pages))
    assert text.count(". Read by ") == len(report.rows)
    assert text.count(CLOSING_STATEMENT) == 1
    memo = pypdf.PdfReader(stream, strict=True)
    marked = {mark.title: memo.get_destination_page_number(mark) for mark in memo.outline if not isinstance(mark, list)}
    assert all(title in memo.pages[marked[title]].extract_text() for title in ("The leases", "Closing statement"))


def test_every_page_of_the_memo_names_the_deal_and_the_tenant_of_a_row_that_runs_on(acquisition, manager):
    boxes = {"base-rent": "4000.00", "security-deposit": "1.00", "prepaid-rent": "2.00"}
    certificate = certificate_for(lease_in(acquisition, "100", "Oak LLC"), boxes)
    for key in boxes:
        add_note(certificate, key, manager, "Ask.\n" * 30)
    pages = [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(exported(acquisition, manager, "pdf"))).pages]
    with_rows = [page for page in pages if "Ask." in page]
    assert len(with_rows) > 1
    assert all("100 · Oak LLC" in page for page in with_rows)
    assert all(acquisition.name in page and "team copy" in page for page in pages)


def test_a_printed_sheet_names_the_deal_and_takes_no_ampersand_for_a_code(deal):
    report, stream = Reporter(deal.acquisition).report(), io.BytesIO()
    write_workbook(replace(report, title="B&G &[Picture] " + "&" * 200), stream)
    assert b"&amp;L&amp;8 B&amp;&amp;&amp;8G " in members_of(stream.getvalue())["xl/worksheets/sheet2.xml"]
