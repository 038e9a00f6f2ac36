"""The lease that a row of the log is for. All that the row says of it must agree with the file."""

from collections import defaultdict

from abstracts.rent_roll.properties import is_code, is_respelled
from certificates.matching.strangers import may_be_one_tenant
from reading.likeness import names_agree, spellings
from reading.names import plain_words, split_suites
from review.selectors.ledger import Ledger
from review.seller_sheet.reading import Logged


class NoLease(LookupError):
    """The message names the cause."""


class LeaseFinder:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._catalogue = ledger, ledger.acquisition.catalogue
        self._by_suite: dict[str, set[int]] = defaultdict(set)
        self._by_tenant: dict[str, set[int]] = defaultdict(set)
        for lease in (each for each in ledger.leases.values() if each.in_file):
            for suite in split_suites(lease.suite_label):
                self._by_suite[self._catalogue.suite_key(suite)].add(lease.pk)
            for name in spellings(lease.tenant, self._catalogue):
                self._by_tenant[name].add(lease.pk)

    def lease_for(self, row: Logged) -> int:
        found = self._in_property(row, self._in_suite(row) if row.suite else self._named(row))
        if not found:
            raise NoLease("no lease in the file fits it")
        let_to_them = {pk for pk in found if self._is_let_to(pk, row.names)}
        if not let_to_them:
            raise NoLease(f'the file lets that suite to "{self._ledger.leases[min(found)].tenant}"')
        if len(found := let_to_them & self._named(row) or let_to_them) > 1:
            raise NoLease("several leases fit it")
        return found.pop()

    def _in_suite(self, row: Logged) -> set[int]:
        keys = (self._catalogue.suite_key(suite, row.building) for suite in split_suites(row.suite))
        known_by_name_alone = {pk for pk in self._named(row) if not self._ledger.leases[pk].suite_label}
        return {pk for key in keys for pk in self._by_suite.get(key, ())} or known_by_name_alone

    def _named(self, row: Logged) -> set[int]:
        keys = (key for name in row.names for key in spellings(name, self._catalogue))
        return {pk for key in keys for pk in self._by_tenant.get(key, ())}

    def _is_let_to(self, lease_id: int, names: tuple[str, ...]) -> bool:
        tenant = self._ledger.leases[lease_id].tenant
        agreeing = (names_agree(name, tenant, self._catalogue) or may_be_one_tenant(name, tenant) for name in names)
        return not (names and tenant) or any(agreeing)

    def _in_property(self, row: Logged, leases: set[int]) -> set[int]:
        homes = self._properties_called(row.building or row.sheet)
        if not homes and row.building:
            # A code, or a file that names no property, proves nothing either way. The tenant's name must then agree.
            every = self._ledger.properties.items()
            homes = {pk for pk, each in every if not each.name or is_code(each.name) != is_code(row.building)}
            if not (homes and row.names):
                raise NoLease(f'the file has no property "{row.building[:80]}"')
        return {pk for pk in leases if not homes or self._ledger.leases[pk].property_id in homes}

    def _properties_called(self, name: str) -> set[int]:
        named = {pk: each.name for pk, each in self._ledger.properties.items() if each.name and plain_words(name)}
        same = {pk for pk, own in named.items() if plain_words(own) == plain_words(name)}
        return same or {pk for pk, own in named.items() if is_respelled(own, name)}
