"""Reading the buyer's file from paths, for `extract` and `compare --file`."""

import hashlib
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from abstracts.questions import check_answers
from abstracts.rent_roll import Choices
from abstracts.source_files import LeaseReader, Sources, read_locally
from estoppel_site.cli.given_files import SourceFile, members_of
from estoppel_site.cli.terminal import printable, say
from reading.catalogue import Catalogue


def read_sources(
    files: Mapping[Path, str], catalogue: Catalogue, choices: Choices, lease_reader: str, *, keep: bool = False
) -> tuple[Sources, list[SourceFile]]:
    """With `keep`, the files read are listed too. Those of a ZIP wait in a folder that goes when the command ends."""
    sources, kept = Sources(catalogue, choices, _hosted() if lease_reader == "openai" else read_locally), []
    folder = Path(click.get_current_context().with_resource(TemporaryDirectory())) if keep else None
    for path in _with_progress(list(files)):
        for member in members_of(path, files[path]):
            if sources.add(member) and folder:
                digest = hashlib.sha256(member.data).hexdigest()
                place, pages = path if member.path == files[path] else folder / digest, sources.cited_pages.get(digest)
                if place != path:
                    place.write_bytes(member.data)
                kept.append(SourceFile(member.path if pages else member.path.rpartition("/")[2], digest, place, pages))
    if not sources.refused:  # a refused file may be the one that asks
        check_answers(choices.answers, [question for table in sources.tables for question in table.questions])
    return sources, kept


def _hosted() -> LeaseReader:
    from reading.readers.hosted import NotSetUp, command_reader
    from reading.readers.hosted.leases import HostedLeaseReader

    try:
        reader = command_reader()
    except NotSetUp as error:
        raise click.UsageError(printable(str(error))) from error
    say([f"Each lease paper's text is sent to {reader.settings.model} at {reader.settings.host}."], aside=True)
    leases = HostedLeaseReader(reader.settings, reader.cache, reader.cap)

    def report() -> None:
        tokens = sum(each.prompt_tokens + each.completion_tokens for each in leases.spent)
        say([f"Calls for lease papers: {sum(each.calls for each in leases.spent):,}. Tokens: {tokens:,}."], aside=True)

    click.get_current_context().call_on_close(report)
    return leases.read


def _with_progress(paths: list[Path]) -> Iterable[Path]:
    if not sys.stderr.isatty():
        return paths
    from rich.console import Console
    from rich.progress import track

    return track(paths, "Reading the buyer's file", console=Console(stderr=True), transient=True)
