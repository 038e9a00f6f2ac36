"""Matching against every version of the file, so that it is all one whether a paper came before or after a roll."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from abstracts.lease_file import LeaseFile
from abstracts.rent_roll.pairing import continuations
from certificates.matching.leases import LeaseIndex
from reading.catalogue import Catalogue
from reading.intake.pages import Page
from reading.names import suite_key
from reading.statements.records import Statements

MOVED_OUT = "Its tenant is in an earlier version of the file only."
FORMER_SUITE = "Its tenant had this suite in an earlier version of the file."


@dataclass(frozen=True)
class Listing:
    """A lease in one version of the file."""

    lease_id: int
    version: int
    file: LeaseFile


@dataclass(frozen=True)
class Found:
    lease_id: int | None
    reason: str
    suggestions: tuple[int, ...] = ()
    is_anothers: bool = False


class FileHistory:
    def __init__(self, listings: Iterable[Listing], catalogue: Catalogue) -> None:
        """The listings come oldest first, and the last version among them is in force."""
        first: dict[int, int] = {}
        last: dict[int, Listing] = {}
        suites: dict[int, dict[str, None]] = defaultdict(dict)
        for each in listings:
            first.setdefault(each.lease_id, each.version)
            last[each.lease_id] = each
            suites[each.lease_id].update(dict.fromkeys(each.file.suites))
        in_force = max((each.version for each in last.values()), default=0)
        present = [each for each in last.values() if each.version == in_force]
        gone = [each for each in last.values() if each.version < in_force]
        # An alias may show only afterwards that a lease went on as another, and release 1.0.0 knew no relocation.
        places = continuations([each.file for each in gone], [each.file for each in present], catalogue)
        for heir, place in zip(present, places, strict=True):
            if place is not None and first[heir.lease_id] > gone[place].version:
                suites[heir.lease_id].update(suites.pop(gone[place].lease_id))
        former = [replace(each, file=_on(each.file, suites[each.lease_id])) for each in gone if each.lease_id in suites]
        for each in present:
            held = set(map(suite_key, each.file.suites))
            if left := [suite for suite in suites[each.lease_id] if suite_key(suite) not in held]:
                former.append(replace(each, file=_on(each.file, left)))
        self._lease_ids = [each.lease_id for each in (*present, *former)]
        self._reasons = [""] * len(present) + [MOVED_OUT if e.version < in_force else FORMER_SUITE for e in former]
        self._index = LeaseIndex([each.file for each in present], catalogue, [each.file for each in former])

    def find(self, statements: Statements, pages: Sequence[Page]) -> Found:
        match = self._index.match(statements, pages)
        likely = tuple(dict.fromkeys(self._lease_ids[place] for place in match.suggestions))
        if match.index is None:
            return Found(None, match.reason, likely, match.is_anothers)
        return Found(self._lease_ids[match.index], self._reasons[match.index] or match.reason, likely)


def _on(file: LeaseFile, suites: Iterable[str]) -> LeaseFile:
    return LeaseFile(file.property, tuple(suites), file.tenant)
