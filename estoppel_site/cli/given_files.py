"""The files in the paths that a command is given."""

import zipfile
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import click

from reading.intake import Member, Refused, formats
from reading.intake.containers import files_in
from reading.intake.pages import Page
from reading.intake.refusal import MAX_FILE_BYTES, check_size

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")


@dataclass(frozen=True)
class SourceFile:
    """A file that was read, as an export names it and holds it."""

    name: str
    sha256: str
    path: Path
    cited_pages: Sequence[Page] | None  # None for a rent roll or abstract

    def pages_numbered(self, numbers: Collection[int]) -> list[Page]:
        return [page for page in self.cited_pages or () if page.number in numbers]


def within(folder: Path) -> Iterator[Path]:
    """To any depth, in name order."""
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        yield folder  # it is then refused with the cause, where skipping it would lose papers silently
        return
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name.lower() in _CLUTTER:
            continue
        if not entry.is_dir():
            yield from [entry] if entry.is_file() or not entry.exists() else []
        elif not (entry.is_symlink() and folder.resolve().is_relative_to(entry.resolve())):
            yield from within(entry)


def named_files(given: Sequence[Path]) -> dict[Path, str]:
    """Each file once, with the name that cites it: its own, or its path from the folder given."""
    found: dict[Path, tuple[Path, str]] = {}
    for path in given:
        for file in within(path) if path.is_dir() else [path]:
            name = file.name if file == path else Path(path.resolve().name, file.relative_to(path)).as_posix()
            found.setdefault(file.resolve(), (file, name))
    counts = Counter(name for _, name in found.values())
    return {
        file: click.format_filename(name if counts[name] == 1 else file.as_posix()) for file, name in found.values()
    }


def members_of(path: Path, name: str) -> Iterator[Member]:
    """The file itself, or those in it if it is a ZIP. One that cannot be had carries its refusal."""
    try:
        with path.open("rb") as stream:
            size = path.stat().st_size  # nought for a pipe
            data = b"" if size > MAX_FILE_BYTES else stream.read(MAX_FILE_BYTES + 1)
            if zipfile.is_zipfile(stream) if size > MAX_FILE_BYTES else formats.media_type(data) == formats.ZIP:
                archive = BytesIO(data) if data else stream
                yield from (Member(f"{name}/{each.path}", each.data, each.refusal) for each in files_in(archive))
                return
            if size > MAX_FILE_BYTES:
                check_size(size)
            yield Member(name, data)
    except Refused as refused:
        yield Member(name, b"", refused.reason)
    except OSError as error:
        yield Member(name, b"", f"The file cannot be opened: {error.strerror}.")
