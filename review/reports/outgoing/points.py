"""A row of the list in an outsider's words: what the paper says, what the file has, and where."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from abstracts.lease_file import FileValue, in_currency
from abstracts.lease_sides import InLease
from certificates.rows import Row, Sides
from certificates.rows.passages import ON_A_DRAFT
from certificates.rulebook.file_notices import AMENDMENT_LEFT_OUT
from certificates.rulebook.records import Finding, Verdict
from reading.intake.pages import Pin
from reading.readers.records import Basis
from review.reports.cells import Cell, in_words, value_cell
from review.reports.exception_table import amount_cell, certified_cell
from review.reports.lease_cells import clause_of, lease_cell, place_of
from review.reports.outgoing.paragraphs import ChangedParagraph
from review.reports.outgoing.words import Ink, Words, is_removal, quote_of
from review.reports.records import Report

IN_DOUBT = "in doubt: check it against the page"


class Sort(Enum):
    """In the order that a tenant's points are printed."""

    DIFFERENCE = "Difference"
    POSSIBLE = "Possible difference"
    AGAINST_LEASE = "File against lease"
    OPEN = "Open item"
    DISCLOSURE = "Disclosure"
    CHANGE = "Change to the form"
    OTHER = "To read"


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    source: str = ""


@dataclass(frozen=True)
class Point:
    sort: Sort
    subject: str
    figures: tuple[Figure, ...] = ()
    statement: str = ""
    quote: tuple[Words, ...] = ()
    pages: str = ""
    clauses: tuple[tuple[str, str], ...] = ()  # of the lease papers: the words, and where they stand
    asides: tuple[str, ...] = ()
    comment: str = ""


def in_order(points: Sequence[Point]) -> list[Point]:
    return sorted(points, key=lambda point: list(Sort).index(point.sort))


def point_of(row: Row, paper: str) -> Point:
    """`paper` is what the document calls the paper that the row is on."""
    return Point(
        sort=_sort(row),
        subject=_subject(row),
        figures=tuple(_figures(row, paper)),
        statement=_of_a_finding(row, row.finding, paper) if row.finding else _of_a_passage(row, paper),
        quote=quote_of(row),
        pages=pages_in_words(row.pins),
        clauses=_clauses(row.lease),
        asides=tuple(_asides(row)),
        comment=row.comment,
    )


def point_of_sides(sides: Sides, finding: Finding | None, paper: str) -> Point:
    """Where the file is not what the lease says. A paper that agrees with the file then has no row."""
    stated = [_as_certified(finding, paper, finding.is_in_doubt)] if finding else []
    figures = (*stated, *([of_the_file(sides.file)] if sides.file else []), of_the_lease(sides.lease))
    return Point(Sort.AGAINST_LEASE, sides.label, figures, clauses=_clauses(sides.lease))


def differences_by_lease(report: Report) -> dict[str, list[Sides]]:
    by_lease = defaultdict(list)
    for sides in report.differences:
        by_lease[sides.place.lease_id].append(sides)
    return by_lease


def without_a_row(differences: Iterable[Sides], rows: Sequence[Row]) -> list[Sides]:
    """A row shows the lease's value beside the file's by itself."""
    shown = {(row.topic.figure if row.topic else row.key, row.lease.value) for row in rows if row.lease}
    return [each for each in differences if (each.key, each.lease.value) not in shown]


def point_of_paragraph(paragraph: ChangedParagraph) -> Point:
    what = "added" if paragraph.is_new else "left out" if paragraph.is_left_out else "changed"
    return Point(Sort.CHANGE, f"Paragraph {what}", quote=paragraph.words, pages=pages_in_words(paragraph.pins))


def pages_in_words(pins: Sequence[Pin]) -> str:
    pages = sorted({pin.page for pin in pins})
    return "–".join(map(str, dict.fromkeys([*pages[:1], *pages[-1:]])))


def of_the_file(file: FileValue) -> Figure:
    source = file.source + (f", as of {in_words(file.as_of)}" if file.as_of and not file.is_from_lease else "")
    value = in_currency(in_words(value_cell(file.value)), file.currency)
    return Figure("Lease" if file.is_from_lease else "File", value, source)


def of_the_lease(lease: InLease) -> Figure:
    value = in_currency(in_words(lease_cell(lease)), lease.term.currency if lease.term else "")
    notes = ["in doubt: check the clause" * lease.is_unsure, lease.term.working if lease.term else lease.reason]
    source = "; ".join(note.removesuffix(".") for note in notes if note)
    return Figure("Lease" if lease.term else "Right in the lease", value, source)


def _clauses(lease: InLease | None) -> tuple[tuple[str, str], ...]:
    return tuple((clause_of(each), place_of(each)) for each in lease.citations) if lease else ()


def value_in_words(finding: Finding, cell: Cell) -> str:
    return in_currency(in_words(cell), finding.file.currency if finding.file else "")


def _subject(row: Row) -> str:
    if row.code == AMENDMENT_LEFT_OUT:
        return "Amendment left out"
    return "Words removed" if is_removal(row) and not row.topic else row.label


def _sort(row: Row) -> Sort:
    findings = [finding for finding in (row.finding, row.own) if finding and finding.is_exception]
    if any(finding.verdict in (Verdict.TENANT_ASSERTED, Verdict.CLERICAL) for finding in findings):
        return Sort.POSSIBLE if row.is_in_doubt else Sort.DIFFERENCE
    if row.finding:
        return Sort.OPEN if findings else Sort.OTHER
    if is_removal(row):
        return Sort.CHANGE
    if row.filed or row.code in (AMENDMENT_LEFT_OUT, *ON_A_DRAFT):
        return Sort.DIFFERENCE
    return Sort.DISCLOSURE if row.topic else Sort.OTHER


def _figures(row: Row, paper: str) -> Iterator[Figure]:
    finding = row.finding
    has_both = bool(row.lease and finding and finding.file and not finding.file.is_from_lease)
    if finding:
        if finding.certified:
            yield _as_certified(finding, paper, row.is_in_doubt)
        if finding.file and not (finding.file.is_from_lease and row.lease):
            yield of_the_file(finding.file)
    if row.filed:
        yield Figure("File", in_words(value_cell(row.filed)))
    if row.lease:
        yield of_the_lease(row.lease)
    if finding and finding.amount_at_issue:
        yield Figure("Difference", value_in_words(finding, amount_cell(finding)), "from the file" * has_both)
    if own := row.own:
        difference = f"difference {value_in_words(own, amount_cell(own))}" if own.amount_at_issue else ""
        yield Figure(f"As {row.own_by} reads it", value_in_words(own, certified_cell(own)), difference)
    if row.amount:
        yield Figure("Sum stated", row.amount.display)


def _as_certified(finding: Finding, paper: str, is_doubted: bool) -> Figure:
    source = "; ".join(filter(None, [finding.working, IN_DOUBT * is_doubted]))
    return Figure(
        paper.capitalize() + ", as read" * is_doubted, value_in_words(finding, certified_cell(finding)), source
    )


def _of_a_finding(row: Row, finding: Finding, paper: str) -> str:
    asserts = f"The {paper} names a right or an event that bears on this." if finding.basis is Basis.ASSERTS else ""
    if finding.verdict is Verdict.AGREES and not row.own:
        return asserts or "The figure is the file's, but the words may say more."
    if finding.verdict not in (None, Verdict.NOT_CERTIFIED):
        return asserts
    # The rulebook gives the cause first, and then how the entry was read.
    cause = re.match(r"[^.]*\.(?: Not certified: [^.]*\.)?", finding.reason)
    return f"{_without_certifying(cause[0] if cause else finding.reason, paper)} {asserts}".strip()


def _without_certifying(cause: str, paper: str) -> str:
    said = {
        "not stated": f"The {paper} does not state this.",
        "blank": f"The {paper} leaves this blank.",
        "declined": f"The {paper} declines to state this.",
        "refers to the lease": f"The {paper} refers to the lease, and gives no figure.",
        "struck or removed": f"The {paper} strikes this out or removes it.",
    }
    return re.sub(r"Not certified: ([^.]*)\.", lambda found: said.get(found[1], found[0]), cause)


def _of_a_passage(row: Row, paper: str) -> str:
    if is_removal(row):
        return f"The {paper} {'strikes out' if row.citation else 'leaves out'} these words of the form."
    return row.message.replace("the certificate leaves out", f"the {paper} leaves out")


def _asides(row: Row) -> Iterator[str]:
    finding = row.finding
    if finding and finding.qualifier:
        yield f"Qualified: “{finding.qualifier}”."
    if finding and row.is_in_doubt and not finding.certified:
        yield f"This entry is {IN_DOUBT}."
    if row.not_repeated:
        yield f"{row.said_on}."
    if row.added_by:
        yield f"Added to the list by {row.added_by}."


def is_marked(points: Sequence[Point]) -> bool:
    return any(ink is not Ink.PLAIN for point in points for _, ink in point.quote)
