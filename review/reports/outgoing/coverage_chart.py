"""Coverage as bars: one for each set of terms, or for each property where the terms count them apart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from review.coverage.arithmetic import Level, percent_of
from review.reports import wording
from review.reports.blocks import Block, footnote, section
from review.reports.cells import UNKNOWN, in_words
from review.reports.outgoing.naming import short
from review.reports.records import CoverageCounts, Report, Tally
from review.reports.tables import weight_cell
from review.reports.wording import counted

LEVELS = ("Returned", "and fresh", "and clear")
_KEY = (
    "The mark is the share asked for. Fresh: dated within the terms' limit. Clear: no difference from the buyer's "
    "file, and nothing left to read. The last columns go by fresh returns."
)


def by_terms(coverage: Sequence[CoverageCounts]) -> dict[str, list[CoverageCounts]]:
    grouped = defaultdict(list)
    for counts in coverage:
        grouped[counts.terms].append(counts)
    return grouped


def coverage_blocks(report: Report, room: int) -> Iterator[Block]:
    if not report.coverage:
        yield from _without_terms(report)
        return
    every = by_terms(report.coverage)
    shown = list(every.items())[: room + 1]
    groups = [_group(terms, counts, report, max(room + 2 - len(shown), 1)) for terms, counts in shown]
    yield section("Coverage")
    yield {"type": "bars", "levels": LEVELS, "more": ["Majors", *["Short by"] * report.with_notes], "groups": groups}
    rest = f"Sets of terms not shown: {len(every) - len(shown):,}. " if len(shown) < len(every) else ""
    if unsure := sum(lease.is_date_unsure for lease in report.leases):
        rest += f"Freshness rests on {counted(unsure, 'date')} in doubt. "
    yield footnote(f"{rest}{_KEY} {wording.COVERAGE_IS_A_COUNT}")


def _without_terms(report: Report) -> Iterator[Block]:
    """The shares that terms usually ask for. One for which the file lacks any lease's figure would mislead."""
    leases = report.leases
    weights: dict[str, list[int | None]] = {
        "Leases, by number": [1 for _ in leases],
        "By leased area": [lease.area for lease in leases],
        "By monthly base rent": [lease.monthly_rent for lease in leases],
    }
    bars = []
    for name, given in weights.items():
        if None not in given:
            returned = sum(weight or 0 for weight, lease in zip(given, leases, strict=True) if lease.is_returned)
            level = _level(percent_of(returned, sum(filter(None, given))))
            bars.append({"name": name, "target": None, "levels": [level], "more": []})
    yield section("Coverage", wording.NO_TERMS if report.with_notes else wording.NO_TERMS_OF_THE_AGREEMENT)
    yield {"type": "bars", "levels": LEVELS[:1], "more": [], "groups": [{"name": "", "about": "", "bars": bars}]}


def _group(terms: str, coverage: Sequence[CoverageCounts], report: Report, most: int) -> Block:
    name, _, conditions = terms.partition(", ")
    lowest = sorted(coverage, key=lambda counts: (fresh.percent or 0) if (fresh := _fresh(counts)) else 0)[:most]
    part = f"the lowest {most} of {len(coverage):,} properties" if len(coverage) > most else ""
    bars = [bar for counts in lowest for bar in _bars(counts, report)]
    return {"name": name, "about": "; ".join(filter(None, [conditions, part])), "bars": bars}


def _bars(counts: CoverageCounts, report: Report) -> Iterator[Block]:
    fresh, tallies = _fresh(counts), counts.tallies
    more = [f"{fresh.majors_in:,} of {fresh.majors:,}" if fresh and fresh.majors else "–"]
    if report.with_notes:
        unit = "" if counts.by_rent else " sq ft"
        more.append(in_words(weight_cell(counts, fresh.short_by)) + unit if fresh and fresh.short_by else "–")
    levels = [_level(tally.percent) for tally in tallies] or [_level(None)] * len(LEVELS)
    bar = {"name": short(counts.scope), "target": float(counts.share), "levels": levels, "more": more}
    yield bar
    if any(tally.percent != tally.own_percent for tally in tallies):
        own = [_level(tally.own_percent) for tally in tallies]
        yield bar | {"name": "   as analysts read them", "levels": own, "more": [""] * len(more)}


def _fresh(counts: CoverageCounts) -> Tally | None:
    return next((tally for tally in counts.tallies if tally.level is Level.FRESH), None)


def _level(percent: Decimal | None) -> tuple[float, str]:
    """The length of its bar, and its label."""
    return (0, UNKNOWN) if percent is None else (min(float(percent), 100), f"{percent}%")
