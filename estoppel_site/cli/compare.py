import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from abstracts.lease_file import LeaseFile
from certificates import pipeline
from certificates.interchange import comparison_json
from certificates.pipeline import Compared, Refusal
from estoppel_site.cli.answer_options import answer_options, as_an_option
from estoppel_site.cli.catalogue_option import catalogue_option
from estoppel_site.cli.comparison_table import print_comparison
from estoppel_site.cli.out_option import out_option, refuse_overwriting, write_outs
from estoppel_site.cli.terminal import printable, say
from reading.catalogue import Catalogue
from reading.intake import Refused, read_pages
from reading.intake.pages import Page

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NO_FILE = "Nothing was compared with a file for the unmatched certificates. Name the rent roll with --file."
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")


@click.command()
@click.argument(
    "documents",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, readable=False, path_type=Path),
    metavar="DOC|DIR...",
)
@click.option("--file", "rolls", multiple=True, type=_FILE, metavar="ROLL", help="A rent roll or abstract. Repeatable.")
@click.option("--form", "form_path", type=_FILE, metavar="DOC", help="The deal's blank form, to align returns to.")
@click.option(
    "--reader",
    type=click.Choice(["columns", "local", "openai"]),
    default="local",
    show_default=True,
    help="Who reads the remarks. openai sends each certificate's text to the endpoint that you have set.",
)
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text", show_default=True)
@out_option
@click.option(
    "--team-copy",
    is_flag=True,
    help="Let --out hold more of the buyer's file than the values compared: in a pack, each ROLL whole.",
)
@answer_options
@catalogue_option
def compare(
    documents: tuple[Path, ...],
    rolls: tuple[Path, ...],
    form_path: Path | None,
    reader: str,
    output: str,
    outs: tuple[Path, ...],
    team_copy: bool,
    catalogue: Catalogue,
    answers: dict[str, str],
) -> None:
    """Compare certificates with the buyer's file, with no database. A packet carries its own and needs no --file.

    It exits 0 when every document was read, 1 when some were refused, and 2 on bad usage.
    """
    others = [*rolls, *filter(None, [form_path])]
    files = documents_in(documents, given_otherwise=others)
    refuse_overwriting(outs, [*files, *others])
    announce([reader])
    leases, form = _leases(rolls, catalogue, answers), _form(form_path) if form_path else None
    results = list(_with_progress(files, leases, catalogue, reader, form))
    if output == "json":
        # Indenting takes the slow encoder, and only a person gains by it.
        click.echo(json.dumps(comparison_json(results), indent=2 if sys.stdout.isatty() else None))
    else:
        print_comparison(results, catalogue)
    if not rolls and any(isinstance(result, Compared) and result.file is None for result in results):
        say([_NO_FILE], aside=True)
    if outs:
        write_outs(outs, results, leases, catalogue, rolls, for_team=team_copy)
    raise SystemExit(1 if any(isinstance(result, Refusal) for result in results) else 0)


def documents_in(given: Sequence[Path], given_otherwise: Sequence[Path]) -> list[Path]:
    """Folders are read to any depth. The roll and the form often lie among the returns, and are no certificates."""
    others = {path.resolve() for path in given_otherwise}
    files: dict[Path, Path] = {}
    for path in given:
        for file in _within(path) if path.is_dir() else [path]:
            if (real := file.resolve()) not in others or file == path:
                files.setdefault(real, file)
    if not files:
        raise click.UsageError(printable(f"There are no documents in {', '.join(map(str, given))}."))
    return list(files.values())


def _within(folder: Path) -> Iterator[Path]:
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        yield folder  # the pipeline refuses it with the cause, where skipping it would lose returns silently
        return
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name.lower() in _CLUTTER:
            continue
        if not entry.is_dir():
            yield from [entry] if entry.is_file() or not entry.exists() else []
        elif not (entry.is_symlink() and folder.resolve().is_relative_to(entry.resolve())):
            yield from _within(entry)


def _leases(rolls: Sequence[Path], catalogue: Catalogue, answers: dict[str, str]) -> list[LeaseFile]:
    if not rolls:
        return []
    from abstracts.rent_roll import RollRefused, read_lease_files

    try:
        files = [(path.name, path.read_bytes()) for path in rolls]
        leases, warnings = read_lease_files(files, catalogue, answers, as_an_option)
    except (RollRefused, OSError) as error:
        raise click.BadParameter(printable(str(error)), param_hint="--file") from error
    say(warnings, aside=True)
    return leases


def _form(path: Path) -> list[Page]:
    try:
        return read_pages(path.name, pipeline.read_file(path))
    except Refused as refused:
        raise click.BadParameter(printable(f"{path.name}: {refused.reason}"), param_hint="--form") from refused


def announce(readers: Iterable[str | None]) -> None:
    """Say where the documents are going, before any goes."""
    if "openai" not in readers:
        return
    from reading.readers.hosted import NotSetUp, command_reader

    try:
        settings = command_reader().settings
    except NotSetUp as error:
        raise click.UsageError(printable(str(error))) from error
    say([f"Each certificate's text is sent to {settings.model} at {settings.host}."], aside=True)


def _with_progress(
    files: Sequence[Path], leases: Sequence[LeaseFile], catalogue: Catalogue, reader: str, form: Sequence[Page] | None
) -> Iterator[Compared | Refusal]:
    if not sys.stderr.isatty():
        yield from pipeline.compare(files, leases, catalogue, reader, form)
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        opened = progress.track(files, description="Reading files")
        compared = progress.add_task("Comparing", total=len(files))
        for result in pipeline.compare(opened, leases, catalogue, reader, form):
            progress.advance(compared)
            yield result
