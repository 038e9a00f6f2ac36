"""Finding, among the leases already listed, the one that another source or a later roll speaks of."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from abstracts.lease_file import LeaseFile
from abstracts.rent_roll.properties import is_one_property, told_by_code
from reading.catalogue import Catalogue
from reading.likeness import names_agree
from reading.names import plain_words, tenant_names


class LeaseRegister:
    def __init__(self, catalogue: Catalogue, leases: Iterable[LeaseFile] = ()) -> None:
        self.catalogue = catalogue
        self.leases: list[LeaseFile] = []
        self._by_suite: dict[tuple[str, str], list[int]] = {}
        self._by_tenant: dict[str, list[int]] = {}
        self._properties: dict[str, str] = {}
        self._firsts: dict[str, LeaseFile] = {}  # a lease of each property
        self._keys: dict[str, set[str]] = {}
        self.extend(leases)

    def extend(self, leases: Iterable[LeaseFile]) -> None:
        for lease in leases:
            for key in self._suites(lease):
                self._by_suite.setdefault((lease.property, key), []).append(len(self.leases))
            for name in self._names(lease):
                self._by_tenant.setdefault(name, []).append(len(self.leases))
            self._properties.setdefault(plain_words(lease.property), lease.property)
            self._firsts.setdefault(lease.property, lease)
            self.leases.append(lease)

    def find(self, lease: LeaseFile) -> int | None:
        return next(self.find_all(lease), None)

    def find_all(self, lease: LeaseFile) -> Iterator[int]:
        """The same tenant in the same suite; or, where either has no suite, the tenant's only lease."""
        names = self._names(lease)
        for position in self._sharing_a_suite(lease):
            theirs = self._names(self.leases[position])
            if not names or not theirs or any(_same_name(one, other) for one in names for other in theirs):
                yield position
        named = self.of_tenant(lease)
        if not lease.suites and not any(self.leases[n].suites for n in named):
            yield from named
        elif len(named) == 1 and not (lease.suites and self.leases[named[0]].suites):
            yield named[0]

    def in_suite_of(self, lease: LeaseFile) -> int | None:
        return next(iter(self._sharing_a_suite(lease)), None)

    def respelled(self, lease: LeaseFile) -> list[int]:
        """Those in its suite whose tenant's name is all but the same."""
        sharing = self._sharing_a_suite(lease)
        return [n for n in sharing if names_agree(self.leases[n].tenant, lease.tenant, self.catalogue)]

    def of_tenant(self, lease: LeaseFile) -> list[int]:
        """Its tenant's, anywhere at its property."""
        return [n for n in self._named(lease) if self.leases[n].property == lease.property]

    def with_known_properties(self, leases: Sequence[LeaseFile]) -> list[LeaseFile]:
        """The leases under the names that their properties already have: one report's "B01" is another's mall."""
        if not self.leases:
            return list(leases)
        groups: dict[str, list[LeaseFile]] = {}
        for lease in leases:
            groups.setdefault(lease.property, []).append(lease)
        beside = {plain_words(name) for name in groups if name}
        names = {name: self._property_of(name, group, beside) for name, group in groups.items() if name}
        homes = [(lease, names.get(lease.property) or self._home_of(lease)) for lease in leases]
        return [lease if lease.property == home else replace(lease, property=home) for lease, home in homes]

    def _property_of(self, name: str, leases: list[LeaseFile], beside: set[str]) -> str:
        """Never another of those that its own source names beside it."""
        pairs: dict[str, list[tuple[LeaseFile, LeaseFile]]] = {}
        for lease in leases:
            for home, twin in self._homes(lease).items():
                pairs.setdefault(home, []).append((lease, twin))
        if coded := told_by_code(leases, self._firsts.values(), pairs):
            return coded
        if plain_words(name) in self._properties:
            return self._properties[plain_words(name)]
        homes = [
            home for home in pairs if plain_words(home) not in beside and is_one_property(pairs[home], len(leases))
        ]
        return max(homes, key=lambda home: len(pairs[home]), default=name)

    def _home_of(self, lease: LeaseFile) -> str:
        """For a lease that names no property, or one that is known by no name."""
        homes = set(self._homes(lease)) or {
            name for name in self._properties.values() if self._sharing_a_suite(replace(lease, property=name))
        }
        if len(homes) == 1:
            return homes.pop()
        return next(iter(self._properties.values())) if len(self._properties) == 1 else ""

    def _homes(self, lease: LeaseFile) -> dict[str, LeaseFile]:
        """The properties at which this tenant has this suite, each with that lease."""
        suites = self._suites(lease)
        others = (self.leases[position] for position in self._named(lease)[:200])
        return {other.property: other for other in others if not suites or suites & self._suites(other)}

    def _sharing_a_suite(self, lease: LeaseFile) -> list[int]:
        return sorted({n for key in self._suites(lease) for n in self._by_suite.get((lease.property, key), [])})

    def _named(self, lease: LeaseFile) -> list[int]:
        return sorted({position for name in self._names(lease) for position in self._by_tenant.get(name, [])})

    def _suites(self, lease: LeaseFile) -> set[str]:
        return {self.catalogue.suite_key(suite, lease.property) for suite in lease.suites}

    def _names(self, lease: LeaseFile) -> set[str]:
        if lease.tenant not in self._keys:
            self._keys[lease.tenant] = {self.catalogue.tenant_key(name) for name in tenant_names(lease.tenant)} - {""}
        return self._keys[lease.tenant]


def continuations(earlier: Sequence[LeaseFile], later: Sequence[LeaseFile], catalogue: Catalogue) -> list[int | None]:
    """For each later lease, the earlier one that goes on in it. A lease follows its tenant, whatever its terms."""
    register, taken = LeaseRegister(catalogue, earlier), set[int]()
    places: dict[int, int] = {}
    for find in (register.find_all, register.respelled):
        for n, lease in enumerate(later):
            if n not in places and (free := [place for place in find(lease) if place not in taken]):
                places[n] = free[0]
                taken.add(free[0])
    # A tenant has relocated where it leaves one lease and takes one. Of several, nothing says which became which.
    left = {n: set(register.of_tenant(lease)) - taken for n, lease in enumerate(later) if n not in places}
    wanted = Counter(place for own in left.values() for place in own)
    places |= {n: place for n, own in left.items() for place in own if len(own) == wanted[place] == 1}
    return [places.get(n) for n in range(len(later))]


def _same_name(one: str, other: str) -> bool:
    """Equal, or one cut short, as a report's column cuts it."""
    shorter, longer = sorted((one, other), key=len)
    return one == other or (len(shorter) >= 8 and longer.startswith(shorter))
