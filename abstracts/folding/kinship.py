"""What shows that a paper belongs with others, and what shows that it does not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from rapidfuzz import fuzz

from abstracts.folding.chain import NEAR_DAYS
from abstracts.folding.findings import facts
from abstracts.folding.records import FiledPaper
from reading.catalogue import Catalogue
from reading.leases.records import PaperKind, Role, Says
from reading.likeness import likeness, spellings
from reading.names import plain_words, split_suites, suite_key

SURE_KIN = 3.0  # a score: the same tenant, or the same lease by its date
NEARLY_ALIKE = 80

_NAMES = (Says.TENANT, Says.ASSIGNEE)
_STREET_NUMBER = re.compile(r"\b\d{2,6}(?= [a-z])")


@dataclass(frozen=True)
class Traits:
    """Of one paper, or of all that are known to be one lease's."""

    names: frozenset[str]
    preambles: frozenset[str]  # the sentences that name the parties, where a successor's former name stands
    lease_dates: frozenset[date]
    other_dates: frozenset[date]  # of the lease's later papers, its signatures and its start
    recited: frozenset[date]  # of earlier papers
    suites: frozenset[str]  # held already
    added: frozenset[str]  # the suites that it adds
    places: frozenset[str]
    documents: frozenset[str]
    folders: frozenset[str]

    def __or__(self, other: "Traits") -> "Traits":
        return Traits(*(ours | theirs for ours, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))


@dataclass(frozen=True)
class Kinship:
    score: float  # under nought where more speaks against than for
    is_another_lease: bool
    doubt: str  # what differs, in words


def traits_of(filed: FiledPaper, catalogue: Catalogue) -> Traits:
    paper = filed.paper

    def days(*roles: Role) -> frozenset[date]:
        return frozenset(each.day for role in roles for each in facts(filed, role) if each.day)

    def suites(*tags: Says) -> frozenset[str]:
        named = (suite for tag in tags for words in paper.names(tag) for suite in split_suites(words))
        return frozenset(filter(None, map(suite_key, named)))

    is_lease = paper.kind is PaperKind.LEASE  # which may list its own premises part by part
    introducing = [each for tag in (*_NAMES, Role.DATED, Role.LEASE) for each in facts(filed, tag)]
    return Traits(
        frozenset(key for tag in _NAMES for name in paper.names(tag) for key in spellings(name, catalogue)),
        frozenset(f" {plain_words(each.pin.quote)} " for each in introducing),
        days(Role.LEASE) | frozenset(filter(None, [paper.lease_dated])),
        days(Role.DATED, Role.SIGNED, Role.START),
        days(Role.PRIOR),
        suites(Says.SUITE, Says.SUITE_ADDED if is_lease else Says.SUITE_REMOVED),
        suites(Says.SUITE_ADDED),
        frozenset(map(plain_words, paper.names(Says.PROPERTY))),
        frozenset([filed.document]),
        frozenset(filter(None, [filed.source.rpartition("/")[0]])),
    )


def kinship(paper: Traits, lease: Traits, *, is_original: bool) -> Kinship:
    """A reader may miss or mistake any one thing. So a later paper is of another lease only where two things differ."""
    name, dated = _of_names(paper, lease), _of_dates(paper, lease)
    suite, place = _of_suites(paper, lease), _of_places(paper.places, lease.places)
    differing = [what for what, weight in (("tenant", name), ("lease date", dated), ("suite", suite)) if weight < 0]
    # A tenant that moves changes its suite and its address at once, and keeps its lease.
    is_another = dated < SURE_KIN and (name < 0) + (dated < 0) + (min(suite, place) < 0) > 1
    if is_original:
        is_another = is_another or suite < 0 or (name < 0 and min(dated, suite) <= 0)
    is_bound_in = not paper.documents.isdisjoint(lease.documents)
    score = name + dated + suite + place + is_bound_in
    return Kinship(score, is_another, " and ".join(differing))


def _of_names(paper: Traits, lease: Traits) -> float:
    if not (paper.names or lease.names):
        return 0
    closest = max((_closeness(one, other) for one in paper.names for other in lease.names), default=0)
    if closest <= 0 and (_is_named(paper.names, lease.preambles) or _is_named(lease.names, paper.preambles)):
        return 2
    return closest


@lru_cache(maxsize=65536)
def _closeness(one: str, other: str) -> float:
    """Names that begin alike, or nearly are alike, say nothing either way."""
    if alike := likeness(one, other):
        return SURE_KIN + alike - 0.5
    return 0 if one.split()[0] == other.split()[0] or fuzz.ratio(one, other) >= NEARLY_ALIKE else -1


def _is_named(names: Iterable[str], sentences: frozenset[str]) -> bool:
    return any(f" {name} " in sentence for name in names for sentence in sentences)


def _of_dates(paper: Traits, lease: Traits) -> float:
    if paper.lease_dates & lease.lease_dates:
        return SURE_KIN
    if paper.recited & (lease.other_dates | lease.recited) or lease.recited & paper.other_dates:
        return 2
    if not (paper.lease_dates and lease.lease_dates):
        return 0
    known = lease.lease_dates | lease.other_dates
    is_near = any(abs((one - other).days) <= NEAR_DAYS for one in paper.lease_dates for other in known)
    return 0 if is_near else -2


def _of_suites(paper: Traits, lease: Traits) -> float:
    if (paper.suites | paper.added) & (lease.suites | lease.added):
        return 2
    return -1 if paper.suites and lease.suites else 0


def _of_places(ours: frozenset[str], theirs: frozenset[str]) -> float:
    """One paper gives a building's name and the next its address, so only two addresses can differ."""
    if any(likeness(one, other) for one in ours for other in theirs):
        return 0.25
    own, other = ({number for place in places for number in _STREET_NUMBER.findall(place)} for places in (ours, theirs))
    return -0.25 if own and other and own.isdisjoint(other) else 0
