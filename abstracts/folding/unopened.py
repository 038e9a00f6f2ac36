"""Which leases a file may amend when it cannot be opened. Its path is all that there is to go by."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from abstracts.folding.records import FiledPaper
from reading.leases.records import Says

# A tenant's name may open with one of these, and so may the name of any tenant's file.
_ANY_FILES_WORD = re.compile(
    r"the|first|second|third|fourth|fifth|final|signed|leases?|office|retail|suite|unit|new|scan|copy|.{1,2}"
)


def leases_near(path: str, leases: Sequence[Sequence[FiledPaper]]) -> list[int]:
    """By position: those whose tenant the path names, else those in its folder, else the only one around it."""
    file = PurePosixPath(path)
    folders = [{PurePosixPath(each.source).parent for each in papers} for papers in leases]
    beside = [n for n, own in enumerate(folders) if file.parent in own]
    for folder in file.parents:
        around = [n for n, own in enumerate(folders) if any(each.is_relative_to(folder) for each in own)]
        words = set(_words(str(file.relative_to(folder))))
        if named := [n for n in around if words & _names(leases[n])]:
            return sorted({*named, *(beside if len(beside) == 1 else ())})
        if around:
            return beside or (around if len(around) == 1 else [])
    return []


def _names(papers: Sequence[FiledPaper]) -> set[str]:
    """The first telling word of each."""
    names = (name for each in papers for tag in (Says.TENANT, Says.ASSIGNEE) for name in each.paper.names(tag))
    return {word for name in names for word in _words(name)[:1]}


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+", text.casefold()) if not _ANY_FILES_WORD.fullmatch(word)]
