"""Lease papers by tenant: as the papers themselves say, except where a person has said otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from abstracts.folding.findings import name_of
from abstracts.folding.grouping import Grouping, Unplaced, group_papers
from abstracts.folding.records import FiledPaper, LeaseAbstract
from abstracts.lease_file import LeaseFile
from abstracts.lease_pairing import pair
from abstracts.rent_roll.records import SourceKind, TableReading
from reading.catalogue import Catalogue
from reading.leases.records import PaperKind


class Place(NamedTuple):
    """Where a paper opens."""

    document: str
    page: int
    start: int

    @classmethod
    def of(cls, filed: FiledPaper) -> "Place":
        return cls(filed.document, filed.paper.opening.page, filed.paper.opening.start)

    @classmethod
    def of_file(cls, document: str) -> "Place":
        """For what is said of a file that gave no papers. It holds for none that a later reading finds."""
        return cls(document, 0, 0)

    def nearest(self, places: "Sequence[Place]") -> "Place | None":
        """Another reader may open the same paper a line or a page away."""
        own = [each for each in places if each.document == self.document]
        return min(own, key=lambda each: (abs(each.page - self.page), abs(each.start - self.start)), default=None)


@dataclass(frozen=True)
class Home:
    """The lease that a person filed a paper under: that of another paper, or else the one of this tenant."""

    beside: Place | None = None  # the paper's own place, for a lease of its own
    tenant: str = ""
    property: str = ""
    suites: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sorting:
    """All that a person can say of a paper. None of it is a value."""

    kind: PaperKind | None = None
    home: Home | None = None
    is_left_out: bool = False


@dataclass(frozen=True)
class SortedPaper:
    as_read: FiledPaper
    sorting: Sorting = field(default_factory=Sorting)
    note: str = ""  # of its document's reading

    @property
    def filed(self) -> FiledPaper:
        paper = self.as_read.paper
        return replace(self.as_read, paper=replace(paper, kind=self.sorting.kind or paper.kind))


@dataclass(frozen=True)
class ArrangedLease:
    papers: tuple[FiledPaper, ...]
    abstract: LeaseAbstract

    @property
    def home(self) -> Home:
        return Home(Place.of(self.papers[0]), self.abstract.tenant, self.abstract.property, self.abstract.suites)


@dataclass(frozen=True)
class Arrangement:
    leases: tuple[ArrangedLease, ...]
    unplaced: tuple[Unplaced, ...]
    has_dated_roll: bool


def arrange(
    papers: Sequence[SortedPaper],
    tables: Sequence[TableReading],
    catalogue: Catalogue,
    undated: date,
    unopened: Sequence[str],
) -> Arrangement:
    """Each lease is folded for the date of the rent roll that lists it, else the latest roll's, else `undated`."""
    rolls = [(table.as_of, table) for table in tables if table.as_of and table.kind is SourceKind.RENT_ROLL]
    latest = max((day for day, _ in rolls), default=undated)
    grouping, named = _grouped([each for each in papers if not each.sorting.is_left_out], catalogue, latest)

    def folded(day: date) -> list[LeaseAbstract]:
        return [_named(each, named.get(n)) for n, each in enumerate(grouping.abstracts(day, unopened))]

    by_day, days = {latest: folded(latest)}, [latest] * len(grouping.leases)
    if any(day < latest for day, _ in rolls):
        for day, table in sorted(rolls, key=lambda roll: roll[0]):
            paired = pair(by_day[latest], table.leases, catalogue)
            days = [day if fits else before for fits, before in zip(paired, days, strict=True)]
    by_day |= {day: folded(day) for day in set(days) - {latest}}
    notes = {each.as_read.document: f"{each.as_read.source}: {each.note}" for each in papers if each.note}
    leases = []
    for n, own in enumerate(grouping.leases):
        abstract, noted = by_day[days[n]][n], dict.fromkeys(notes[e.document] for e in own if e.document in notes)
        leases.append(ArrangedLease(own, replace(abstract, notices=(*abstract.notices, *noted))))
    return Arrangement(tuple(leases), grouping.unplaced, bool(rolls))


def _grouped(papers: Sequence[SortedPaper], catalogue: Catalogue, day: date) -> tuple[Grouping, dict[int, Home]]:
    """With the leases, by position, that take their tenant from a person."""
    filed = {Place.of(each.as_read): each.filed for each in papers}
    said = {Place.of(each.as_read): each.sorting.home for each in papers if each.sorting.home}
    grouping = group_papers(list(filed.values()), catalogue)
    if not said:
        return grouping, {}
    homes = said | {place: home for place, home in _following(grouping, said).items() if place not in said}
    rest = group_papers([each for place, each in filed.items() if place not in homes], catalogue)
    leases, notices = [list(each) for each in rest.leases], dict(rest.notices)
    positions = {Place.of(each): n for n, own in enumerate(leases) for each in own}
    abstracts, begun = rest.abstracts(day), dict[Home, int]()
    for place in homes:
        home = _last_home(place, homes, list(filed))
        position = positions.get(home.beside) if home.beside else None
        if position is None and home.tenant:
            listed = [LeaseFile(home.property, home.suites, home.tenant)]
            position = next((n for n, fits in enumerate(pair(abstracts, listed, catalogue)) if fits), None)
        if position is None:
            position = begun.setdefault(replace(home, beside=None) if home.tenant else home, len(leases))
        if position == len(leases):
            leases.append([])
        leases[position].append(filed[place])
        if place in said:
            notice = f"A person filed {name_of(filed[place])} ({filed[place].source}) here."
            notices[position] = [*notices.get(position, ()), notice]
    moved = Grouping(tuple(map(tuple, leases)), rest.unplaced, notices)
    return moved, {position: home for home, position in begun.items() if home.tenant}


def _following(grouping: Grouping, said: dict[Place, Home]) -> dict[Place, Home]:
    """A lease that is moved to another tenant takes its amendments along, those that come later too."""
    homes: dict[Place, Home] = {}
    for papers in grouping.leases:
        originals = [Place.of(each) for each in papers if each.paper.kind is PaperKind.LEASE]
        if len(originals) == 1 and (home := said.get(originals[0])) and home != Home(home.beside):
            homes |= dict.fromkeys(map(Place.of, papers), home)
    return homes


def _last_home(place: Place, homes: dict[Place, Home], places: Sequence[Place]) -> Home:
    """The paper that one was filed beside may have been moved too. Papers filed beside each other end alike."""
    trail: list[Place] = []
    while place not in trail:
        trail.append(place)
        home = homes[place]
        beside = home.beside and home.beside.nearest(places)
        if beside not in homes:
            return replace(home, beside=beside or (None if home.tenant else home.beside))
        place = beside
    first = min(trail[trail.index(place) :])
    return replace(homes[first], beside=first)


def _named(abstract: LeaseAbstract, home: Home | None) -> LeaseAbstract:
    if home is None:
        return abstract
    is_another = abstract.tenant and abstract.tenant != home.tenant
    notices = (
        (*abstract.notices, f'The papers name the tenant "{abstract.tenant}".') if is_another else abstract.notices
    )
    return replace(abstract, tenant=home.tenant, property=home.property, suites=home.suites, notices=notices)
