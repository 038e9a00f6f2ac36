"""A data room's papers, grouped by lease. What the papers say decides; a folder only breaks a tie."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from abstracts.folding.findings import empty, name_of, unsure
from abstracts.folding.folding import fold
from abstracts.folding.kinship import SURE_KIN, Kinship, Traits, kinship, traits_of
from abstracts.folding.records import COMMENCEMENT, TERM_LABELS, FiledPaper, LeaseAbstract, Link
from abstracts.folding.unopened import leases_near
from reading.catalogue import Catalogue
from reading.leases.records import PaperKind, Role, Says

logger = logging.getLogger(__name__)

SOME_KIN = 1.0  # a score: more than a building in common

_NOT_LATER = (PaperKind.LEASE, PaperKind.OTHER)


@dataclass(frozen=True)
class Unplaced:
    filed: FiledPaper
    reason: str
    may_change: tuple[int, ...] = ()  # the leases that it may belong to, by position


@dataclass(frozen=True)
class Grouping:
    leases: tuple[tuple[FiledPaper, ...], ...]
    unplaced: tuple[Unplaced, ...]
    notices: dict[int, list[str]] = field(default_factory=dict)  # by lease: papers placed in spite of a difference

    def abstracts(self, as_of: date, unopened: Sequence[str] = ()) -> list[LeaseAbstract]:
        """One for each lease, in their order. `unopened` are the paths of files that may hide a paper."""
        doubts: list[list[str]] = [[] for _ in self.leases]
        for each in self.unplaced:
            named = f"{name_of(each.filed)} ({each.filed.source})"
            for position in each.may_change if (each.filed.paper.dated or as_of) <= as_of else ():
                doubts[position].append(f"{named} could not be placed, and may change this lease.")
        for path in unopened:
            for position in leases_near(path, self.leases):
                doubts[position].append(f"{path} could not be read, and may change this lease.")
        return [self._abstract(position, as_of, own) for position, own in enumerate(doubts)]

    def _abstract(self, position: int, as_of: date, doubts: Sequence[str]) -> LeaseAbstract:
        try:
            abstract = fold(self.leases[position], as_of)
        except Exception as error:  # a fault of ours costs one lease and not the data room
            logger.error("Folding a lease failed", exc_info=error)
            abstract = _unfolded(self.leases[position], as_of, error)
        terms = {
            key: unsure(term, doubts[0]) if doubts and term.value and key != COMMENCEMENT else term
            for key, term in abstract.terms.items()
        }
        return replace(abstract, terms=terms, notices=(*abstract.notices, *self.notices.get(position, ()), *doubts))


def _unfolded(papers: Sequence[FiledPaper], as_of: date, error: Exception) -> LeaseAbstract:
    """Enough to find its row of the roll, and to open its papers."""

    def named(tag: Says) -> list[str]:
        return [name for each in papers for name in each.paper.names(tag)]

    failed = f"Estoppel Desk failed on this lease's papers ({type(error).__name__}), so no term or right is given."
    return LeaseAbstract(
        as_of,
        next(iter(named(Says.ASSIGNEE)[-1:] + named(Says.TENANT)), ""),
        suites=tuple(named(Says.SUITE)[:1]),
        terms=dict.fromkeys(TERM_LABELS, empty(failed)),
        chain=tuple(Link(name_of(e), e.paper.kind, e.paper.dated, e.cite(e.paper.opening)) for e in papers),
        notices=(f"{failed} Please report it.",),
    )


@dataclass(frozen=True, eq=False)
class _Paper:
    filed: FiledPaper
    traits: Traits

    @property
    def kind(self) -> PaperKind:
        return self.filed.paper.kind

    @property
    def is_original(self) -> bool:
        """A lease that recites an earlier one restates it."""
        return self.kind is PaperKind.LEASE and not self.filed.paper.of(Role.LEASE)


class _Lease:
    def __init__(self, first: _Paper) -> None:
        self.papers, self.traits = [first.filed], first.traits
        self.notices: list[str] = []
        self._kinships: dict[_Paper, Kinship] = {}

    def kinship(self, paper: _Paper) -> Kinship:
        if paper not in self._kinships:
            self._kinships[paper] = kinship(paper.traits, self.traits, is_original=paper.is_original)
        return self._kinships[paper]

    def add(self, paper: _Paper) -> None:
        self.papers.append(paper.filed)
        if paper.kind is PaperKind.OTHER:  # a sublease or a guaranty names other parties
            return
        if doubt := self.kinship(paper).doubt:
            named = f"{name_of(paper.filed)} ({paper.filed.source})"
            self.notices.append(f"{named} is taken as a paper of this lease, though it gives another {doubt}.")
        self.traits, self._kinships = self.traits | paper.traits, {}


def group_papers(papers: Sequence[FiledPaper], catalogue: Catalogue) -> Grouping:
    """The order in which the papers are given makes no difference."""
    ordered = sorted((_Paper(each, traits_of(each, catalogue)) for each in papers), key=_precedence)
    leases: list[_Lease] = []
    waiting = _place([each for each in ordered if each.kind is PaperKind.LEASE], leases)
    waiting = _place([*waiting, *(each for each in ordered if each.kind not in _NOT_LATER)], leases)
    unplaced = [_unplaced(each, leases) for each in waiting]
    for each in (each for each in ordered if each.kind is PaperKind.OTHER):
        if not _join(each, leases, SURE_KIN):
            unplaced.append(Unplaced(each.filed, "It is not a lease, an amendment, or another paper that sets terms."))
    notices = {position: each.notices for position, each in enumerate(leases) if each.notices}
    return Grouping(tuple(tuple(each.papers) for each in leases), tuple(unplaced), notices)


def _precedence(paper: _Paper) -> tuple[bool, date, str, int, str]:
    filed = paper.filed
    return not paper.traits.names, filed.paper.dated or date.max, filed.document, filed.paper.opening.page, filed.source


def _place(waiting: list[_Paper], leases: list[_Lease]) -> list[_Paper]:
    """The surest first, since each paper placed may bring the name or the date that places the next."""
    while waiting:
        for least in (SURE_KIN, SOME_KIN):
            if len(left := [each for each in waiting if not _join(each, leases, least)]) < len(waiting):
                break
        else:
            left = _begin_leases(waiting, leases)
        if len(left) == len(waiting):
            left = [each for each in waiting if not _join(each, _only_home(each, leases), 0)]
        if len(left) == len(waiting):
            break
        waiting = left
    return waiting


def _join(paper: _Paper, leases: Sequence[_Lease], least: float) -> bool:
    best = _likeliest(paper, leases, least)
    best = best if len(best) == 1 else _in_its_folder(paper, best)
    if len(best) == 1:
        best[0].add(paper)
    return len(best) == 1


def _likeliest(paper: _Paper, leases: Sequence[_Lease], least: float) -> list[_Lease]:
    kinships = [(lease, lease.kinship(paper)) for lease in leases]
    scores = [(lease, each.score) for lease, each in kinships if each.score >= least and not each.is_another_lease]
    top = max((score for _, score in scores), default=0)
    return [lease for lease, score in scores if score == top]


def _in_its_folder(paper: _Paper, leases: Sequence[_Lease]) -> list[_Lease]:
    return [lease for lease in leases if paper.traits.folders & lease.traits.folders]


def _only_home(paper: _Paper, leases: Sequence[_Lease]) -> list[_Lease]:
    """With nothing else to go by: the only lease that there is, or the only one in its folder."""
    homes = leases if len(leases) == 1 else _in_its_folder(paper, leases)
    return list(homes) if len(homes) == 1 else []


def _begin_leases(waiting: Sequence[_Paper], leases: list[_Lease]) -> list[_Paper]:
    """Those that are left, once each paper that is shown to be of a lease not yet met has begun one."""
    left = []
    for paper in waiting:
        is_apart = any(lease.kinship(paper).is_another_lease for lease in leases)
        is_known = paper.kind is PaperKind.LEASE or bool(paper.traits.names)
        if not leases or (is_apart and is_known and not _likeliest(paper, leases, SOME_KIN)):
            leases.append(_Lease(paper))
        else:
            left.append(paper)
    return left


def _unplaced(paper: _Paper, leases: Sequence[_Lease]) -> Unplaced:
    if rivals := _likeliest(paper, leases, SOME_KIN):
        reason = f"It suits {len(rivals)} leases alike, and does not say which it belongs to."
    else:
        open_ones = [lease for lease in leases if not lease.kinship(paper).is_another_lease]
        rivals = open_ones if len(leases) == 1 else _in_its_folder(paper, open_ones)
        reason = "Nothing in it shows which lease it belongs to."
        if paper.traits.names:
            reason = "No lease among these papers is that tenant's."
    return Unplaced(paper.filed, reason, tuple(leases.index(each) for each in rivals))
