"""The commands that make and check what readers are measured with."""

from pathlib import Path

import click

from estoppel_site.cli.checkout import require_checkout
from estoppel_site.cli.evals import options
from estoppel_site.cli.evals.options import FILE, FOLDER, NEW_FOLDER
from estoppel_site.cli.evals.printing import with_progress
from estoppel_site.cli.terminal import aligned, say
from evals import tables
from evals.corpus import building_corpus
from evals.gates import load_gates
from evals.label_gate import check_labels
from evals.published import published_sets
from evals.runs import run_reader
from evals.sources import folder_set
from evals.store import record_reports, store_run
from reading.catalogue import default_catalogue


@click.command()
@click.argument("path", type=NEW_FOLDER, metavar="DIR")
@options.corpus_options
def build(path: Path, size: int, seed: int, mix: str, medium: str) -> None:
    """Write a corpus and its key to a new folder."""
    corpus = building_corpus(size, seed, mix, medium)
    corpus.write(path)
    say([f"Wrote the {corpus.name} to {path}. Its digest is {corpus.digest()}."])


@click.command()
@click.argument("path", type=FOLDER, required=False, metavar="[DIR]")
def labels(path: Path | None) -> None:
    """Check a corpus's key against its files. It lists the items that it cannot check."""
    check = check_labels(folder_set(path) if path else building_corpus())
    say([*(f"Unchecked: {item}" for item in check.unchecked), *(f"FAULT: {fault}" for fault in check.faults)])
    say([check.in_words])
    if check.faults:
        raise SystemExit(1)


@click.command()
@click.argument("path", type=FILE, metavar="FILE")
def gates(path: Path) -> None:
    """Check a gates file and print its digest."""
    loaded = load_gates(path)
    say([*aligned([(gate.metric, gate.bound_in_words) for gate in loaded.gates]), f"Digest: {loaded.digest}"])


@click.command()
@options.scans_option
def record(scans: bool) -> None:
    """Measure the figures that ship with a release. It prints them as Markdown, and keeps them for the board."""
    require_checkout("`estoppel eval record`")
    reports = []
    for eval_set in published_sets(scans=scans):
        run = run_reader("local", eval_set, default_catalogue(), watch=with_progress)
        reports.append(run.report())
        store_run(run, reports[-1])
        say([f"{eval_set.name}: run {run.heading.id}"], aside=True)
        say(tables.markdown(reports[-1], in_full=False).split("\n"))
    record_reports(reports)
    say([tables.floors_in_words()])
