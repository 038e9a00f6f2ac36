"""`estoppel eval papers`."""

from pathlib import Path

import click

from estoppel_site.cli.evals.options import FILE
from estoppel_site.cli.terminal import aligned, say
from evals.papers import KeyedPaper, summary, table, tell
from evals.refusal import json_lines


@click.command()
@click.argument("path", type=FILE, metavar="SET")
def papers(path: Path) -> None:
    """Score how papers are told from returns. Each line of SET has an id, a text, its kind and a format."""
    told = [tell(paper, style) for style, paper in enumerate(json_lines(path, KeyedPaper))]
    say([*summary(told), "", *aligned(table(told))])
