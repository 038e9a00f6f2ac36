"""`estoppel eval leases`."""

import sys
from pathlib import Path

import click

from estoppel_site.cli.evals.options import FOLDER
from estoppel_site.cli.terminal import aligned, say
from evals.leases import score_leases


@click.command()
@click.argument("folder", type=FOLDER)
@click.option("--errors", is_flag=True, help="List each wrong answer.")
def leases(folder: Path, errors: bool) -> None:
    """Score the abstracts of a folder's leases against its key.json. Exits 1 if a bound is not kept."""
    score = score_leases(folder)
    rows = [[*cells, "yes" if holds else "NO"] for *cells, holds in score.measures()]
    say([*(score.errors if errors else ()), *aligned([["Measure", "Figure", "Bound", "Kept"], *rows])])
    sys.exit(0 if all(holds for *_, holds in score.measures()) else 1)
