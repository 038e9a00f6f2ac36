"""XLSX: each lease's terms, rent, rights and papers as they were read, with the clause behind every one."""

from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from abstracts.folding.records import TERM_LABELS, Citation, LeaseAbstract, Link, Step
from abstracts.lease_sides import InLease
from certificates.rows import TeamNote
from reading.topics import shipped_topics
from review.reports import summary
from review.reports.audit import UnsoundReport
from review.reports.cells import Column, Table
from review.reports.exception_table import signed
from review.reports.lease_cells import LEASE_VALUE, clause_of, lease_columns, place_of
from review.reports.records import Abstracted, Report
from review.reports.sheets import Book, Sheet, list_sheet
from review.reports.wording import counted

ABOUT = (
    "These terms were read from the lease papers by software, which can be wrong. Before relying on one, a person "
    "must verify it against its clause. What the papers do not fix is left empty, with the reason. A right that is "
    "not listed was not found, and may be there. A note is the team's own, and changes no value."
)


class _Line(NamedTuple):
    lease: Abstracted
    label: str
    said: InLease
    notes: tuple[TeamNote, ...] = ()
    step: Step | None = None


def write_abstract(report: Report, stream: IO[bytes]) -> None:
    if not report.with_notes:
        raise UnsoundReport("The lease abstract has every lease's rents and rights, so it is made only as a team copy.")
    if not report.abstracts:
        raise UnsoundReport("The file has no lease papers, so there is no abstract.")
    book = Book(stream, summary.running_title(report))
    book.workbook.set_properties({"title": "Lease abstract", "created": report.made_at.replace(tzinfo=None)})
    naming = report.naming_columns
    for table in (_terms(report), _rent(report), _rights(report), _papers(report), _citations(report)):
        list_sheet(book, table.led_by(*naming), kept_in_view=len(naming))
    _about(Sheet(book, "About", [36, 50, 50]), report)
    book.workbook.close()


def _about(sheet: Sheet, report: Report) -> None:
    sheet.line(f"Lease abstract: {report.title}", "title")
    for label, text in summary.facts(report):
        sheet.paragraph(text, label)
    sheet.paragraph(f"{len(report.abstracts):,} of {counted(len(report.leases), 'lease')}", "With lease papers")
    sheet.paragraph(ABOUT, "Closing statement")
    for lease in report.abstracts:
        for notice in lease.abstract.notices:
            sheet.paragraph(notice, str(lease.place))


def _terms(report: Report) -> Table[_Line]:
    lines = [
        _Line(lease, label, InLease(lease.abstract.terms[key]), lease.notes.get(key, ()))
        for lease in report.abstracts
        for key, label in TERM_LABELS.items()
        if key in lease.abstract.terms
    ]
    return _table("Terms", "Term", lines, [_AS_OF, _NOTES])


def _rent(report: Report) -> Table[_Line]:
    lines = [
        _Line(lease, step.period, InLease(step.rent), step=step)
        for lease in report.abstracts
        for step in lease.abstract.schedule
    ]
    days: list[Column[_Line]] = [
        Column("From", 13, lambda line: line.step.starts if line.step else None, is_figure=True),
        Column("To", 13, lambda line: line.step.ends if line.step else None, is_figure=True),
    ]
    return _table("Monthly rent", "Period", lines, days).led_by("Period", "From", "To", LEASE_VALUE)


def _rights(report: Report) -> Table[_Line]:
    labels = {topic.key: topic.label for topic in shipped_topics()}
    lines = [
        _Line(lease, labels.get(right.topic, right.topic), InLease(None, (right,)), lease.notes.get(right.topic, ()))
        for lease in report.abstracts
        for right in lease.abstract.rights
    ]
    return _table("Rights", "Right", lines, [_AS_OF, _NOTES])


def _papers(report: Report) -> Table[tuple[Abstracted, Link]]:
    columns: list[Column[tuple[Abstracted, Link]]] = [
        *_NAMING,
        Column("Paper", 30, lambda pair: pair[1].name),
        Column("Kind", 20, lambda pair: pair[1].kind.label),
        Column("Dated", 13, lambda pair: pair[1].dated or "undated", is_figure=True),
        Column("In hand", 9, lambda pair: "yes" if pair[1].is_in_hand else "no"),
        Column("Changes nothing because", 36, lambda pair: pair[1].set_aside),
        Column("Lease clause", 56, lambda pair: clause_of(pair[1].citation)),
        Column("Lease source", 28, lambda pair: place_of(pair[1].citation)),
        _PROPERTY,
    ]
    return Table("Papers", columns, [(lease, link) for lease in report.abstracts for link in lease.abstract.chain])


def _citations(report: Report) -> Table[tuple[Abstracted, str, Citation]]:
    columns: list[Column[tuple[Abstracted, str, Citation]]] = [
        *_NAMING,
        Column("Cited for", 26, lambda line: line[1]),
        Column("Quote", 60, lambda line: line[2].pin.quote),
        Column("Document", 28, lambda line: line[2].source),
        Column("Page", 8, lambda line: line[2].pin.page, is_figure=True),
        Column("Start", 8, lambda line: line[2].pin.start, is_figure=True),
        Column("End", 8, lambda line: line[2].pin.end, is_figure=True),
        Column("Page text's SHA-256", 36, lambda line: line[2].pin.sha256),
        Column("Document's SHA-256", 36, lambda line: line[2].document),
        _PROPERTY,
    ]
    lines = [(lease, *each) for lease in report.abstracts for each in _cited_for(lease.abstract)]
    return Table("Citations", columns, lines)


def _cited_for(abstract: LeaseAbstract) -> Iterator[tuple[str, Citation]]:
    labels = {topic.key: topic.label for topic in shipped_topics()}
    yield from (("Tenant and premises", each) for each in abstract.named_at)
    yield from ((TERM_LABELS[key], each) for key, term in abstract.terms.items() for each in term.citations)
    yield from ((f"Rent, {step.period}", each) for step in abstract.schedule for each in step.rent.citations)
    for right in abstract.rights:
        yield from ((labels.get(right.topic, right.topic), each) for each in InLease(None, (right,)).citations)
    yield from ((link.name, link.citation) for link in abstract.chain)


def _table(title: str, what: str, lines: list[_Line], more: list[Column[_Line]]) -> Table[_Line]:
    named: Column[_Line] = Column(what, 26, lambda line: line.label)
    return Table(title, [*_NAMING, named, *lease_columns(_said), *more, _PROPERTY], lines)


def _said(line: _Line) -> InLease:
    return line.said


# Each sheet's records open with their lease.
_NAMING: list[Column[Any]] = [
    Column("Suite", 10, lambda line: line[0].place.suite),
    Column("Tenant", 26, lambda line: line[0].place.tenant),
]
_PROPERTY: Column[Any] = Column("Property", 20, lambda line: line[0].place.building)
_AS_OF: Column[_Line] = Column("As of", 13, lambda line: line.lease.abstract.as_of, is_figure=True)
_NOTES: Column[_Line] = Column("Notes", 40, lambda line: "\n".join(map(signed, line.notes)))
