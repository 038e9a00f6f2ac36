"""The schedule for counsel: tenant by tenant, the dates, and each point with its quote and page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import IO

from certificates.rows import CertificateFacts, Row
from review.reports.audit import audit
from review.reports.cells import in_words
from review.reports.originals import Case, Original
from review.reports.outgoing import layout
from review.reports.outgoing.amendments import with_unlisted_amendments
from review.reports.outgoing.choice import check_choice, is_chosen, tenant_key
from review.reports.outgoing.naming import named, premises, short
from review.reports.outgoing.paragraphs import changed_paragraphs
from review.reports.outgoing.points import (
    Point,
    Sort,
    differences_by_lease,
    in_order,
    is_marked,
    point_of,
    point_of_paragraph,
    point_of_sides,
    without_a_row,
)
from review.reports.outgoing.word_file import Line, WordFile, line
from review.reports.outgoing.words import Ink, Words
from review.reports.quality import gaps_in_words
from review.reports.records import Report
from review.reports.wording import counted

TITLE = "Schedule of estoppel exceptions"
REVIEW_BY = "Review by"
UNTRACKED = "No dates of receipt were given, so it shows no review deadlines."


@dataclass(frozen=True)
class _Entry:
    certificate: CertificateFacts  # the one that counts, where any does
    rows: list[Row]
    on_the_list: int
    points: list[Point]


def write_schedule(report: Report, originals: Iterable[Original], stream: IO[bytes]) -> None:
    audit(report)
    entries = list(_entries(report, originals))
    rows = [row for entry in entries for row in entry.rows]
    document = layout.opened(TITLE, report)
    document.add(line(_extent(report, entries, rows), "Normal"))
    if entries:
        marks = layout.MARKS if any(is_marked(entry.points) for entry in entries) else ()
        document.add(Line([Words(f"{layout.THE_FILE} "), *marks], "Normal"))
    if len(entries) > 1:
        _add_index(document, report, entries)
    for number, entry in enumerate(entries, 1):
        document.add(layout.heading(number, entry.certificate.place, report), *_about(entry))
        if entry.points:
            layout.add_points(document, number, entry.points)
    if report.chosen is None:
        _add_the_rest(document, report, entries)
    unread = sum(row.is_unread for row in rows)
    not_read = f"No person has yet marked {unread:,} of these {counted(len(rows), 'row')} as read." if unread else ""
    untracked = UNTRACKED if any(entry.certificate.received_on is None for entry in entries) else ""
    layout.add_ending(document, report, rows, gaps_in_words(report.quality), not_read, untracked)
    document.save(stream)


def _entries(report: Report, originals: Iterable[Original]) -> Iterator[_Entry]:
    counting = [lease.certificate for lease in report.leases if lease.certificate and lease.is_heard_from]
    papers = [*counting, *(row.certificate for row in report.rows)]
    check_choice(report.chosen, papers, report.rows)
    leading: dict[str, CertificateFacts] = {}
    for paper in papers:
        leading.setdefault(tenant_key(paper), paper)
    listed: dict[str, list[Row]] = defaultdict(list)
    for row in report.rows:
        listed[tenant_key(row.certificate)].append(row)
    differences = differences_by_lease(report)
    ids = {paper.id for paper in leading.values()}
    cases = {case.facts.id: case for original in originals for case in original.cases if case.facts.id in ids}
    for key, certificate in leading.items():
        rows, case = [row for row in listed[key] if is_chosen(row, report.chosen)], cases.get(certificate.id)
        changed = changed_paragraphs(case.statements.redline) if case else ()
        own = [row for row in listed[key] if row.certificate.id == certificate.id]
        # A new paragraph of any weight is a disclosure. The others are joinders, exhibits and a notary's words.
        paragraphs = [each for each in changed if not (each.is_new or each.is_shown_by(own))]
        unlisted = without_a_row(differences[key], listed[key])
        if rows or ((paragraphs or unlisted) if report.chosen is None else key in report.chosen):
            points = [*(_point(row, certificate, case) for row in rows), *map(point_of_paragraph, paragraphs)]
            points += (point_of_sides(each, each.finding, "certificate") for each in unlisted)
            yield _Entry(certificate, rows, len(listed[key]), in_order(points))


def _point(row: Row, leading: CertificateFacts, case: Case | None) -> Point:
    paper = row.certificate
    point = point_of(row, "paper" if paper.standing.is_beside else "certificate")
    if paper.id == leading.id:
        return with_unlisted_amendments(point, row, case) if case else point
    dated = f", dated {paper.date_in_words}" if paper.dated else ""
    came_apart = paper.received_on != leading.received_on
    received = f", received {in_words(paper.received_on)}" if came_apart else ""
    return replace(point, asides=(f"{paper.label}{dated}{received}: {paper.document}.", *point.asides))


def _extent(report: Report, entries: Sequence[_Entry], rows: Sequence[Row]) -> str:
    listed = f"the exception list's {counted(len(report.rows), 'row')}"
    if not report.rows:
        held = "The exception list has no rows."
    elif len(rows) == len(report.rows):
        held = f"This schedule holds all of {listed}, for {counted(len(entries), 'tenant')}."
    else:
        held = f"This schedule holds {len(rows):,} of {listed}, for {counted(len(entries), 'tenant')}. "
        held += "The others were not chosen for it, and remain on the list."
    points = [point for entry in entries for point in entry.points]
    of_leases = sum(point.sort is Sort.AGAINST_LEASE for point in points)
    more = {"changed paragraph": len(points) - len(rows) - of_leases, "difference": of_leases}
    said = " and ".join(counted(number, noun) for noun, number in more.items() if number)
    return held + (f" It also shows {said}{' between the file and a lease' * bool(of_leases)}." if said else "")


def _add_index(document: WordFile, report: Report, entries: Sequence[_Entry]) -> None:
    def cells(number: int, entry: _Entry) -> list[list[Line]]:
        paper = entry.certificate
        where = Words(f"  {premises(paper.place, report)}", Ink.QUIET)
        tenant = Line([Words(short(paper.place.tenant)), where])
        texts = (*_dates(paper).values(), str(len(entry.points)))
        return [[line(str(number))], [tenant], *([line(text)] for text in texts)]

    dates = _dates(entries[0].certificate)
    columns = {"No.": 5.5, "Tenant": 48, **dict.fromkeys(dates, 13.5), "Points": 7.5}
    by_deadline = sorted(enumerate(entries, 1), key=lambda pair: pair[1].certificate.review_by or date.max)
    order = ", with the nearest review deadline first" * (REVIEW_BY in dates)
    document.add(line(f"Tenants{order}", "Lead", Ink.STRONG))
    document.add_table(columns, (cells(number, entry) for number, entry in by_deadline))


def _dates(paper: CertificateFacts) -> dict[str, str]:
    """The command knows of no receipt, and so of no deadline."""
    known = {"Received": in_words(paper.received_on), REVIEW_BY: in_words(paper.review_by)} if paper.received_on else {}
    return {"Dated": paper.date_in_words or "none found", **known}


def _about(entry: _Entry) -> Iterator[Line]:
    certificate, held = entry.certificate, len(entry.rows)
    dates = _dates(certificate).items()
    yield Line(
        [words for name, day in dates for words in (Words(f"{name}: "), Words(f"{day}     ", Ink.STRONG))], "Lead"
    )
    facts = [
        "Major tenant" if certificate.place.is_major else "",
        "Tenant's signed certificate" if certificate.is_plain_return else certificate.label,
        certificate.document + (", a scan" if certificate.by_ocr else ""),
        f"{held:,} of its {counted(entry.on_the_list, 'row')}" if held < entry.on_the_list else "",
    ]
    yield line(" · ".join(filter(None, facts)), "Lead", Ink.QUIET)
    if not entry.points:
        yield line("The list has no row for this tenant.", "Normal")


def _add_the_rest(document: WordFile, report: Report, entries: Sequence[_Entry]) -> None:
    """So that no tenant is taken for clear by its absence."""
    shown = {tenant_key(entry.certificate) for entry in entries}
    if waiting := [each for each in report.differences if each.place.lease_id not in shown]:
        document.add(line("L. The file against the leases, where no certificate has come", "Heading1"))
        points = [replace(point_of_sides(e, None, ""), subject=f"{named(e.place, report)}: {e.label}") for e in waiting]
        layout.add_points(document, "L", points)
    groups: dict[str, list[str]] = defaultdict(list)
    for lease in (lease for lease in report.leases if lease.place.lease_id not in shown):
        group = f"{lease.standing_label}, with no row on the list" if lease.is_heard_from else "No certificate yet"
        groups[group].append(named(lease.place, report))
    layout.add_names(document, "Other tenants", groups)
