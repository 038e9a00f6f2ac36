"""Which of the leases that a rent roll lists each abstract is of."""

from collections.abc import Sequence
from dataclasses import dataclass

from abstracts.folding.records import AREA, EXPIRATION, RENT, LeaseAbstract
from abstracts.lease_file import LeaseFile
from reading.catalogue import Catalogue
from reading.likeness import likeness, spellings
from reading.names import plain_words


@dataclass(frozen=True)
class Fit:
    """How well an abstract suits a listed lease."""

    name: float  # how surely a tenant of the papers, present or former, is the one listed
    suites: frozenset[str]  # the keys of those that they share
    is_elsewhere: bool  # both name suites, and none is shared
    terms: int  # how many of area, expiration and rent are the same
    property: bool

    def is_enough(self, *, is_named: bool) -> bool:
        """A new tenant may take the old one's space, but seldom its last day or its rent too."""
        if self.name:
            return not self.is_elsewhere or self.terms > 0
        return bool(self.suites) and self.terms >= (2 if is_named else 1)

    def rank(self) -> tuple[bool, bool, int, bool, float]:
        return bool(self.name), bool(self.suites), self.terms, self.property, self.name


def pair(
    abstracts: Sequence[LeaseAbstract], leases: Sequence[LeaseFile], catalogue: Catalogue
) -> list[dict[int, Fit] | None]:
    """For each abstract, its listed leases by position: several where the roll has a row for each of its suites.

    It is None where several suit alike, since a guess would compare one lease with another's papers.
    """
    names = [spellings(lease.tenant, catalogue) for lease in leases]
    return [_best(_fits(abstract, leases, names, catalogue)) for abstract in abstracts]


def _fits(
    abstract: LeaseAbstract, leases: Sequence[LeaseFile], names: Sequence[set[str]], catalogue: Catalogue
) -> dict[int, Fit]:
    own = {key for name in (abstract.tenant, *abstract.former_tenants) for key in spellings(name, catalogue)}
    fits: dict[int, Fit] = {}
    for position, (lease, theirs) in enumerate(zip(leases, names, strict=True)):
        name = max((likeness(one, other) for one in own for other in theirs), default=0.0)
        ours, listed = (
            {catalogue.suite_key(suite, lease.property) for suite in each.suites} for each in (abstract, lease)
        )
        if name or ours & listed:
            is_there = bool(likeness(plain_words(abstract.property), plain_words(lease.property)))
            is_elsewhere = bool(ours and listed and ours.isdisjoint(listed))
            fit = Fit(name, frozenset(ours & listed), is_elsewhere, _same_terms(abstract, lease), is_there)
            fits |= {position: fit} if fit.is_enough(is_named=bool(own and theirs)) else {}
    return fits


def _same_terms(abstract: LeaseAbstract, lease: LeaseFile) -> int:
    listed = {key: value.value for key, value in lease.values.items()} | lease.particulars
    keys = [key for key in (AREA, EXPIRATION, RENT) if key in listed and key in abstract.terms]
    return sum(abstract.terms[key].value == listed[key] for key in keys)


def _best(fits: dict[int, Fit]) -> dict[int, Fit] | None:
    ordered = sorted(fits.items(), key=lambda each: each[1].rank(), reverse=True)
    taken = dict(ordered[:1])
    for position, fit in ordered[1:]:
        if fit.name and fit.suites and all(fit.suites.isdisjoint(each.suites) for each in taken.values()):
            taken[position] = fit
        elif fit.rank() == ordered[0][1].rank():
            return None
    return taken
