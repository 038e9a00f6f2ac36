"""What a version of the buyer's file holds besides its extracts: the manager's choices, and what changed."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from uuid import UUID

from abstracts.arranging import Sorting
from abstracts.lease_file import FileValue, LeaseFile
from abstracts.rent_roll.records import Notice, SourceKind, Tie
from reading.catalogue import Catalogue
from reading.values import Kind, Value

STATED_SOURCE = "stated by a manager for all suites"


@dataclass(frozen=True)
class Policy:
    """A manager's choices, each by item key."""

    ranks: dict[str, SourceKind] = field(default_factory=dict)  # the source that comes first, where not the default
    stated: dict[str, Value] = field(default_factory=dict)
    uncompared: tuple[str, ...] = ()

    def limited_to(self, gaps: Collection[str], catalogue: Catalogue) -> "Policy":
        """A stated value or an uncompared item lapses once the sources give the item for every lease."""
        return Policy(
            {key: kind for key, kind in self.ranks.items() if key in catalogue.keys},
            {key: value for key, value in self.stated.items() if key in gaps},
            tuple(key for key in self.uncompared if key in gaps),
        )

    def applied_to(self, lease: LeaseFile) -> LeaseFile:
        """Each choice holds wherever no source speaks."""
        if not self.stated and not self.uncompared:
            return lease
        currency = max((value.currency for value in lease.values.values()), default="")
        stated = {
            key: FileValue(value, STATED_SOURCE, stated=True, currency=currency if value.kind is Kind.MONEY else "")
            for key, value in self.stated.items()
            if lease.is_silent_on(key)
        }
        return replace(
            lease, values=lease.values | stated, uncompared=tuple(filter(lease.is_silent_on, self.uncompared))
        )

    def in_words(self, catalogue: Catalogue) -> list[str]:
        """The open-case choices, as every export prints them."""
        labels = {item.key: item.label for item in catalogue.items}
        choices = [(key, f"{value.display}, {STATED_SOURCE}") for key, value in self.stated.items()]
        choices += [(key, "left uncompared by a manager") for key in self.uncompared]
        return [f"{labels.get(key, key)}: {choice} where no source gives it." for key, choice in choices]


def gaps_in(leases: Sequence[LeaseFile], catalogue: Catalogue) -> dict[str, int]:
    """By item key, the number of leases on which no source speaks, where there are any."""
    counts = {key: sum(lease.is_silent_on(key) for lease in leases) for key in catalogue.keys}
    return {key: count for key, count in counts.items() if count}


@dataclass(frozen=True)
class Difference:
    """One way in which a lease differs from the version before."""

    property: str
    suite: str
    tenant: str
    what: str
    before: str = ""
    after: str = ""


MOVED_OUT = "Moved out"
NEW_TENANT = "New tenant"
NOT_IN_FILE = "not in the file"


@dataclass(frozen=True)
class VersionNotes:
    differences: tuple[Difference, ...] = ()
    warnings: tuple[Notice, ...] = ()
    ties: tuple[Tie, ...] = ()


@dataclass(frozen=True)
class SourceSummary:
    name: str
    kind: SourceKind
    as_of: date | None
    leases: int


@dataclass(frozen=True)
class ChosenPaper:
    reading: UUID
    number: int  # among that reading's papers
    sorting: Sorting


@dataclass(frozen=True)
class LeaseSelection:
    """The lease papers that a version has. Every later version folds the same ones, until others are imported."""

    papers: tuple[ChosenPaper, ...] = ()
    as_of: date | None = None  # the day that they are folded for, where no rent roll has a date
    property: str = ""  # a person's name for the property of leases that no table lists
    unopened: tuple[str, ...] = ()  # the paths of files that could not be read, and may hide a paper


@dataclass(frozen=True)
class VersionRecord:
    policy: Policy = field(default_factory=Policy)
    uncarried: tuple[str, ...] = ()  # the keys of items that no source carries
    sources: dict[str, SourceSummary] = field(default_factory=dict)  # by public id, in the order that they were read
    leases: LeaseSelection = field(default_factory=LeaseSelection)


def differences(before: LeaseFile | None, after: LeaseFile | None, catalogue: Catalogue) -> Iterator[Difference]:
    lease = after or before
    assert lease
    if before is None or after is None:
        yield Difference(lease.property, lease.suite, lease.tenant, NEW_TENANT if after else MOVED_OUT)
        return
    for (what, was), (_, now) in zip(_facts(before, catalogue), _facts(after, catalogue), strict=True):
        if was != now:
            yield Difference(lease.property, lease.suite, lease.tenant, what, was or NOT_IN_FILE, now or NOT_IN_FILE)


def _facts(lease: LeaseFile, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    yield "Tenant's name", lease.tenant
    yield "Suites", ", ".join(lease.suites)
    if "area" not in catalogue.keys:
        yield "Area", f"{lease.area:,}" if lease.area else ""
    for item in catalogue.items:
        value = lease.values.get(item.key)
        yield item.label, value.display if value else "uncompared" * (item.key in lease.uncompared)
    names = [amendment.name for amendment in lease.amendments or ()]
    yield "Amendments", "" if lease.amendments is None else "; ".join(names) or "None"
