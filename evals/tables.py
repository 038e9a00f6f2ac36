"""A report as rows of words. The terminal, Markdown and the board all print these."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from evals.gates import Standing
from evals.history import NOT_MEASURED
from evals.reports import Report
from evals.scoring.measures import METRICS, Measure, Unit
from evals.scoring.scorecard import Contest

_FLOORS = {
    "agrees": "always agrees",
    "columns": "the boxes only",
    "phrases": "a phrase list",
    "pruned": "that list less each pattern that matches just one remark",
}
_OF_SOME_SETS = ("moved", "moved_silently", "listed", "named", "sums_right", "lost", "needless_rows")


@dataclass(frozen=True)
class Section:
    title: str
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Headline:
    label: str
    rows: str
    figure: str
    interval: str
    floor: str  # that of the boxes alone


def headline(report: Report, name: str) -> Headline:
    metric, floor = METRICS[name], report.floors["columns"].metrics.get(name)
    return Headline(*_row(metric.label, metric.unit, report.card.metrics.get(name), [floor]))


def column_heads(report: Report) -> list[str]:
    return ["Measure", "Rows", report.heading.reader, "95% interval", *report.floors]


def sections(report: Report) -> list[Section]:
    card, floors = report.card, report.floors.values()
    overall = [
        _row(metric.label, metric.unit, card.metrics.get(name), [floor.metrics.get(name) for floor in floors])
        for name, metric in METRICS.items()
        if name in card.metrics or name not in _OF_SOME_SETS
    ]
    found = [Section("Overall", overall)]
    for title, groups in card.breakdowns.items():
        beside = [floor.breakdowns.get(title, {}) for floor in floors]
        rows = [_row(group, Unit.RATE, rate, [each.get(group) for each in beside]) for group, rate in groups.items()]
        found.append(Section(title, rows))
    return [*found, Section("Exact McNemar against each floor", list(_contest_rows(report)))]


def floors_in_words() -> str:
    return "Floors: " + "; ".join(f"{name} = {meaning}" for name, meaning in _FLOORS.items()) + "."


def gate_rows(report: Report) -> list[tuple[str, str, str, Standing]]:
    """The metric, its bound, what was measured and how it stands."""
    rows = []
    for gate, standing in report.standings:
        measure = report.card.metrics.get(gate.metric)
        measured = METRICS[gate.metric].in_words(measure) if measure else NOT_MEASURED
        rows.append((gate.metric, gate.bound_in_words, measured, standing))
    return rows


def contests_in_words(first: str, second: str, contests: Mapping[str, Contest]) -> Iterator[str]:
    for unit, contest in contests.items():
        yield (
            f"Of {contest.rows} {unit}, only {first} is right on {contest.only_first} and only {second} on "
            f"{contest.only_second}. Exact McNemar p {'' if contest.p < 0.001 else '= '}{_p_value(contest.p)}."
        )


def markdown(report: Report, *, in_full: bool = True) -> str:
    heads, guards = column_heads(report), report.heading.guards
    lines = [heads, ["---", *["--:"] * (len(heads) - 1)]]
    for section in sections(report) if in_full else sections(report)[:1]:
        lines += [[f"**{section.title}**", *[""] * (len(heads) - 1)]] if in_full else []
        lines += [list(row) for row in section.rows if in_full or NOT_MEASURED not in row]
    table = "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)
    return f"### {report.heading.set_name}\n\n{table}\n\nData {guards.data}; model {guards.model}.\n"


def _row(label: str, unit: Unit, measure: Measure | None, floors: Sequence[Measure | None]) -> list[str]:
    beside = [unit.printed(floor.value) if floor else "" for floor in floors]
    if measure is None:
        return [label, "", NOT_MEASURED, "", *beside]
    rows = str(measure.of) if measure.count is None else f"{measure.count}/{measure.of}"
    interval = f"{100 * measure.interval[0]:.1f}-{measure.interval[1]:.1%}" if measure.interval else ""
    return [label, rows, unit.printed(measure.value), interval, *beside]


def _contest_rows(report: Report) -> Iterator[list[str]]:
    for unit in dict.fromkeys(unit for contests in report.contests.values() for unit in contests):
        contests = [each[unit] for each in report.contests.values()]
        won = [f"{contest.only_first}:{contest.only_second}" for contest in contests]
        yield [f"{unit}, won:lost", str(contests[0].rows), "", "", *won]
        yield [f"{unit}, p", "", "", "", *(_p_value(contest.p) for contest in contests)]


def _p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"
