"""What the memo says, as blocks for memo.typ to set."""

import heapq
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from certificates.rows import CertificateFacts, Row, Sides
from certificates.rulebook.records import Finding, Verdict
from reading.catalogue import Total
from review.listing.disclosures import SUMS_ARE_THE_TENANTS
from review.reports import differences, stated_sums, summary, wording
from review.reports.blocks import Block, section, table_blocks, terms
from review.reports.cells import Column, Table, in_words
from review.reports.exception_table import (
    amount_cell,
    certified_cell,
    exception_table,
    file_cell,
    file_source,
    full_reason,
    quote_parts,
    read_by,
    row_file_cell,
    team_notes,
    verdict_cell,
)
from review.reports.lease_cells import lease_in_words
from review.reports.quality import UNREAD, caveats, names_in_words
from review.reports.records import QualityLine, Report
from review.reports.tables import changes_table, coverage_table, shown_titles, tracker_table

MOST_NAMES = 30
MOST_ASSERTIONS = 12
# The row's confidence says as much, and the workbook keeps these.
_ODDS = re.compile(r" The reader is (?:unsure of the remark: .*?%\)|\d+% sure of the remark)\.")


def memo_opening(report: Report) -> list[Block]:
    """Above the first page's figures."""
    brief = f"{summary.in_brief(report)} {caveats(report.quality)}"
    return [{"type": "title", "line": f"{summary.byline(report)}\n{brief}"}]


def memo_blocks(report: Report) -> Iterator[Block]:
    """All that follows the first page."""
    yield from _assertions(report)
    yield from _in_figures(report)
    yield from _coverage(report)
    if report.changes:
        yield section("What changed", summary.since(report, report.changes))
        yield from table_blocks(
            changes_table(report.changes).only(*report.naming_columns, "Change", "Item", "Before", "Now")
        )
    yield from _exceptions(report)
    yield from _against_the_leases(report)
    yield from _tracker(report)
    yield section("Run quality", "What this list could not see, and what it assumed.")
    yield terms([*summary.facts(report), *((line.heading, _names(line)) for line in report.quality)])
    yield {"type": "closing", "text": wording.CLOSING_STATEMENT}


def _in_figures(report: Report) -> Iterator[Block]:
    if report.disclosures.topics:
        yield section("Every topic disclosed", SUMS_ARE_THE_TENANTS)
        yield from table_blocks(stated_sums.stated_sums_table(report, with_names=True))
    yield section("Returns")
    yield from table_blocks(summary.returns_table(report))
    yield section("Amounts at issue", wording.TOTALS_APART)
    for total in Total:
        yield from table_blocks(summary.total_table(report, total), total_name=summary.BOTH)
    if "Property" in report.naming_columns:
        yield from table_blocks(summary.property_totals_table(report))


def _assertions(report: Report) -> Iterator[Block]:
    """A committee asks first what tenants claim. Major tenants lead: amounts would rank rent against balances."""
    if not (number := sum(map(_is_asserted, report.rows))):
        return
    asserted = filter(_is_asserted, report.rows)
    shown = heapq.nsmallest(MOST_ASSERTIONS, asserted, key=lambda row: not row.certificate.place.is_major)
    part = f"The first {len(shown)} of {number:,}. " if len(shown) < number else ""
    order = "Major tenants come first. " if shown[0].certificate.place.is_major else ""
    yield section("What tenants assert", f"{part}{order}Each is quoted in the exception list.")
    titles = ("Item", "File value", "Certified value", "Amount at issue")
    table = exception_table(report).only(*report.naming_columns, *titles)
    item = Column[Row]("Item", 40, lambda row: row.label + " (in doubt)" * row.is_in_doubt)
    columns = [item if each.title == item.title else each for each in table.columns]
    widths = {"Tenant": 36, "File value": 19, "Certified value": 19, "Amount at issue": 18}
    yield from table_blocks(_widened(replace(table, columns=columns, records=shown), **widths))


def _is_asserted(row: Row) -> bool:
    return row.finding is not None and row.finding.verdict is Verdict.TENANT_ASSERTED


def _coverage(report: Report) -> Iterator[Block]:
    if not report.coverage:
        return
    yield section("Delivery coverage", wording.COVERAGE_IS_A_COUNT)
    titles = ["Level", "Tenants' certificates", "Seller's, within the cap", "Share", "Short by", "Major tenants"]
    if any(tally.percent != tally.own_percent for counts in report.coverage for tally in counts.tallies):
        titles.append("Share with analysts' readings")
    for counts in report.coverage:
        whole = summary.whole_of(counts) if report.with_notes else ""
        yield {"type": "subheading", "text": f"{counts.scope}. {counts.terms}", "note": whole}
        table = coverage_table(replace(report, coverage=[counts])).only(*shown_titles(report, *titles))
        yield from table_blocks(_widened(table, Level=44))


def _exceptions(report: Report) -> Iterator[Block]:
    yield section("The exception list", "" if report.rows else "No certificate has an exception or a row to read.")
    if report.rows:
        yield terms(list(wording.VERDICTS)) | {"type": "legend"}
    for building, in_building in groupby(report.rows, _grouping):
        yield {"type": "subheading", "text": building, "note": ""}
        for certificate, rows in groupby(in_building, lambda row: row.certificate):
            place = certificate.place
            name = " · ".join(filter(None, [place.suite, place.tenant]))
            yield {"type": "certificate", "name": name, "about": _about(certificate), "rows": [*map(_row, rows)]}


def _grouping(row: Row) -> str:
    place = row.certificate.place
    return place.building if place.lease_id else "Matched to no lease"


def _about(certificate: CertificateFacts) -> str:
    parts = [
        "Major tenant" if certificate.place.is_major else "",
        "" if certificate.is_plain_return else certificate.label,
        f"Dated {certificate.date_in_words}" if certificate.dated else "Undated",
        certificate.document + (", read by OCR" if certificate.by_ocr else ""),
        "" if certificate.in_totals else "Not counted in the totals",
    ]
    return " · ".join(filter(None, parts))


def _row(row: Row) -> Block:
    finding = row.finding
    return {
        "item": row.label,
        "values": _values(finding) if finding else [in_words(row_file_cell(row)), "", ""],
        "verdict": verdict_cell(finding) if finding and row.is_exception else "to read",
        "term": _term(row, finding) if finding else "",
        "quote": [(re.sub(r"\s+", " ", text), struck) for text, struck in quote_parts(row)],
        "page": _pages(row),
        "reason": " ".join(_grounds(row)),
        "additions": list(_additions(row)),
    }


def _term(row: Row, finding: Finding) -> str:
    term = finding.term if row.is_exception else verdict_cell(finding)
    return ", ".join(filter(None, [term, "in doubt" * row.is_in_doubt]))


def _pages(row: Row) -> str:
    if not row.pins:
        return ""
    first, last = row.pins[0].page, row.pins[-1].page
    return f"page {first}" if first == last else f"pages {first} to {last}"


def _values(finding: Finding) -> list[str]:
    return [in_words(cell(finding)) for cell in (file_cell, certified_cell, amount_cell)]


def _grounds(row: Row) -> Iterator[str]:
    yield _ODDS.sub("", full_reason(row))
    if row.struck_words:
        yield "Words with a line through them are struck out on the certificate."
    if finding := row.finding:
        if finding.file:
            yield f"File: {file_source(finding)}; as of {in_words(finding.file.as_of) or 'an unknown date'}."
        yield f"Confidence {finding.confidence}{'; needs reading' if finding.needs_reading else ''}."
    if row.read_by or row.is_unread:
        yield f"Read by {read_by(row)}."


def _additions(row: Row) -> Iterator[tuple[str, str]]:
    team = row.team
    if row.amount:
        yield "Sum that the tenant states", row.amount.display
    if row.lease:
        yield "In the lease", lease_in_words(row.lease)
    if row.comment:
        yield f"Comment by {row.comment_by}", row.comment
    if own := row.own:
        _, certified, amount = _values(own)
        reading = f"{verdict_cell(own)}: {certified}, {own.basis}; amount {amount}."
        yield f"Reading by {row.own_by}", f"{reading} {team.reading_reason}"
    yield from (("Note", note) for note in team_notes(row))
    if team.waiting_on or team.follow_up_on:
        parts = [team.waiting_on and f"waiting on {team.waiting_on}", in_words(team.follow_up_on)]
        parts += [f"set on {team.follow_up_made_on}"] if team.follow_up_made_on else []
        yield "Follow-up", ", ".join(filter(None, parts))


def _against_the_leases(report: Report) -> Iterator[Block]:
    if not report.has_lease_papers:
        return
    yield section(differences.TITLE, differences.ABOUT + ("" if report.differences else " There is none."))
    table = differences.differences_table(report)
    figures = table.only(*report.naming_columns, "Item", "File value", "Certified value")
    in_the_lease: Column[Sides] = Column("In the lease", 62, lambda each: lease_in_words(each.lease))
    yield from table_blocks(replace(figures, columns=[*figures.columns, in_the_lease]))


def _tracker(report: Report) -> Iterator[Block]:
    yield section("The leases")
    outcomes = ["Disposition", *(["With analysts' readings"] if report.own_totals else [])]
    titles = ("Suite", "Tenant", "Standing", *outcomes, "Area, sq ft", "Monthly rent in file", "Signed")
    table = tracker_table(report).only(*shown_titles(report, *titles))
    for building, leases in groupby(report.leases, lambda lease: lease.place.building):
        yield {"type": "subheading", "text": building, "note": ""}
        yield from table_blocks(_widened(replace(table, records=list(leases)), Tenant=38, Signed=16, Standing=15))


def _names(line: QualityLine) -> str:
    if line.topic == UNREAD:
        return names_in_words(line, 4, 'in the list by the words "Read by nobody yet"')
    return names_in_words(line, MOST_NAMES)


def _widened(table: Table[Any], **widths: int) -> Table[Any]:
    columns: list[Column[Any]] = [replace(each, width=widths.get(each.title, each.width)) for each in table.columns]
    return replace(table, columns=columns)
