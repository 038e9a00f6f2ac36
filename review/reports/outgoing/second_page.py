"""The rest of the summary: differences from the file, the major tenants, what is outstanding, and its basis."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from certificates.rows import Row, Sides
from certificates.rulebook.records import Finding, Verdict
from certificates.topic_order import weight_of
from reading.topics import OTHER
from review.listing.tracker import LeaseRow
from review.reports import wording
from review.reports.blocks import Block, footnote, section, table_blocks, terms
from review.reports.cells import Cell, Column, Money, Table, in_words
from review.reports.exception_table import amount_cell, certified_cell, file_cell
from review.reports.outgoing.coverage_chart import by_terms
from review.reports.outgoing.first_page import LONGEST_COMMENT
from review.reports.outgoing.naming import named, short, some_of
from review.reports.outgoing.points import of_the_file, of_the_lease, value_in_words
from review.reports.outgoing.words import is_removal
from review.reports.quality import ASSUMED, BY_OCR, gaps_in_words
from review.reports.records import CoverageCounts, Report
from review.reports.wording import counted

_DIFFERING = (Verdict.TENANT_ASSERTED, Verdict.CLERICAL)
_MARKS = {"*": "Asserted: the tenant names a right or an event.", "†": "In doubt: check it against the page."}


def second_page_blocks(report: Report, room: int) -> Iterator[Block]:
    yield from _differences(report, room)
    yield from _against_the_leases(report, room // 2)
    yield from _major_tenants(report, room)
    yield from _outstanding(report, room)
    yield {"type": "small-print", "rows": [*_basis(report), ("Limits", wording.CLOSING_STATEMENT)]}


def _differing(row: Row) -> Finding | None:
    """An analyst's reading where it differs from the file, and otherwise the machine's."""
    return next((each for each in (row.own, row.finding) if each and each.verdict in _DIFFERING), None)


def _differences(report: Report, room: int) -> Iterator[Block]:
    counting = [row for row in report.rows if row.finding and row.certificate.in_totals]
    differing = sorted(((row, each) for row in counting if (each := _differing(row))), key=_weight, reverse=True)
    shown, unsettled = differing[:room], sum(row.is_exception and not _differing(row) for row in counting)
    asserted = sum(finding.verdict is Verdict.TENANT_ASSERTED for _, finding in differing)
    in_all = (
        f"{counted(len(differing), 'difference')}, of which tenants assert {f'{asserted:,}' if asserted else 'none'}."
    )
    said = [
        in_all if differing else "No figure that was compared differs.",
        f"The first {room} are shown." if len(differing) > room else "",
        f"{counted(unsettled, 'item')} not certified, or not compared." if unsettled else "",
    ]
    yield section("Where certificates differ from the buyer's file", " ".join(filter(None, said)))
    columns: list[Column[tuple[Row, Finding]]] = [
        Column("Tenant", 43, lambda pair: named(pair[0].certificate.place, report)),
        Column("Item", 35, lambda pair: _item(*pair)),
        Column("File", 13, lambda pair: value_in_words(pair[1], file_cell(pair[1])), is_figure=True),
        Column("Certificate", 13, lambda pair: value_in_words(pair[1], certified_cell(pair[1])), is_figure=True),
        Column("Difference", 13, lambda pair: _difference(pair[1]), is_figure=True),
    ]
    yield from table_blocks(Table("Differences", columns, shown))
    if differing:
        marks = (f"{mark} {_MARKS[mark]}" for mark in _MARKS if any(mark in _marks(*pair) for pair in shown))
        yield footnote(" ".join([*marks, *_totals(report), "One is a rate and one a balance: they are never added."]))


def _weight(pair: tuple[Row, Finding]) -> tuple[bool, bool, int]:
    row, finding = pair
    return finding.verdict is Verdict.TENANT_ASSERTED, row.certificate.place.is_major, abs(finding.amount_at_issue or 0)


def _difference(finding: Finding) -> Cell:
    return value_in_words(finding, amount_cell(finding)) if finding.has_amount else None


def _marks(row: Row, finding: Finding) -> str:
    return "*" * (finding.verdict is Verdict.TENANT_ASSERTED) + "†" * row.is_in_doubt


def _item(row: Row, finding: Finding) -> str:
    lines = [
        f"{short(row.label)}\u00a0{_marks(row, finding)}",
        ("As an analyst reads it" if finding is row.own else "An analyst reads it otherwise") if row.own else "",
        "" if row.certificate.is_plain_return else row.certificate.label,
        f"Comment: {short(row.comment, LONGEST_COMMENT)}" if row.comment else "",
    ]
    return "\n".join(filter(None, lines))


def _totals(report: Report) -> Iterator[str]:
    def signed(cents: int) -> str:
        return in_words(Money(cents, signed=True))

    for each in report.totals.values():
        gross = f", the net of {signed(each.both.up)} and {signed(each.both.down)}" * bool(
            each.both.up and each.both.down
        )
        yield f"{each.label}: {signed(each.net)}{gross}."


def _against_the_leases(report: Report, room: int) -> Iterator[Block]:
    if not (every := report.differences):
        return
    shown = sorted(every, key=lambda each: (not each.place.is_major, -abs(each.amount or 0)))[:room]
    first = f" The first {room} are shown." if len(every) > room else ""
    yield section("Where the file differs from the leases", f"{counted(len(every), 'difference')}, in no total.{first}")
    columns: list[Column[Sides]] = [
        Column("Tenant", 43, lambda each: named(each.place, report)),
        Column("Item", 35, lambda each: each.label + ("\nIn doubt: check the clause" if each.lease.is_unsure else "")),
        Column("File", 13, lambda each: of_the_file(each.file).value if each.file else None, is_figure=True),
        Column("Certificate", 13, _returned, is_figure=True),
        Column("Lease", 13, lambda each: of_the_lease(each.lease).value, is_figure=True),
    ]
    yield from table_blocks(Table("Leases", columns, shown))


def _returned(sides: Sides) -> Cell:
    finding = sides.finding
    return value_in_words(finding, certified_cell(finding)) + "\nin doubt" * finding.is_in_doubt if finding else None


def _major_tenants(report: Report, room: int) -> Iterator[Block]:
    def listed(lease: LeaseRow) -> str:
        if not lease.is_heard_from:
            return ""
        return some_of(list(subjects[lease.place.lease_id]), room) or "Nothing"

    subjects: dict[str, dict[str, None]] = defaultdict(dict)
    for row in sorted(report.rows, key=_telling):
        subjects[row.certificate.place.lease_id][_subject(row)] = None
    majors = [lease for lease in report.leases if lease.place.is_major]
    title, note = "Major tenants", f"{sum(lease.is_returned for lease in majors):,} of {len(majors):,} have returned."
    # Only a copy that holds the areas may rank by them.
    by_size = sorted(majors or report.leases, key=lambda lease: -(lease.area or 0) if report.with_notes else 0)
    if majors:
        shown = by_size[:room]
        note += f" The {'largest' if report.with_notes else 'first'} {room} are shown." if len(majors) > room else ""
    elif report.with_notes and any(lease.area for lease in by_size):
        shown, title, note = by_size[: min(room, 5)], "Largest tenants", "No tenant is marked as major."
    else:
        shown, note = [], "No tenant is marked as major."
    area = Column[LeaseRow]("Sq ft", 9, lambda lease: lease.area, is_figure=True)
    columns: list[Column[LeaseRow]] = [
        Column("Tenant", 36, lambda lease: named(lease.place, report)),
        Column("Certificate", 21, _certificate),
        Column("On the exception list", 54, listed),
        *([area] if report.with_notes else []),
    ]
    yield section(title, note)
    yield from table_blocks(Table(title, columns, shown))


def _subject(row: Row) -> str:
    if row.topic and row.topic.key != OTHER:
        return short(row.label) + (" (denial removed)" if is_removal(row) else "")
    if row.finding and row.is_exception:
        differs = "may differ" if row.is_in_doubt else "differs"
        return f"{short(row.label)} ({differs if _differing(row) else 'open'})"
    return "Other words to read"


def _telling(row: Row) -> tuple[bool, bool, tuple[bool, int, str]]:
    """The weightiest topics, and what the tenant asserts, before what may be cut short."""
    is_asserted = (finding := _differing(row)) is not None and finding.verdict is Verdict.TENANT_ASSERTED
    return not is_asserted, not row.is_exception and row.topic is None, weight_of(row.topic.key if row.topic else "")


def _certificate(lease: LeaseRow) -> str:
    if not lease.is_returned:
        return ", ".join(["Outstanding", *_waiting(lease)])
    if lease.is_date_unsure:
        return "Signed, date in doubt"
    if lease.renewed_on:
        return f"Renewed {in_words(lease.renewed_on)}"
    return f"Signed {in_words(lease.signed_on)}" if lease.signed_on else "Signed, undated"


def _waiting(lease: LeaseRow) -> Iterator[str]:
    if lease.standing:
        yield f"{lease.standing.label.lower()} only"
    if lease.due_on:
        yield f"{'was due' if lease.is_overdue else 'due'} {in_words(lease.due_on)}"


def _outstanding(report: Report, room: int) -> Iterator[Block]:
    def names(leases: Sequence[LeaseRow], most: int = room // 2 + 1) -> str:
        first = sorted(leases, key=lambda lease: (not lease.place.is_major, -(lease.area or 0) * report.with_notes))
        return some_of([named(e.place, report) + ", whose date is in doubt" * e.is_date_unsure for e in first], most)

    outstanding = [lease for lease in report.leases if not lease.is_returned]
    groups = {
        "Overdue": [lease for lease in outstanding if lease.is_overdue],
        "Outstanding": [lease for lease in outstanding if not lease.is_overdue],
        "Of those, with a seller's certificate": [lease for lease in outstanding if lease.signed_on],
    }
    rows = [(f"{group} ({len(leases):,})", names(leases)) for group, leases in groups.items() if leases]
    rows = rows or [("Outstanding", "None.")]
    if undated := [lease for lease in report.leases if lease.is_returned and not lease.signed_on]:
        rows.append((f"Returned undated ({len(undated):,})", names(undated)))
    limited = by_terms([counts for counts in report.coverage if counts.stale_from])
    if not limited:
        rows += _oldest(report, room // 2)
    for terms_said, coverage in list(limited.items())[: max(room // 2, 2)]:
        stale, next_day, next_stale = _stale(coverage, report)
        said = f"{len(stale) or 'None'} for a closing on {in_words(coverage[0].closing)}"
        said += f": {names(stale)}" if stale else "."
        if next_day:
            said += f"\nNext, for a closing on or after {in_words(next_day)}: {names(next_stale, 1)}"
        rows.append((f"Stale: {terms_said.partition(':')[0].lower()}'s terms", said))
    yield section("Outstanding or going stale", "" if limited else "No terms limit the age of a certificate in hand.")
    yield terms(rows)


def _oldest(report: Report, most: int) -> Iterator[tuple[str, str]]:
    """With no limit to count by, a reader can still hold these against their own."""
    returned = [lease for lease in report.leases if lease.is_returned]
    dated = [(day, each) for each in returned if (day := each.renewed_on or each.signed_on) and not each.is_date_unsure]
    if oldest := sorted(dated, key=lambda pair: pair[0])[:most]:
        yield "Oldest returns", "; ".join(f"{named(each.place, report)}, {in_words(day)}" for day, each in oldest)
    if unsure := [named(each.place, report) for each in returned if each.is_date_unsure]:
        yield f"Date in doubt ({len(unsure):,})", some_of(unsure, most)


def _stale(coverage: Sequence[CoverageCounts], report: Report) -> tuple[list[LeaseRow], date | None, list[LeaseRow]]:
    """Under one set of terms: those stale for the closing as set, the next day on which any is, and those."""
    days = {lease_id: day for counts in coverage for day, ids in counts.stale_from.items() for lease_id in ids}
    dated = [(days[lease.place.lease_id], lease) for lease in report.leases if lease.place.lease_id in days]
    closing = coverage[0].closing
    next_day = min((day for day, _ in dated if day > closing), default=None)
    return [each for day, each in dated if day <= closing], next_day, [each for day, each in dated if day == next_day]


def _basis(report: Report) -> Iterator[tuple[str, str]]:
    quality = {line.topic: line for line in report.quality}
    unread, scans = sum(row.is_unread for row in report.rows), quality[BY_OCR].count
    listed = f"The exception list has {counted(len(report.rows), 'row')}"
    said = [
        f"{listed}, of which {unread:,} await a person's reading." if unread else f"{listed}, and none awaits reading.",
        f"{counted(scans, 'paper')} came as {'a scan' if scans == 1 else 'scans'}." if scans else "",
        gaps_in_words(report.quality),
    ]
    yield "Run quality", " ".join(filter(None, said))
    if assumed := quality[ASSUMED].names:
        yield ASSUMED, f"{'; '.join(assumed)}."
    if report.sources:
        dated = [
            short(each.name) + (f", as of {in_words(each.as_of)}" if each.as_of else "") for each in report.sources
        ]
        yield "The file", f"{some_of(dated, 3)}."
