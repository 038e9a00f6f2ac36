"""The exception list's columns. Their titles are public: add to them, and never rename one."""

from collections.abc import Callable
from typing import TypeVar

from abstracts.lease_file import FileValue
from certificates.rows import Row, TeamNote
from certificates.rulebook.records import Finding
from reading.catalogue import Total
from reading.quotes import parts_of
from reading.values import Kind
from review.reports.cells import UNKNOWN, Cell, Column, Money, Struck, Table, in_words, value_cell
from review.reports.lease_cells import lease_columns
from review.reports.records import Report

T = TypeVar("T")
TOTAL_NAMES = {Total.MONTHLY_RENT: "monthly rent", Total.BALANCES: "balances"}
NOT_COUNTED = "not counted"
NO_VERDICT = "no verdict"


def file_cell(finding: Finding) -> Cell:
    if finding.file:
        return value_cell(finding.file.value)
    return UNKNOWN if finding.compared else "not compared"


def certified_cell(finding: Finding) -> Cell:
    if finding.certified:
        return value_cell(finding.certified)
    return UNKNOWN if finding.verdict is None and finding.needs_reading else "nothing certified"


def verdict_cell(finding: Finding) -> str:
    return finding.verdict.value if finding.verdict else NO_VERDICT


def amount_cell(finding: Finding) -> Cell:
    """Never $0.00 for an amount that is unknown or is not money."""
    if finding.has_amount:
        return Money(finding.amount_at_issue or 0, signed=True)
    return UNKNOWN if finding.kind is Kind.MONEY else "not money"


def amount_in_words(finding: Finding) -> str:
    return in_words(amount_cell(finding))


def file_source(finding: Finding) -> str:
    return source_in_words(finding.file) if finding.file else ""


def source_in_words(file: FileValue) -> str:
    others = [f"Not compared: {other.value.display} in {other.source}" for other in file.others]
    return ". ".join(filter(None, [file.source, file.working, *others]))


def full_reason(row: Row) -> str:
    parts = [row.reason]
    if finding := row.finding:
        parts += [f"Working: {finding.working}."] if finding.working else []
        parts += [f'Qualified: "{finding.qualifier}".'] if finding.qualifier else []
    return " ".join(parts)


def counts_toward(row: Row) -> str:
    if row.finding is None or row.finding.total is None:
        return ""
    return TOTAL_NAMES[row.finding.total] if row.certificate.in_totals else NOT_COUNTED


def quote_parts(row: Row) -> list[tuple[str, bool]]:
    """In runs that are or are not struck out."""
    parts = [part for pin, strikes in row.quoted for part in ((" ", False), *parts_of(pin, strikes))]
    return [part for part in parts[1:] if part[0]]


def _quote(row: Row) -> Cell:
    return Struck(tuple(quote_parts(row))) if row.struck_words else row.quote or None


def struck_out(row: Row) -> str:
    return " … ".join(row.struck_words)


def row_file_cell(row: Row) -> Cell:
    if row.finding:
        return file_cell(row.finding)
    return value_cell(row.filed) if row.filed else None


def read_by(row: Row) -> str:
    return ", ".join(row.read_by) or ("nobody yet" if row.is_unread else "nothing to read")


def team_notes(row: Row) -> list[str]:
    return [*map(signed, row.team.notes), *(f"On the certificate: {signed(n)}" for n in row.team.on_certificate)]


def signed(note: TeamNote) -> str:
    made_on = f", on {note.made_on}" if note.made_on else ""
    return f"{note.text} ({note.author}, {in_words(note.written_on)}{made_on})"


def _needs_reading(row: Row) -> Cell:
    return "yes" if row.needs_reading else "no"


def _as_of(finding: Finding) -> Cell:
    return (finding.file.as_of or UNKNOWN) if finding.file else None


def _machine(cell: Callable[[Finding], Cell]) -> Callable[[Row], Cell]:
    return lambda row: cell(row.finding) if row.finding else None


def _analyst(cell: Callable[[Finding], Cell]) -> Callable[[Row], Cell]:
    return lambda row: cell(row.own) if row.own else None


_FINDING: list[Column[Row]] = [
    Column("Suite", 10, lambda row: row.certificate.place.suite),
    Column("Tenant", 26, lambda row: row.certificate.place.tenant),
    Column("Item", 24, lambda row: row.label),
    Column("Listed as", 12, lambda row: row.kind),
    Column("File value", 14, row_file_cell, is_figure=True),
    Column("Certified value", 16, _machine(certified_cell), is_figure=True),
    Column("Verdict", 21, _machine(verdict_cell)),
    Column("Amount at issue", 14, _machine(amount_cell), is_figure=True),
    Column("Counts toward", 14, counts_toward),
    Column("Quote", 52, _quote),
    Column("Page", 8, lambda row: row.citation.page if row.citation else None, is_figure=True),
    Column("Struck out", 30, struck_out),
    Column("Term", 19, _machine(lambda finding: finding.term)),
    Column("File source", 28, _machine(file_source)),
    Column("File as of", 13, _machine(_as_of), is_figure=True),
    Column("Needs reading", 12, _needs_reading),
    Column("Confidence", 15, _machine(lambda finding: finding.confidence.value)),
    Column("Reason", 56, full_reason),
    Column("Read by", 16, read_by),
    Column("Analyst", 16, lambda row: row.own_by or row.added_by),
    Column("Analyst's certified value", 16, _analyst(certified_cell), is_figure=True),
    Column("Analyst's basis", 13, _analyst(lambda finding: finding.basis.value)),
    Column("Analyst's verdict", 21, _analyst(verdict_cell)),
    Column("Analyst's amount", 14, _analyst(amount_cell), is_figure=True),
]
_TEAM: list[Column[Row]] = [
    Column("Analyst's reason", 36, lambda row: row.team.reading_reason),
    Column("Notes", 48, lambda row: "\n".join(team_notes(row))),
    Column("Waiting on", 11, lambda row: row.team.waiting_on),
    Column("Follow up on", 13, lambda row: row.team.follow_up_on, is_figure=True),
]
_PROVENANCE: list[Column[Row]] = [
    Column("Property", 20, lambda row: row.certificate.place.building),
    Column("Document", 24, lambda row: row.certificate.document),
    Column("Standing", 13, lambda row: row.certificate.label),
    Column("Dated", 13, lambda row: row.certificate.dated or UNKNOWN, is_figure=True),
    Column("Item number", 11, _machine(lambda finding: finding.number), is_figure=True),
    Column("Item key", 18, lambda row: row.key),
    Column("Remark basis", 12, _machine(lambda finding: finding.basis.value)),
    Column("Certificate id", 40, lambda row: row.certificate.id),
]


def _disclosure_columns(report: Report) -> list[Column[Row]]:
    def is_counted(row: Row) -> Cell:
        return None if row.amount is None else "yes" if report.disclosures.counts(row) else "no"

    return [
        Column("Topic", 18, lambda row: row.topic.key if row.topic else None),
        Column("Stated sum", 14, lambda row: value_cell(row.amount) if row.amount else None, is_figure=True),
        Column("Stated sum counted", 12, is_counted),
        Column("Last page", 8, lambda row: row.pins[-1].page if row.pins else None, is_figure=True),
    ]


def exception_table(report: Report) -> Table[Row]:
    columns = [*_FINDING, *(_TEAM if report.with_notes else ()), *_PROVENANCE, *_disclosure_columns(report)]
    columns.append(Column("Not repeated", 12, lambda row: "yes" if row.not_repeated else None))
    columns.append(Column("Comment", 40, lambda row: row.comment))
    columns += since_columns(report, lambda row: row.identity)
    columns += lease_columns(lambda row: row.lease)
    columns.append(Column("Lease id", 40, lambda row: row.certificate.place.lease_id))
    return Table("Exceptions", columns, report.rows)


def since_columns(report: Report, identity_of: Callable[[T], str]) -> list[Column[T]]:
    """One, where changes were asked for."""
    if not report.changes:
        return []
    changed = {change.identity: change.what.lower() for change in report.changes.rows}
    return [Column("Since the earlier export", 14, lambda each: changed.get(identity_of(each), "unchanged"))]
