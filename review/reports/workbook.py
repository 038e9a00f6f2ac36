"""XLSX: summary, exceptions, tracker, coverage, run quality, any changes, and any lease papers' side."""

from typing import IO

from reading.catalogue import Total
from review.listing.disclosures import SUMS_ARE_THE_TENANTS
from review.reports import differences, stated_sums, summary, wording
from review.reports.audit import audit
from review.reports.cells import Column, Table
from review.reports.exception_table import exception_table
from review.reports.quality import names_in_words
from review.reports.records import Report
from review.reports.sheets import Book, Sheet, list_sheet
from review.reports.tables import changes_table, coverage_table, shown_titles, tracker_table
from review.reports.wording import counted

NAMES_IN_SUMMARY = 4
# What a landscape page holds and stays legible. The memo prints everything.
PRINTED = ("Item", "Listed as", "File value", "Certified value", "Verdict", "Amount at issue")
PRINTED_OF_THE_WORDS = ("Stated sum", "Quote", "Page")
PRINTED_OF_TRACKER = ("Standing", "Disposition", "Exceptions", "To read", "Area, sq ft", "Due", "Returned", "Signed")
PRINTED_BESIDE_LEASES = 8  # of the columns after those that name the lease
PRINTED_OF_ANALYSTS = ("Analyst's verdict", "Analyst's amount")


def write_workbook(report: Report, stream: IO[bytes]) -> None:
    audit(report)
    book = Book(stream, summary.running_title(report))
    book.workbook.set_properties({"title": "Estoppel exception list", "created": report.made_at.replace(tzinfo=None)})
    _summary(Sheet(book, "Summary", [36, 15, 15, 15, 15, 20, 15, 21]), report)
    naming = report.naming_columns
    printed = (*naming, *PRINTED, *PRINTED_OF_THE_WORDS, *(PRINTED_OF_ANALYSTS if report.own_totals else ()))
    exceptions = list_sheet(book, exception_table(report).led_by(*printed), kept_in_view=len(naming))
    exceptions.page.print_area(0, 0, len(report.rows), len(printed) - 1)
    printed = (*naming, *shown_titles(report, *PRINTED_OF_TRACKER))
    tracker = list_sheet(book, tracker_table(report).led_by(*printed), kept_in_view=len(naming))
    tracker.page.print_area(0, 0, len(report.leases), len(printed) - 1)
    coverage = list_sheet(book, coverage_table(report))
    coverage.row += 1
    no_terms = wording.NO_TERMS if report.with_notes else wording.NO_TERMS_OF_THE_AGREEMENT
    coverage.paragraph(wording.COVERAGE_IS_A_COUNT if report.coverage else no_terms)
    list_sheet(book, _quality_table(report))
    if report.changes:
        list_sheet(book, changes_table(report.changes).led_by(*naming), kept_in_view=len(naming))
    if report.has_lease_papers:
        _lease_papers(book, report)
    book.workbook.close()


def _lease_papers(book: Book, report: Report) -> None:
    naming = report.naming_columns
    for table in (differences.differences_table(report).led_by(*naming), differences.three_ways_table(report)):
        sheet = list_sheet(book, table, kept_in_view=len(naming))
        sheet.page.print_area(0, 0, len(table.records), len(naming) + PRINTED_BESIDE_LEASES - 1)


def _summary(sheet: Sheet, report: Report) -> None:
    sheet.page.set_portrait()
    sheet.line(f"Estoppel exception list: {report.title}", "title")
    for label, text in summary.facts(report):
        sheet.paragraph(text, label)
    _heading(sheet, "In brief")
    sheet.paragraph(summary.in_brief(report))
    if report.changes:
        sheet.paragraph(summary.since(report, report.changes))
    _heading(sheet, "Returns")
    sheet.table(summary.returns_table(report))
    _heading(sheet, "Amounts at issue")
    for total in Total:
        table = summary.total_table(report, total)
        sheet.table(table, total_name=summary.BOTH)
        sheet.row += 1
    if "Property" in report.naming_columns:
        sheet.table(summary.property_totals_table(report))
        sheet.row += 1
    sheet.paragraph(wording.TOTALS_APART)
    if report.disclosures.topics:
        _heading(sheet, stated_sums.TITLE)
        sheet.table(stated_sums.stated_sums_table(report))
        sheet.row += 1
        sheet.paragraph(SUMS_ARE_THE_TENANTS)
    if report.has_lease_papers:
        _heading(sheet, differences.TITLE)
        sheet.paragraph(differences.ABOUT, counted(len(report.differences), "difference"))
    _heading(sheet, "Run quality")
    for line in report.quality:
        sheet.paragraph(names_in_words(line, NAMES_IN_SUMMARY, "on the Run quality sheet"), line.heading)
    _heading(sheet, "Closing statement")
    sheet.paragraph(wording.CLOSING_STATEMENT)


def _heading(sheet: Sheet, text: str) -> None:
    sheet.row += 1
    sheet.line(text, "heading")


def _quality_table(report: Report) -> Table[tuple[str, str]]:
    columns: list[Column[tuple[str, str]]] = [
        Column("Topic", 34, lambda pair: pair[0]),
        Column("Which", 120, lambda pair: pair[1]),
    ]
    named = [(line.topic, name) for line in report.quality for name in line.names or ["none"]]
    return Table("Run quality", columns, named)
