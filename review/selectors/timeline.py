"""A lease's papers in time order: what each changed, what it has on the list, and what the team wrote on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from abstracts.models import Lease
from certificates.models import Certificate
from certificates.rows import Row
from certificates.standing import Fingerprint, Standing
from reading.statements.records import CERTIFYING
from review.models import Annotation, AnnotationKind
from review.reports.cells import in_words
from review.reports.exception_table import certified_cell
from review.selectors.lease_papers import LeasePapers


@dataclass(frozen=True)
class Entry:
    certificate: Certificate
    came_with: list[Certificate]
    changed: list[str]
    listed: list[Row]
    written: list[tuple[str, Annotation]]  # each under its row's label


def timeline_of(lease: Lease, *, for_team: bool) -> list[Entry]:
    """Only the team sees withdrawn papers and notes."""
    if (any_paper := lease.certificates.select_related("acquisition").first()) is None:
        return []
    papers = LeasePapers(any_paper, with_notes=for_team)
    shown = {each.version.fingerprint: each for each in papers.certificates if for_team or not each.withdrawn}
    on_the_list = papers.listed()
    entries: list[Entry] = []
    before: Sequence[Row] | None = None
    for paper in sorted(shown.values(), key=lambda each: _when(each, shown)):
        rows = papers.rows.get(paper.pk, [])
        is_a_version = paper.kind in CERTIFYING and bool(rows) and not (paper.withdrawn or paper.is_beside)
        changed = list(_since(before, rows) if is_a_version else _effect(paper))
        listed = [row for row in on_the_list if row.certificate.id == str(paper.public_id)]
        written = _written(rows, [each for each in papers.margins.every if each.certificate_id == paper.pk])
        entries.append(Entry(paper, _came_with(paper, shown), changed, listed, written))
        before = rows if is_a_version else before
    return entries


def _came_with(paper: Certificate, papers: dict[Fingerprint, Certificate]) -> list[Certificate]:
    return [papers[each] for each in sorted(paper.version.came_with) if each in papers]


def _when(paper: Certificate, papers: dict[Fingerprint, Certificate]) -> tuple[object, ...]:
    """A cover letter stands under its return. Of one day's papers a draft is first, and the one that counts last."""
    leader = next(iter(_came_with(paper, papers)), paper)
    day: date = leader.dated or leader.received_on
    is_draft = leader.kind == Standing.DRAFT
    return (
        date.min if is_draft and not leader.dated else day,
        not is_draft,
        leader.current_for_id is not None or leader.accompanies,
        leader.accompanies,
        leader.version.fingerprint,
        leader is not paper,
        paper.version.fingerprint,
    )


def _since(before: Sequence[Row] | None, rows: Sequence[Row]) -> Iterator[str]:
    if before is None:
        yield "The first version."
        return
    earlier = {row.key: row for row in before}
    changes = [change for row in rows if (change := _change(earlier.get(row.key), row))]
    kept = {key for row in rows for key in (row.key, *row.repeats)}
    changes += [f"Leaves out a disclosure: {row.label}." for row in before if row.topic and row.key not in kept]
    yield from dict.fromkeys(changes) or ["No item or disclosure differs from the version before."]


def _change(earlier: Row | None, row: Row) -> str:
    if row.finding is None or earlier is None or earlier.finding is None:
        return f"Adds a disclosure: {row.label}." if row.topic and earlier is None and not row.repeats else ""
    was, now = (in_words(certified_cell(each)) for each in (earlier.finding, row.finding))
    if was != now:
        return f"{row.label}: {now}, where the version before had {was}."
    return "" if earlier.said == row.said else f"{row.label}: the same value, in other words."


def _effect(paper: Certificate) -> Iterator[str]:
    if paper.standing == Standing.BRING_DOWN and paper.accompanies:
        yield f"Renews the certificate's date to {in_words(paper.dated)}, for freshness only."
    elif paper.standing == Standing.OTHER_PAPER:
        yield "Filed with the lease. It is no return, and displaces none."


def _written(rows: Sequence[Row], annotations: Sequence[Annotation]) -> list[tuple[str, Annotation]]:
    labels = {"": "The whole paper"} | {row.key: row.label for row in rows}
    return [
        (labels.get(each.item_key, "Something that only earlier findings have"), each)
        for each in annotations
        if each.kind != AnnotationKind.READ
    ]
