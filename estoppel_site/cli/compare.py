import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from pathlib import Path

import click

from abstracts.lease_file import LeaseFile
from certificates import pipeline
from certificates.interchange import comparison_json
from certificates.pipeline import Compared, Refusal
from estoppel_site.cli.answer_options import answer_options, as_an_option
from estoppel_site.cli.catalogue_option import catalogue_option
from estoppel_site.cli.comparison_table import print_comparison
from estoppel_site.cli.given_files import SourceFile, named_files, within
from estoppel_site.cli.lease_options import lease_reader_option
from estoppel_site.cli.out_option import Out, out_option, refuse_overwriting, write_outs
from estoppel_site.cli.terminal import printable, say
from reading.catalogue import Catalogue
from reading.intake import Refused, read_pages
from reading.intake.pages import Page

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NO_FILE = "Nothing was compared with a file for the unmatched certificates. Name the rent roll with --file."


@click.command()
@click.argument(
    "documents",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, readable=False, path_type=Path),
    metavar="DOC|DIR...",
)
@click.option(
    "--file",
    "source_paths",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="FILE|DIR",
    help="A rent roll, an abstract, lease papers, or a folder or ZIP of them. Repeatable.",
)
@click.option("--as-of", type=click.DateTime(["%Y-%m-%d"]), help="The day for leases' terms. The default is today.")
@click.option("--form", "form_path", type=_FILE, metavar="DOC", help="The deal's blank form, to align returns to.")
@click.option(
    "--reader",
    type=click.Choice(["columns", "local", "openai"]),
    default="local",
    show_default=True,
    help="Who reads the remarks. openai sends each certificate's text to the endpoint that you have set.",
)
@lease_reader_option
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text", show_default=True)
@out_option
@click.option(
    "--team-copy",
    is_flag=True,
    help="Let --out hold more of the buyer's file than the values compared: in a pack, each rent roll whole.",
)
@answer_options
@catalogue_option
def compare(
    documents: tuple[Path, ...],
    source_paths: tuple[Path, ...],
    as_of: datetime | None,
    form_path: Path | None,
    reader: str,
    lease_reader: str,
    output: str,
    outs: tuple[Out, ...],
    team_copy: bool,
    catalogue: Catalogue,
    answers: dict[str, str],
) -> None:
    """Compare certificates with the buyer's file, with no database. A packet carries its own and needs no --file.

    It exits 0 when every document was read, 1 when some were refused, and 2 on bad usage.
    """
    source_files = _source_files(source_paths, [*documents, *filter(None, [form_path])])
    others = [*source_files, *filter(None, [form_path])]
    files = documents_in(documents, given_otherwise=others)
    refuse_overwriting(outs, [*files, *others])
    announce([reader])
    form = _form(form_path) if form_path else None
    day = as_of.date() if as_of else date.today()
    leases, kept = _leases(source_files, source_paths, catalogue, answers, lease_reader, day, keep=bool(outs))
    results = list(_with_progress(files, leases, catalogue, reader, form))
    if output == "json":
        # Indenting takes the slow encoder, and only a person gains by it.
        click.echo(json.dumps(comparison_json(results, leases), indent=2 if sys.stdout.isatty() else None))
    else:
        print_comparison(results, catalogue)
    if not source_paths and any(isinstance(result, Compared) and result.file is None for result in results):
        say([_NO_FILE], aside=True)
    if outs:
        write_outs(outs, results, leases, catalogue, kept, for_team=team_copy)
    raise SystemExit(1 if any(isinstance(result, Refusal) for result in results) else 0)


def documents_in(given: Sequence[Path], given_otherwise: Sequence[Path]) -> list[Path]:
    """Folders are read to any depth. The roll and the form often lie among the returns, and are no certificates."""
    others = {path.resolve() for path in given_otherwise}
    files: dict[Path, Path] = {}
    for path in given:
        for file in within(path) if path.is_dir() else [path]:
            if (real := file.resolve()) not in others or file == path:
                files.setdefault(real, file)
    if not files:
        raise click.UsageError(printable(f"There are no documents in {', '.join(map(str, given))}."))
    return list(files.values())


def _source_files(given: Sequence[Path], documents: Sequence[Path]) -> dict[Path, str]:
    """Returns that lie in a folder given as the file stay returns: what came from a tenant is never a source."""
    theirs, files = [path.resolve() for path in documents], named_files(given)
    for folder in (path.resolve() for path in given if path.is_dir()):
        inner = [path for path in theirs if path.is_relative_to(folder)]
        files = {file: name for file, name in files.items() if file in given or not _is_in(file, inner)}
    if given and not files:
        raise click.BadParameter("It holds no files but the documents to compare.", param_hint="--file")
    return files


def _is_in(file: Path, places: Sequence[Path]) -> bool:
    return any(map((file.parent.resolve() / file.name).is_relative_to, places))


def _leases(
    files: Mapping[Path, str],
    given: Sequence[Path],
    catalogue: Catalogue,
    answers: dict[str, str],
    lease_reader: str,
    as_of: date,
    *,
    keep: bool,
) -> tuple[list[LeaseFile], list[SourceFile]]:
    """A folder or a ZIP may hold strays, but a file that is named must be read."""
    if not files:
        return [], []
    from abstracts.rent_roll import Choices
    from estoppel_site.cli.reading_sources import read_sources

    sources, kept = read_sources(files, catalogue, Choices(answers=answers), lease_reader, keep=keep)
    combined = sources.combined(as_of)
    named = {files[path] for path in given if path in files}
    if fatal := [each.reason for each in sources.refused if each.source in named or not combined.leases]:
        raise click.BadParameter(printable(" ".join(fatal)), param_hint="--file")
    say((notice.with_how_to_answer(as_an_option) for notice in combined.warnings), aside=True)
    say((each.reason for each in sources.refused), aside=True)
    return combined.leases, kept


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
