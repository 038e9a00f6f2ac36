"""The options that several `estoppel eval` commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from evals.corpus import PACKET, PDF, SEED, SIZE

Command = Callable[..., Any]

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
READER = click.Choice(["columns", "local", "openai"])

seed_option = click.option("--seed", type=click.IntRange(min=0), default=SEED, show_default=True)
scans_option = click.option("--scans/--no-scans", default=True, help="Scans take some seconds a page.")
rolls_option = click.option(
    "--file", "rolls", multiple=True, type=FILE, metavar="ROLL", help="A rent roll or abstract. Repeatable."
)
form_option = click.option("--form", type=FILE, metavar="DOC", help="The deal's blank form, to align returns to.")
errors_option = click.option("--errors", is_flag=True, help="List each wrong answer.")
format_option = click.option(
    "--format", "output", type=click.Choice(["text", "json", "markdown"]), default="text", show_default=True
)


def together(options: Sequence[Callable[[Command], Command]]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


corpus_options = together(
    [
        click.option("--size", type=click.IntRange(min=1), default=SIZE, show_default=True, help="Certificates."),
        seed_option,
        click.option("--mix", default="", metavar="FAMILY=WEIGHT,...", help="Weights to change in the realistic mix."),
        click.option("--medium", type=click.Choice([PACKET, PDF]), default=PACKET, show_default=True),
    ]
)
