"""Joining among the files that one run of the pipeline was given."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from certificates.companions import folder_of
from certificates.compared import File, Joined, name_of
from certificates.joining.grouping import returns_among
from reading.catalogue import Catalogue
from reading.intake import Member
from reading.intake.pages import Page
from reading.intake.refusal import Refused


@dataclass(frozen=True)
class Opened:
    given: File
    part: str
    sha256: str
    pages: Sequence[Page]
    joined: Joined | None = None

    @property
    def name(self) -> str:
        return self.part or name_of(self.given)


def returns_in_parts(documents: Sequence[Opened], catalogue: Catalogue) -> Iterator[list[Opened]]:
    """Among the files of one folder, on the disk or in a ZIP, or of one mail."""
    together: dict[object, dict[str, Opened]] = defaultdict(dict)
    for each in documents:
        folder = each.given.parent if isinstance(each.given, Path) else None
        together[(id(each.given), folder_of(each.part)) if each.part else folder].setdefault(each.sha256, each)
    for files in (list(each.values()) for each in together.values() if len(each) > 1):
        for places in returns_among([(each.name, each.pages) for each in files], catalogue):
            yield [files[place] for place in places]


def as_one(parts: Sequence[Opened], members_of: Callable[[File], list[Member]]) -> Opened:
    """It stands in the place of its first page. The files are read again, since no bytes are kept. Raises Refused."""
    # Imported here so that a batch with nothing to join never loads the libraries for PDFs and pictures.
    from certificates.joining.composing import Part, compose, joined_hash, joined_name

    files = {id(each.given): each.given for each in parts}.values()
    contents = {hashlib.sha256(member.data).hexdigest(): member.data for file in files for member in members_of(file)}
    if gone := [each.name for each in parts if each.sha256 not in contents]:
        raise Refused(f"{gone[0]} could not be read a second time, to be joined with its other pages.")
    content, pages = compose([Part(each.name, contents[each.sha256], each.pages) for each in parts])
    joined = Joined(joined_name([each.name for each in parts]), content, [(name_of(e.given), e.part) for e in parts])
    return replace(parts[0], sha256=joined_hash([each.sha256 for each in parts]), pages=pages, joined=joined)
