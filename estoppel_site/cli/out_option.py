"""`estoppel compare --out`: the run's exception list as a file, by the ending of its name."""

import hashlib
import os
import tempfile
from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from pathlib import Path

import click

from abstracts.lease_file import LeaseFile
from certificates.pipeline import Compared, Refusal
from estoppel_site.cli.terminal import printable
from foundation.records.stored import storable
from reading.catalogue import Catalogue
from review.reports.formats import Format

FORMATS = {".csv": Format.CSV, ".xlsx": Format.XLSX, ".pdf": Format.PDF, ".zip": Format.PACK}


class NotWritten(click.ClickException):
    exit_code = 2  # 1 would say that the results are there, and only some documents were refused


def _check_paths(_context: click.Context, _option: click.Parameter, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    """Before the documents are read, which can take minutes."""
    for path in paths:
        if path.suffix.lower() not in FORMATS:
            raise click.BadParameter(printable(f"{path.name} must end in one of {', '.join(FORMATS)}."))
        if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
            raise click.BadParameter(printable(f"{path.parent} is not a folder that can be written to."))
    return paths


out_option = click.option(
    "--out",
    "outs",
    multiple=True,
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    callback=_check_paths,
    metavar="FILE",
    help="Also write the exception list: .csv, .xlsx, .pdf, or .zip for a sealed pack. Repeatable.",
)


def refuse_overwriting(outs: Sequence[Path], inputs: Sequence[Path]) -> None:
    given = {path.resolve() for path in inputs} if outs else set()
    if clash := next((out for out in outs if out.resolve() in given), None):
        message = f"{clash} is among the files to read. Write to another name or folder."
        raise click.BadParameter(printable(message), param_hint="--out")


def write_outs(
    outs: Sequence[Path],
    results: Sequence[Compared | Refusal],
    leases: Sequence[LeaseFile],
    catalogue: Catalogue,
    rolls: Sequence[Path],
    for_team: bool,
) -> None:
    # Imported here, since most runs write no file and these take longer to load than a packet does to read.
    from review.pack.exporting import write_export
    from review.pack.seal import fingerprint_of, installation_key
    from review.reports.audit import UnsoundReport
    from review.reports.comparison import Comparison
    from review.reports.originals import Original
    from review.reports.records import Source

    comparison = Comparison(results, leases, catalogue)
    try:
        sources = [Source(storable(roll.name), hashlib.sha256(roll.read_bytes()).hexdigest()) for roll in rolls]
    except OSError as error:
        raise NotWritten(printable(f"Nothing was written: {error}")) from error
    report = comparison.report(datetime.now().astimezone().replace(microsecond=0), sources, for_team=for_team)
    for out in outs:
        kind = FORMATS[out.suffix.lower()]
        originals = chain(comparison.originals(), (Original(roll.name, roll.read_bytes) for roll in rolls))
        try:
            # Written beside it and then moved, so that a failure leaves an earlier file of that name whole.
            with tempfile.TemporaryDirectory(dir=out.parent, prefix=".estoppel-") as folder:
                with (draft := Path(folder, "draft")).open("w+b") as stream:
                    write_export(kind, report, originals, stream)
                draft.replace(out)
        except (OSError, UnsoundReport) as error:
            raise NotWritten(printable(f"{out} was not written: {error}")) from error
        sealed = (
            f", sealed with the key {fingerprint_of(installation_key().public_key())}" if kind is Format.PACK else ""
        )
        click.echo(printable(f"Wrote {out}, {'a team copy' if for_team else 'a copy for outsiders'}{sealed}"), err=True)
