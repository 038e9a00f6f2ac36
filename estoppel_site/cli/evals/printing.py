"""Reports on a terminal."""

import sys
from collections.abc import Iterable, Sequence

import click
import msgspec
from rich.console import Console
from rich.progress import track

from certificates.pipeline import File
from estoppel_site.cli.terminal import aligned, say
from evals import tables
from evals.reports import Report
from evals.runs import Run
from evals.scoring.scorecard import contests


def with_progress(files: Sequence[File]) -> Iterable[File]:
    return track(files, "Reading", console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())


def print_runs(runs: Sequence[tuple[Run, Report]], output: str, *, errors: bool) -> None:
    for run, _ in runs:
        say((f"Not read: {refusal}" for refusal in run.refusals), aside=True)
    if output == "json":
        click.echo(msgspec.json.format(msgspec.json.encode(_json(runs, errors=errors))))
        return
    for run, report in runs:
        say(tables.markdown(report).split("\n") if output == "markdown" else _table(report))
        say([*_gates(report), *(["", "Wrong answers", *_wrong(run)] if errors else [])])
    for second, _ in runs[1:]:
        first = runs[0][0]
        found = contests(first.graded(), second.graded())
        say(["", *tables.contests_in_words(first.heading.reader, second.heading.reader, found)])


def _table(report: Report) -> list[str]:
    heading, guards = report.heading, report.heading.guards
    rows: list[Sequence[str]] = [tables.column_heads(report)]
    for section in tables.sections(report):
        rows += [[section.title], *([f"  {row[0]}", *row[1:]] for row in section.rows)]
    return [
        *("", f"The {heading.reader} reader on {heading.set_name} (run {heading.id})", ""),
        *aligned(rows, figures=range(1, len(rows[0]))),
        *("", tables.floors_in_words()),
        f"Guards: data {guards.data}; prompt {guards.prompt}; model {guards.model}; rulebook {guards.rulebook}.",
    ]


def _gates(report: Report) -> list[str]:
    gates = report.heading.gates
    return ["", f"Gates {gates.digest}", *(f"  {row}" for row in aligned(tables.gate_rows(report)))] if gates else []


def _wrong(run: Run) -> list[str]:
    lines = []
    for each in run.graded():
        lines += [item.in_words for item in each.items if not item.right]
        lines += [
            f"{each.case.name} {item.key}: amount or citation" for item in each.items if item.right and not item.exact
        ]
        faults = {
            "unsound": each.unsound,
            "not matched to its lease": each.case.suite is not None and not each.matched,
            "should have been flagged": each.case.must_flag and not each.flagged,
            "clean, but flagged": each.disclosures is not None and each.is_clean and each.flagged,
        }
        breaches = [f"breach of the Cap: {breach}" for breach in each.answer.cap_breaches] if each.answer else []
        undisclosed = each.disclosures.faults() if each.disclosures else ()
        lines += [f"{each.case.name}: {fault}" for fault in (*filter(faults.get, faults), *breaches, *undisclosed)]
    return lines


def _json(runs: Sequence[tuple[Run, Report]], *, errors: bool) -> dict[str, object]:
    reports = [
        msgspec.to_builtins(report)
        | {"standings": {gate.metric: standing for gate, standing in report.standings}}
        | ({"errors": _wrong(run)} if errors else {})
        for run, report in runs
    ]
    versus = {second.heading.reader: contests(runs[0][0].graded(), second.graded()) for second, _ in runs[1:]}
    return {"format": 1, "runs": reports, "versus": versus}
