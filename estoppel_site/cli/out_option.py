"""`estoppel compare --out`: the run's exception list, or a document made from it, as a file."""

import os
import tempfile
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import click

from abstracts.lease_file import LeaseFile
from certificates.pipeline import Compared, Refusal
from estoppel_site.cli.given_files import SourceFile
from estoppel_site.cli.terminal import printable
from foundation.records.stored import storable
from reading.catalogue import Catalogue
from review.reports.formats import Format

BY_ENDING = {
    ".csv": Format.CSV,
    ".xlsx": Format.XLSX,
    ".pdf": Format.PDF,
    ".docx": Format.SCHEDULE,
    ".zip": Format.PACK,
}
BY_NAME = {kind.value: kind for kind in Format if kind is not Format.BINDER}


class Out(NamedTuple):
    kind: Format
    path: Path


class NotWritten(click.ClickException):
    exit_code = 2  # 1 would say that the results are there, and only some documents were refused


def _outs(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> tuple[Out, ...]:
    """Checked before the documents are read, which can take minutes."""
    outs = tuple(map(_out, given))
    for _, path in outs:
        if path.is_dir():
            raise click.BadParameter(printable(f"{path} is a directory."))
        if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
            raise click.BadParameter(printable(f"{path.parent} is not a folder that can be written to."))
        if len({out.kind for out in outs if out.path.resolve() == path.resolve()}) > 1:
            raise click.BadParameter(printable(f"{path} is named for two formats."))
    return outs


def _out(given: str) -> Out:
    name, _, rest = given.partition("=")
    kind, path = (BY_NAME[name], Path(rest).expanduser()) if name in BY_NAME and rest else (None, Path(given))
    endings = [Path(kind.ending).suffix] if kind else list(BY_ENDING)
    if path.suffix.lower() not in endings:
        raise click.BadParameter(printable(f"{path.name} must end in {'one of ' * (not kind)}{', '.join(endings)}."))
    return Out(kind or BY_ENDING[path.suffix.lower()], path)


out_option = click.option(
    "--out",
    "outs",
    multiple=True,
    callback=_outs,
    metavar="[FORMAT=]FILE",
    help="Also write the exception list: .csv, .xlsx, .pdf for the memo, .docx for counsel's schedule, or .zip for a "
    "sealed pack. Name the other formats: summary=FILE.pdf, draft-comments=FILE.docx, abstract=FILE.xlsx. Repeatable.",
)


def refuse_overwriting(outs: Sequence[Out], inputs: Sequence[Path]) -> None:
    given = {path.resolve() for path in inputs} if outs else set()
    if clash := next((out.path for out in outs if out.path.resolve() in given), None):
        message = f"{clash} is among the files to read. Write to another name or folder."
        raise click.BadParameter(printable(message), param_hint="--out")


def write_outs(
    outs: Sequence[Out],
    results: Sequence[Compared | Refusal],
    leases: Sequence[LeaseFile],
    catalogue: Catalogue,
    files: Sequence[SourceFile],
    for_team: bool,
) -> None:
    # Imported here, since most runs write no file and these take longer to load than a packet does to read.
    from review.pack.exporting import write_export
    from review.pack.seal import fingerprint_of, installation_key
    from review.reports.audit import UnsoundReport
    from review.reports.comparison import Comparison
    from review.reports.originals import LeaseOriginal, Original
    from review.reports.records import Source

    comparison = Comparison(results, leases, catalogue)
    sources = [Source(storable(file.name), file.sha256) for file in files if file.cited_pages is None]
    supplied = [
        Original(file.name, file.path.read_bytes)
        if file.cited_pages is None
        else LeaseOriginal(file.name, file.path.read_bytes, sha256=file.sha256, pages_numbered=file.pages_numbered)
        for file in files
    ]
    made_at = datetime.now().astimezone().replace(microsecond=0)
    report_for = cache(lambda team: comparison.report(made_at, sources, for_team=team))
    for kind, out in outs:
        report = report_for(for_team and not kind.is_always_for_outsiders)
        originals = chain(comparison.originals(), supplied)
        try:
            # Written beside it and then moved, so that a failure leaves an earlier file of that name whole.
            with tempfile.TemporaryDirectory(dir=out.parent, prefix=".estoppel-") as folder:
                with (draft := Path(folder, "draft")).open("w+b") as stream:
                    write_export(kind, report, originals, stream)
                draft.replace(out)
        except (OSError, UnsoundReport) as error:
            hint = " Add --team-copy." if kind.is_only_for_the_team and not for_team else ""
            raise NotWritten(printable(f"{out} was not written: {error}{hint}")) from error
        sealed = (
            f", sealed with the key {fingerprint_of(installation_key().public_key())}" if kind is Format.PACK else ""
        )
        copy = f"a {kind.audience(for_team=True).lower()}" if report.with_notes else "a copy for outsiders"
        click.echo(printable(f"Wrote {out}, {copy}{sealed}"), err=True)
