"""The commands that score readers on a set. Each only makes its set: the rest is one path."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from estoppel_site.cli.catalogue_option import catalogue_option
from estoppel_site.cli.compare import announce
from estoppel_site.cli.evals import options
from estoppel_site.cli.evals.options import FILE, FOLDER, READER, Command
from estoppel_site.cli.evals.printing import print_runs, with_progress
from estoppel_site.cli.terminal import say
from evals.corpus import building_corpus, remarks_corpus
from evals.gates import load_gates
from evals.label_gate import check_labels
from evals.probe import CERTIFICATES, probe_set
from evals.refusal import Unusable
from evals.runs import run_reader
from evals.sets import EvalSet
from evals.sources import building_set, folder_set, remarks_set
from evals.store import store_run
from reading.catalogue import Catalogue

_run_options = options.together(
    [
        click.option(
            "--reader", "readers", type=READER, multiple=True, default=["local"], help="Twice, to compare two."
        ),
        click.option("--gates", "gates_file", type=FILE, help="Prerequisites, read before the run."),
        click.option("--digest", help="Refuse to run unless the gates have this digest."),
        options.errors_option,
        options.format_option,
        catalogue_option,
    ]
)


def scores(make_set: Callable[..., EvalSet]) -> Command:
    """Turn a function that makes a set into a command that scores readers on it."""

    @_run_options
    @wraps(make_set)
    def command(
        readers: tuple[str, ...], gates_file: Path | None, digest: str | None, errors: bool, output: str, **rest: Any
    ) -> None:
        if digest and not gates_file:
            raise Unusable("--digest needs --gates.")
        gates = load_gates(gates_file, digest) if gates_file else None
        catalogue: Catalogue = rest.pop("catalogue")
        announce(readers)
        eval_set = make_set(**rest)
        _refuse_unknown_items(eval_set, catalogue)
        runs = [run_reader(reader, eval_set, catalogue, gates, with_progress) for reader in dict.fromkeys(readers)]
        scored = [(run, run.report()) for run in runs]
        print_runs(scored, output, errors=errors)
        for run, report in scored:
            store_run(run, report)
        if not all(report.meets_gates for _, report in scored):
            raise SystemExit(1)

    return command


def _refuse_unknown_items(eval_set: EvalSet, catalogue: Catalogue) -> None:
    for case in eval_set.key:
        if unknown := [key for key in case.items if key not in catalogue.keys]:
            raise Unusable(
                f'The key of {case.name} has the item "{unknown[0]}", which is not one of '
                f"{', '.join(catalogue.keys)}. Add it with --item or --catalogue."
            )


def _through_label_gate(generated: EvalSet) -> EvalSet:
    check = check_labels(generated)
    say([*check.faults, check.in_words], aside=True)
    if check.faults:
        raise SystemExit(1)
    return generated


@click.command()
@scores
@options.corpus_options
def corpus(size: int, seed: int, mix: str, medium: str) -> EvalSet:
    """Score on a generated building (the default)."""
    return _through_label_gate(building_corpus(size, seed, mix, medium))


@click.command()
@scores
@click.argument("path", type=FILE, required=False, metavar="[FILE]")
def remarks(path: Path | None) -> EvalSet:
    """Score on labelled remarks. With no file, on every remark of the corpus."""
    return remarks_set(path) if path else _through_label_gate(remarks_corpus())


@click.command()
@scores
@click.argument("path", type=FOLDER, metavar="DIR")
@click.option("--key", type=FILE, help="The answer key, if not DIR/key.jsonl.")
@options.rolls_option
@options.form_option
@options.scans_option
def folder(path: Path, key: Path | None, rolls: tuple[Path, ...], form: Path | None, scans: bool) -> EvalSet:
    """Score on your own documents, with a key. With no --file, the file is DIR/rent-roll.csv and abstract.csv."""
    return folder_set(path, key, rolls, form, scans=scans)


@click.command()
@scores
@click.argument("path", type=FILE, metavar="FILE")
@options.scans_option
def building(path: Path, scans: bool) -> EvalSet:
    """Score on a building's marked-up sources. They are drawn as PDFs, Word files and scans."""
    return building_set(path, scans=scans)


@click.command()
@scores
@click.option("--size", type=click.IntRange(min=1), default=CERTIFICATES, show_default=True, help="Certificates.")
@options.seed_option
def probe(size: int, seed: int) -> EvalSet:
    """Plant orders, and count what they move. Each certificate gets twelve, one at a time."""
    return probe_set(size, seed)
