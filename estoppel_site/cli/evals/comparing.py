"""The commands that look at stored runs, or set two readers side by side."""

from pathlib import Path

import click
from msgspec.structs import replace

from estoppel_site.cli.catalogue_option import catalogue_option
from estoppel_site.cli.compare import announce, documents_in
from estoppel_site.cli.evals import options
from estoppel_site.cli.evals.options import FILE, READER
from estoppel_site.cli.evals.printing import print_runs, with_progress
from estoppel_site.cli.terminal import aligned, say
from evals.asking import ask
from evals.disagreement import Pairing, pair_up
from evals.history import NOT_MEASURED, Entry
from evals.history import history as history_of
from evals.keys import load_key
from evals.refusal import Unusable
from evals.rules import squeezed
from evals.scoring.measures import METRICS
from evals.scoring.scorecard import contests
from evals.sets import loaded
from evals.store import load_run, stored_reports
from evals.tables import contests_in_words
from reading.catalogue import Catalogue


@click.command()
@click.argument("name", metavar="RUN")
@click.option("--key", type=FILE, help="A corrected key to score against. The run's gates are then left out.")
@options.errors_option
@options.format_option
def show(name: str, key: Path | None, errors: bool, output: str) -> None:
    """Score a stored run again, with no model."""
    run = load_run(name)
    if key:
        guards = replace(run.heading.guards, data=f"{run.heading.guards.data} under {key.name}")
        run = replace(run, key=tuple(load_key(key)), heading=replace(run.heading, guards=guards, gates=None))
    report = run.report()
    print_runs([(run, report)], output, errors=errors)
    if not report.meets_gates:
        raise SystemExit(1)


@click.command()
@click.argument("names", nargs=2, metavar="RUN RUN")
def versus(names: tuple[str, str]) -> None:
    """Exact McNemar between two stored runs."""
    first, second = map(load_run, names)
    if first.heading.guards.data != second.heading.guards.data:
        raise Unusable("These runs were on different documents or keys, so their rows cannot be paired.")
    labels = [f"{run.heading.reader} ({run.heading.id})" for run in (first, second)]
    say(contests_in_words(labels[0], labels[1], contests(first.graded(), second.graded())))


@click.command()
@click.argument(
    "documents", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path), metavar="DOC|DIR..."
)
@click.option("--reader", "readers", type=READER, multiple=True, default=["columns", "local"], help="Give it twice.")
@options.rolls_option
@options.form_option
@catalogue_option
def disagree(
    documents: tuple[Path, ...],
    readers: tuple[str, ...],
    rolls: tuple[Path, ...],
    form: Path | None,
    catalogue: Catalogue,
) -> None:
    """List where two readers part, with no key."""
    if len(readers) != 2 or readers[0] == readers[1]:
        raise Unusable("Name two different readers, as in --reader local --reader openai.")
    announce(readers)
    files = documents_in(documents, given_otherwise=[*rolls, *filter(None, [form])])
    file, blank = [loaded(roll) for roll in rolls], loaded(form) if form else None
    first, second = (ask(reader, with_progress(files), file, catalogue, blank) for reader in readers)
    say(dict.fromkeys(f"Not read: {refusal}" for refusal in (*first.refusals, *second.refusals)), aside=True)
    pairings = pair_up(first.answers, second.answers)
    differing = [pairing for pairing in pairings if pairing.differs]
    for pairing in differing:
        say(_pairing_lines(pairing, readers))
    say([f"The readers differ on {len(differing)} of {len(pairings)} items. Agreeing does not make them right."])


def _pairing_lines(pairing: Pairing, readers: tuple[str, ...]) -> list[str]:
    sides = zip(readers, (pairing.first, pairing.second), strict=True)
    return [
        ", ".join(filter(None, (pairing.document, pairing.suite, pairing.key))),
        *(f"  {reader}: {f'{item.in_words}, {item.remark_basis}' if item else 'no answer'}" for reader, item in sides),
        *(f'  "{squeezed(quote)}"' for quote in pairing.quotes),
    ]


@click.command()
def history() -> None:
    """List the runs, and what moved in the last."""
    reports, faults = stored_reports()
    say(faults, aside=True)
    if not (entries := history_of(reports)):
        say(["No run is stored yet. `estoppel eval` makes one."])
        return
    say(aligned([("Run", "Reader", "Set", "Items right", "Against its last equal"), *map(_history_row, entries)]))
    if earlier := entries[-1].earlier:
        rows = [(each.metric.label, *each.cells, "ALARM" if each.is_alarm else "") for each in entries[-1].differences]
        heads = ("Measure", earlier.heading.id, entries[-1].report.heading.id, "Change", "Band", "")
        say(["", *aligned([heads, *rows], figures=range(1, len(heads)))])
    if entries[-1].alarms:
        raise SystemExit(1)


def _history_row(entry: Entry) -> tuple[str, ...]:
    heading, right = entry.report.heading, entry.report.card.metrics.get("right")
    figure = METRICS["right"].in_words(right) if right else NOT_MEASURED
    return heading.id, heading.reader, heading.set_name, figure, entry.in_words
