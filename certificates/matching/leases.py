"""A certificate finds its lease from the property, the premises clause and the tenant's name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from abstracts.lease_file import LeaseFile
from certificates.matching.names import NameIndex, Wording, live_text
from certificates.matching.premises import Premises, find_premises, without_slips
from certificates.matching.strangers import is_a_name, is_another_property, may_be_one_tenant
from reading.catalogue import AliasKind, Catalogue
from reading.intake.pages import Page
from reading.likeness import LETTERS_FOR_A_SLIP, names_agree, spellings
from reading.names import plain_words, suite_key, tenant_key
from reading.statements.records import Header, Statements, pages_of

MOST_SUGGESTIONS = 5
SURE_SUITE = 0.7
SURE_NAME = 0.7
# A lease is chosen only where it leads the next by this much.
LEAD = 0.05
# A chain's lease in another of the buildings is worth a suggestion and no more.
OTHER_BUILDING = 0.1
BARE_SUITE = 0.4
ELSEWHERE = "It names a property that is not in the file."


@dataclass(frozen=True)
class Match:
    index: int | None  # into the leases given; None where it is unsure
    reason: str
    suggestions: tuple[int, ...] = ()  # other likely leases, likeliest first
    is_anothers: bool = False  # it names another tenant or property than the lease that it points at


@dataclass(frozen=True)
class _Evidence:
    """For each lease that the certificate points at, how strongly, from 0 to 1."""

    suites: dict[int, float]
    names: dict[int, float]
    premises: list[Premises]
    elsewhere: bool  # it labels a property that the file does not have

    def ranked(self) -> list[int]:
        return sorted(
            {*self.suites, *self.names}, key=lambda lease: (-self.weight(lease), -self.names.get(lease, 0), lease)
        )

    def weight(self, lease: int) -> float:
        return self.suites.get(lease, 0) + self.names.get(lease, 0)

    @property
    def plain_suites(self) -> tuple[str, ...]:
        return self.premises[0].suites if self.premises and self.premises[0].plainly_stated else ()


class LeaseIndex:
    """The file's leases, indexed once for many certificates. `former` are lettings that it had, numbered after them."""

    def __init__(self, leases: Sequence[LeaseFile], catalogue: Catalogue, former: Sequence[LeaseFile] = ()) -> None:
        self.leases, self._present, self._catalogue = [*leases, *former], len(leases), catalogue
        self._by_suite: dict[str, set[int]] = defaultdict(set)
        for index, lease in enumerate(self.leases):
            for suite in (*lease.suites, lease.premises):
                for key in {suite_key(suite), catalogue.suite_key(suite, lease.property)} - {""}:
                    self._by_suite[key].add(index)
        self._aliased = {alias.property for alias in catalogue.aliases if alias.kind is AliasKind.SUITE}
        self._tenants = NameIndex(self._tenant_spellings())
        self._properties = NameIndex(
            (tenant_key(lease.property), n) for n, lease in enumerate(self.leases) if lease.property
        )

    def match(self, statements: Statements, pages: Sequence[Page]) -> Match:
        if not self.leases:
            return Match(None, "The file has no leases to match it with.")
        header, text = statements.header, live_text(pages_of(statements, pages))
        wording = Wording(text)
        evidence = self._weigh(header, text, wording)
        index, reason = self._choose(evidence)
        objection = "" if index is None else self._objection(index, header, wording, evidence)
        if objection:
            index, reason = None, objection
        others = tuple(lease for lease in evidence.ranked() if lease != index)
        return Match(index, reason, others[:MOST_SUGGESTIONS], is_anothers=bool(objection))

    def _objection(self, lease: int, header: Header, wording: Wording, evidence: _Evidence) -> str:
        """A paper belongs to a tenant, not to a suite."""
        file = self.leases[lease]
        if is_another_property(header.property, file.property, wording):
            return f'It names the property "{header.property}", and the file has "{file.property}".'
        if file.tenant and (other := self._other_tenant(lease, header, wording, evidence)):
            return f'It names "{other}" as tenant, and the file lets suite {file.suite} to "{file.tenant}".'
        return ""

    def _other_tenant(self, lease: int, header: Header, wording: Wording, evidence: _Evidence) -> str:
        """The model may take the buyer for the tenant, so the lease's tenant counts wherever the paper names it."""
        tenant, names = self.leases[lease].tenant, evidence.names
        if names.get(lease, 0) > SURE_NAME:
            return ""
        own = self._mentions(lease, wording)
        for other in evidence.ranked():
            # One that the text gives with its own suite is a neighbour in a remark.
            is_bare = not own and names.get(other, 0) == SURE_NAME and other not in evidence.suites
            if (is_bare or names.get(other, 0) > SURE_NAME) and self._mentions(other, wording) >= own:
                return self.leases[other].tenant
        is_named = own or lease in names or any(names_agree(n, tenant, self._catalogue) for n in header.other_names)
        is_stranger = is_a_name(header.tenant) and not (is_named or may_be_one_tenant(header.tenant, tenant))
        return header.tenant if is_stranger else ""

    def _mentions(self, lease: int, wording: Wording) -> int:
        return max(map(wording.mentions, spellings(self.leases[lease].tenant, self._catalogue)), default=0)

    def _tenant_spellings(self) -> list[tuple[str, int]]:
        declared = defaultdict(list)
        for alias in self._catalogue.aliases:
            if alias.kind is AliasKind.TENANT:
                declared[tenant_key(alias.means)].append(tenant_key(alias.spelling))
        own = [(name, n) for n, lease in enumerate(self.leases) for name in spellings(lease.tenant, self._catalogue)]
        return own + [(other, n) for name, n in own for other in declared.get(name, ())]

    def _weigh(self, header: Header, text: str, wording: Wording) -> _Evidence:
        premises = find_premises(header.suites, text)
        suites: dict[int, float] = {}
        for named in sorted(premises, key=lambda named: named.weight):
            suites.update({lease: named.weight for suite in named.suites for lease in self._on(suite)})
        names, bare_words = self._named(header.tenant, wording), _bare_words(text)
        for lease in names:
            # The header gives "2" for "Pad 2", and a number may be an address too; with the name it is the premises.
            if header.suites and self.leases[lease].suites and _is_part_of(header.suites[0], self.leases[lease].suites):
                suites[lease] = 1
            elif lease not in suites and any(each.casefold() in bare_words for each in self.leases[lease].suites):
                suites[lease] = BARE_SUITE
        here = self._in_property(header.property, wording)
        if here:
            suites = {lease: weight for lease, weight in suites.items() if lease in here}
            names = {lease: weight if lease in here else OTHER_BUILDING for lease, weight in names.items()}
        elsewhere = bool(header.property and self._properties.leases and not here)
        return _Evidence(suites, names, premises, elsewhere)

    def _on(self, suite: str) -> set[int]:
        key = suite_key(suite if suite_key(suite) in self._by_suite else without_slips(suite))
        found = set(self._by_suite.get(key, ()))
        for name in self._aliased:
            aliased = self._by_suite.get(self._catalogue.suite_key(suite, name), ())
            found |= {n for n in aliased if not name or plain_words(self.leases[n].property) == plain_words(name)}
        return found

    def _named(self, tenant: str, wording: Wording) -> dict[int, float]:
        names: dict[int, float] = {}
        for name, count in self._tenants.within(wording).items():
            # A neighbour may be named once in a remark, and a short name may be an ordinary word.
            is_party = len(name) >= LETTERS_FOR_A_SLIP and (count > 1 or not tenant)
            weight = SURE_NAME if is_party else 0.5
            names.update({lease: max(weight, names.get(lease, 0)) for lease in self._tenants.leases[name]})
        for name in spellings(tenant, self._catalogue):
            names.update({n: max(score, names.get(n, 0)) for n, score in self._tenants.like(name).items()})
        return names

    def _in_property(self, labelled: str, wording: Wording) -> set[int]:
        """The leases of the properties that the certificate names; none where it names none."""
        alike = self._properties.like(tenant_key(labelled)) if labelled else {}
        if best := max(alike.values(), default=0):
            return {lease for lease, score in alike.items() if score == best}
        return {lease for name in self._properties.within(wording) for lease in self._properties.leases[name]}

    def _choose(self, evidence: _Evidence) -> tuple[int | None, str]:
        suites, names = evidence.suites, evidence.names
        top_suite = max(suites.values(), default=0)
        both = {n: evidence.weight(n) for n in suites if names.get(n, 0) > OTHER_BUILDING}
        if evidence.plain_suites and top_suite == 1:
            # A remark about a neighbour names both its suite and its tenant, and must not outweigh the premises.
            both = {n: weight for n, weight in both.items() if suites[n] == 1 or names[n] > SURE_NAME}
        if both:
            return self._named_leader(both, "The suite and the tenant's name agree with the file.")
        named = {n: weight for n, weight in names.items() if weight >= SURE_NAME}
        if (evidence.plain_suites and top_suite == 1) or (top_suite >= SURE_SUITE and not named):
            return self._by_suite_alone(evidence)
        if named:
            return self._by_name_alone(named, evidence)
        if OTHER_BUILDING in names.values():
            return None, "The file has this tenant, but not at the property that the certificate names."
        if evidence.elsewhere:
            return None, ELSEWHERE
        return None, "Neither its suite nor its tenant's name was found in the file."

    def _by_suite_alone(self, evidence: _Evidence) -> tuple[int | None, str]:
        if evidence.elsewhere:
            return None, ELSEWHERE
        level = _level(evidence.suites)
        if len(level) > 1 and max(level) >= self._present:
            return None, "Its suite has had more than one tenant, and it names none of them."
        return _leader(evidence.suites, "Matched by its suite; the file's tenant is not named in it.")

    def _named_leader(self, weights: dict[int, float], reason: str) -> tuple[int | None, str]:
        """A tenant's present lease comes before a former one that fits no better."""
        present = {lease: weights[lease] for lease in _level(weights) if lease < self._present}
        return _leader(present or weights, reason)

    def _by_name_alone(self, named: dict[int, float], evidence: _Evidence) -> tuple[int | None, str]:
        if plain := evidence.plain_suites:
            # The file may write "B-210" where the certificate has "Building B, Suite 210".
            named = {n: weight for n, weight in named.items() if _may_be_one_suite(plain, self.leases[n].suites)}
            if not named:
                return None, f"It is for suite {plain[0]}, but the file has this tenant on another suite."
        return self._named_leader(named, "Matched by the tenant's name.")


def _bare_words(text: str) -> set[str]:
    """Those that could be a suite standing alone, in a table's cell or after a word other than "Suite"."""
    return set(re.findall(r"(?<![\w$/,.-])\w[\w-]+(?![\w/%-]|[,.]\d)", text.casefold()))


def _level(weights: dict[int, float]) -> list[int]:
    best = max(weights.values())
    return [lease for lease, weight in weights.items() if weight > best - LEAD]


def _leader(weights: dict[int, float], reason: str) -> tuple[int | None, str]:
    level = _level(weights)
    return (level[0], reason) if len(level) == 1 else (None, f"It fits {len(level)} leases equally well.")


def _is_part_of(written: str, filed: Sequence[str]) -> bool:
    return any(re.fullmatch(rf"(?:[a-z]{{3,}}-)?{re.escape(suite_key(written))}", suite_key(each)) for each in filed)


def _may_be_one_suite(written: Sequence[str], filed: Sequence[str]) -> bool:
    ours = [set(suite_key(without_slips(suite)).split("-")) for suite in written]
    theirs = [set(suite_key(suite).split("-")) for suite in filed if suite]
    return not theirs or any(one <= other or other <= one for one in ours for other in theirs)
