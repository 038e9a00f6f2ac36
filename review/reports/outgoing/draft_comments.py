"""Comments on the seller's drafts, before they go to tenants: how each differs from the file and the blank form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import IO

from certificates.rows import CertificateFacts, Row, Sides
from certificates.rows.passages import ON_A_DRAFT
from certificates.rulebook.records import Finding
from certificates.standing import Standing
from reading.statements.records import Statements
from review.reports.audit import audit
from review.reports.originals import Case, Original
from review.reports.outgoing import layout
from review.reports.outgoing.amendments import with_unlisted_amendments
from review.reports.outgoing.choice import check_choice, is_chosen, tenant_key
from review.reports.outgoing.naming import named, premises
from review.reports.outgoing.paragraphs import ChangedParagraph, changed_paragraphs
from review.reports.outgoing.points import (
    Point,
    differences_by_lease,
    in_order,
    is_marked,
    point_of,
    point_of_paragraph,
    point_of_sides,
    without_a_row,
)
from review.reports.outgoing.word_file import Line, WordFile, line
from review.reports.outgoing.words import Ink, Words, is_removal
from review.reports.quality import OUTSTANDING, gaps_in_words
from review.reports.records import Report
from review.reports.wording import counted

TITLE = "Comments on the draft certificates"
COMMON_FROM = 3  # drafts. A change to the seller's template is in all of them, and is said once
MOST_NAMED = 40
LONGEST_ENTRY = 16  # words
COMMON = "A"
UNMATCHED = "It matches no lease in the file, so none of its figures was compared."


@dataclass
class _Draft:
    case: Case
    rows: list[Row]  # chosen or not
    against_lease: list[Point]
    paragraphs: list[ChangedParagraph]
    points: list[Point] = field(default_factory=list)
    common: list[int] = field(default_factory=list)

    @property
    def facts(self) -> CertificateFacts:
        return self.case.facts

    @property
    def has_lease_date(self) -> bool:
        """Both it and the file give one."""
        return bool(self.case.statements.lease_dates and self.case.file and self.case.file.dated)


def write_draft_comments(report: Report, originals: Iterable[Original], stream: IO[bytes]) -> None:
    audit(report)
    drafts = _drafts(report, originals)
    common = _settle(drafts, report)
    commented = [draft for draft in drafts if draft.points or not draft.facts.place.lease_id]
    document = layout.opened(TITLE, report)
    document.add(line(_extent(report, drafts), "Normal"))
    if commented or common:
        marks = layout.MARKS if common or any(is_marked(draft.points) for draft in drafts) else ()
        document.add(Line([Words(f"{layout.THE_FILE} "), *marks], "Normal"))
    if common:
        document.add(line(f"{COMMON}. Changes to the form that several drafts share", "Heading1"))
        layout.add_points(document, COMMON, common)
    for number, draft in enumerate(commented, 1):
        document.add(layout.heading(number, draft.facts.place, report), line(_about(draft), "Lead", Ink.QUIET))
        if draft.points:
            layout.add_points(document, number, draft.points)
    _add_the_rest(document, report, drafts)
    printed = (row for draft in drafts for row in draft.rows if is_chosen(row, report.chosen))
    layout.add_ending(document, report, printed, *_limits(drafts, report))
    document.save(stream)


def _drafts(report: Report, originals: Iterable[Original]) -> list[_Draft]:
    listed: dict[str, list[Row]] = defaultdict(list)
    for row in report.draft_rows:
        listed[row.certificate.id].append(row)
    differences = differences_by_lease(report)
    drafts = [
        _draft(case, listed[case.facts.id], differences[case.facts.place.lease_id])
        for original in originals
        for case in original.cases
        if case.facts.standing is Standing.DRAFT
    ]
    check_choice(report.chosen, (draft.facts for draft in drafts), report.draft_rows)
    order = {lease.place.lease_id: at for at, lease in enumerate(report.leases)}
    chosen = [
        draft
        for draft in drafts
        if report.chosen is None
        or tenant_key(draft.facts) in report.chosen
        or any(is_chosen(row, report.chosen) for row in draft.rows)
    ]
    return sorted(chosen, key=lambda draft: order.get(draft.facts.place.lease_id, len(order)))


def _draft(case: Case, rows: list[Row], differences: Sequence[Sides]) -> _Draft:
    against_lease = [point_of_sides(e, _finding_on(e, case), "draft") for e in without_a_row(differences, rows)]
    paragraphs = changed_paragraphs(case.statements.redline)
    return _Draft(case, rows, against_lease, [each for each in paragraphs if not _is_expected(each, case.statements)])


def _finding_on(sides: Sides, case: Case) -> Finding | None:
    """Only where the draft was compared with that very figure: a later step of rent is not on it."""
    findings = (each for each in case.check.findings if each.key == sides.key and each.file)
    return next((each for each in findings if each.file and sides.file and each.file.value == sides.file.value), None)


def _is_expected(paragraph: ChangedParagraph, statements: Statements) -> bool:
    """A draft is stamped, and its exhibit gains a line for each amendment, which is compared with the file's."""
    if not paragraph.is_new:
        return False
    words = "".join(run.text for run in paragraph.runs).split()
    amendments = [each.pin for each in statements.amendments if each.pin]
    names_one = any(pin.overlaps(other) for pin in paragraph.pins for other in amendments)
    return len(words) <= LONGEST_ENTRY and (names_one or words[0].strip("[*-–— ]:").upper() == "DRAFT")


def _settle(drafts: Sequence[_Draft], report: Report) -> list[Point]:
    """Fill in each draft's own points, and give those that are common."""
    sharing: dict[object, dict[str, tuple[_Draft, ChangedParagraph]]] = defaultdict(dict)
    for draft in drafts:
        left_out = [row for row in draft.rows if not is_chosen(row, report.chosen)]
        draft.paragraphs = [each for each in draft.paragraphs if not each.is_shown_by(left_out)]
        for paragraph in draft.paragraphs:
            sharing[paragraph.edit][draft.facts.id] = (draft, paragraph)
    shared = {edit: list(pairs.values()) for edit, pairs in sharing.items() if len(pairs) >= COMMON_FROM}
    numbers = {edit: number for number, edit in enumerate(shared, 1)}
    for draft in drafts:
        common = [each for each in draft.paragraphs if each.edit in shared]
        rows = [row for row in draft.rows if is_chosen(row, report.chosen) and _is_for_the_seller(row, common)]
        own = [each for each in draft.paragraphs if each.edit not in shared and not each.is_shown_by(rows)]
        listed = (with_unlisted_amendments(point_of(row, "draft"), row, draft.case) for row in rows)
        points = [*listed, *draft.against_lease, *map(point_of_paragraph, own)]
        draft.points, draft.common = in_order(points), sorted({numbers[each.edit] for each in common})
    return [_common_point(pairs, len(drafts), report) for pairs in shared.values()]


def _is_for_the_seller(row: Row, common: Sequence[ChangedParagraph]) -> bool:
    """What the file lacks is the buyer's own gap, which the ending states once."""
    if row.comment or row.own or row.added_by:
        return True
    if row.finding:
        has_a_value = bool(row.finding.file or (row.lease and row.lease.value))
        return has_a_value or (row.needs_reading and bool(row.certificate.place.lease_id))
    if row.filed or row.code in ON_A_DRAFT:
        return True
    return not any(each.is_shown_by([row]) and (each.is_new or is_removal(row)) for each in common)


def _common_point(pairs: Sequence[tuple[_Draft, ChangedParagraph]], drafts: int, report: Report) -> Point:
    first, paragraph = pairs[0]
    if len(pairs) == drafts:
        where = f"In all {drafts:,} drafts."
    else:
        names = "; ".join(premises(draft.facts.place, report) or draft.facts.document for draft, _ in pairs)
        where = f"In {len(pairs):,} of the {drafts:,} drafts{f': {names}' if len(pairs) <= MOST_NAMED else ''}."
    asides = (f"Quoted from the draft for {named(first.facts.place, report)}.",)
    return replace(point_of_paragraph(paragraph), statement=where, asides=asides)


def _extent(report: Report, drafts: Sequence[_Draft]) -> str:
    if not drafts:
        return "No draft is in hand. A draft that its tenant has since returned has no comments here."
    commented = sum(bool(draft.points or draft.common) for draft in drafts)
    said = f"Of {counted(len(drafts), 'draft')} compared, {commented:,} {'has' if commented == 1 else 'have'} comments."
    if report.chosen is None:
        return said
    held = sum(is_chosen(row, report.chosen) for row in report.draft_rows)
    return f"{said} These hold {held:,} of the {counted(len(report.draft_rows), 'row')} listed for all drafts."


def _about(draft: _Draft) -> str:
    unmatched = "" if draft.facts.place.lease_id else UNMATCHED
    see_also = f"See also {_common(draft)}" if draft.common else ""
    return " · ".join(filter(None, [draft.facts.document, see_also, unmatched]))


def _common(draft: _Draft) -> str:
    return ", ".join(f"{COMMON}.{number}" for number in draft.common)


def _add_the_rest(document: WordFile, report: Report, drafts: Sequence[_Draft]) -> None:
    groups: dict[str, list[str]] = defaultdict(list)
    for draft in (draft for draft in drafts if draft.facts.place.lease_id and not draft.points):
        group = f"Only {_common(draft)}" if draft.common else "No comment"
        groups[group].append(named(draft.facts.place, report))
    if drafts and report.chosen is None:
        waiting = (lease.place for lease in report.leases if lease.certificate is None)
        groups["No draft in hand"] = [named(place, report) for place in waiting]
    layout.add_names(document, "Other tenants", groups)


def _limits(drafts: Sequence[_Draft], report: Report) -> Iterator[str]:
    yield gaps_in_words([each for each in report.quality if each.topic != OUTSTANDING])
    if formless := sum(not draft.case.statements.redline for draft in drafts):
        yield f"Wording was not compared for {counted(formless, 'draft')}: no blank form, or another one."
    if undated := sum(not draft.has_lease_date for draft in drafts):
        yield f"The lease's date was not compared for {counted(undated, 'draft')}: the file or the draft gives none."
