"""The commands' way to an acquisition. Nothing else of `estoppel eval` loads Django."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from estoppel_site.cli.evals.options import NEW_FOLDER
from estoppel_site.cli.terminal import say

if TYPE_CHECKING:
    from abstracts.models import Acquisition


def open_acquisition(named: str) -> "Acquisition":
    from estoppel_site.cli.startup import open_installation

    open_installation()
    from evals.stored_cases import acquisition_named

    return acquisition_named(named)


@click.command()
@click.argument("named", metavar="NAME|ID")
@click.argument("path", type=NEW_FOLDER, metavar="DIR")
def key(named: str, path: Path) -> None:
    """Export analysts' own readings as a key. The originals and the file go with it, ready for `eval folder`."""
    acquisition = open_acquisition(named)
    from evals.analyst_key import analysts_set

    exported = analysts_set(acquisition)
    exported.write(path)
    items = sum(len(case.items) for case in exported.key)
    say([f"Wrote to {path}. Readings: {items}. Certificates: {len(exported.key)}."])
