"""Several sources made into one extract for each lease."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from abstracts.folding.records import LeaseAbstract
from abstracts.lease_file import FileValue, LeaseFile, RentStep
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.pairing import LeaseRegister
from abstracts.rent_roll.properties import agreements
from abstracts.rent_roll.records import Notice, SourceKind, TableReading
from reading.catalogue import Catalogue
from reading.likeness import names_agree
from reading.values import Kind
from reading.values.amendment import Amendment

Ranks = Mapping[str, SourceKind]  # the kind of source that comes first, by item key


@dataclass(frozen=True)
class Combined:
    leases: list[LeaseFile]
    warnings: list[Notice]
    left_out: list[LeaseAbstract] = field(default_factory=list)  # leases of tenants that the rent roll does not list


@dataclass
class _Parts:
    """One lease as each source has it. The first is the source that lists it."""

    sources: list[tuple[TableReading, LeaseFile]] = field(default_factory=list)


def first_source(key: str, catalogue: Catalogue, ranks: Ranks) -> SourceKind:
    return ranks.get(key) or (SourceKind.RENT_ROLL if catalogue.item(key).kind is Kind.MONEY else SourceKind.ABSTRACT)


def combine(tables: Sequence[TableReading], catalogue: Catalogue, ranks: Ranks | None = None) -> Combined:
    """The newest rent roll says who the tenants are. Every source that has a lease adds its values."""
    if len(tables) == 1 and not tables[0].supplement:
        return Combined(list(tables[0].leases), [])
    register, parts, warnings = LeaseRegister(catalogue), list[_Parts](), list[Notice]()
    for table in sorted(tables, key=_precedence):
        warnings += _add_table(table, register, parts)
    firsts = {key: first_source(key, catalogue, ranks or {}) for key in catalogue.keys}
    lists_amendments = any(table.supplement and lease.amendments for table in tables for lease in table.leases)
    leases = [_extract(each, firsts, lists_amendments) for each in parts]
    return Combined(leases, warnings + [notice for lease in leases for notice in _disagreements(lease, catalogue)])


def _precedence(table: TableReading) -> tuple[bool, bool, int, bool, float]:
    is_doubtful = not (table.as_of or table.kind_is_said)
    return (
        table.supplement,
        table.kind is not SourceKind.RENT_ROLL,
        -_day(table).toordinal(),
        is_doubtful,
        -_import(table),
    )


def _day(table: TableReading) -> date:
    return table.as_of or date.min


def _import(table: TableReading) -> float:
    return table.imported_in or math.inf


def _add_table(table: TableReading, register: LeaseRegister, parts: list[_Parts]) -> list[Notice]:
    leases = register.with_known_properties(table.leases)
    found = [list(dict.fromkeys(register.find_all(lease)))[: max(1, len(lease.suites))] for lease in leases]
    listing = {lease.property: parts[n[0]].sources[0][0] for lease, n in zip(leases, found, strict=True) if n}
    balance: Counter[str] = Counter()  # by property, the leases that are listed already less those that are not
    for lease, positions in zip(leases, found, strict=True):
        balance[lease.property] += 1 if positions else -1
    warnings = []
    for lease, positions in zip(leases, found, strict=True):
        roll = listing.get(lease.property)
        if len(positions) > 1:
            lease, together = _without_sums(lease, [register.leases[n] for n in positions], register.catalogue)
            warnings += together
        elif not positions and (rival := register.in_suite_of(lease)) is not None:
            positions = [rival] if _is_one_lease(register.leases[rival], lease, register.catalogue) else []
            warnings.append(_other_name(lease, register.leases[rival], joined=bool(positions)))
        elif not positions and _is_outranked(table, roll, bool(parts), overlaps=balance[lease.property] >= 0):
            name = lease.tenant or lease.suite
            warnings.append(Notice(lease.listed_at, f'"{name}" is left out: the newest rent roll does not list it.'))
        elif not positions:
            positions = [len(parts)]
            parts.append(_Parts())
            if roll and roll.kind is SourceKind.RENT_ROLL:
                lacks = f'"{lease.tenant or lease.suite}" is kept, though {roll.name} does not list it'
                warnings.append(Notice(lease.listed_at, f"{lacks}: no date shows which roll is the newer."))
        for position in positions:
            parts[position].sources.append((table, lease))
    register.extend(each.sources[0][1] for each in parts[len(register.leases) :])
    return warnings


def _is_outranked(table: TableReading, listing: TableReading | None, any_listed: bool, *, overlaps: bool) -> bool:
    """Whether another source says who the tenants are. A roll with no date is older than one with a date."""
    if listing is None or listing.kind is not SourceKind.RENT_ROLL:
        return table.supplement and any_listed
    is_older = _day(table) < _day(listing) or (overlaps and _import(table) < _import(listing))
    return table.supplement or table.kind is SourceKind.ABSTRACT or is_older or table.may_abstract(listing)


def _without_sums(lease: LeaseFile, listed: list[LeaseFile], catalogue: Catalogue) -> tuple[LeaseFile, list[Notice]]:
    """One row for several leases gives each its dates and options. Its amounts are of all together, and of none."""
    sums = {
        key: found
        for key, found in lease.values.items()
        if found.value.kind in (Kind.MONEY, Kind.COUNT) and key != Role.OPTIONS and not found.value.is_nil
    }
    warnings = []
    for key, found in sums.items():
        theirs = [Decimal(each.values[key].value.text) for each in listed if key in each.values]
        if sum(theirs) != Decimal(found.value.text):
            total = f"{catalogue.item(key).label}: {found.display} is for {lease.suite} together"
            other = f", whose own add up to {sum(theirs):,}" if theirs else ""
            warnings.append(Notice(found.source, f"{total}, and is not compared: they are separate leases{other}."))
    values = {key: found for key, found in lease.values.items() if key not in sums}
    return replace(lease, values=values, area=None, rent_steps=(), unread=(*lease.unread, *sums)), warnings


def _is_one_lease(one: LeaseFile, other: LeaseFile, catalogue: Catalogue) -> bool:
    """Under two names in one suite. A new tenant may take over the old one's last day, but seldom its rent too."""
    return sum(agreements(one, other)) >= (1 if names_agree(one.tenant, other.tenant, catalogue) else 2)


def _other_name(lease: LeaseFile, listed: LeaseFile, *, joined: bool) -> Notice:
    clash = f'Suite {lease.suite} is let to "{lease.tenant}" here and to "{listed.tenant}" at {listed.listed_at}.'
    if joined:
        return Notice(lease.listed_at, f"{clash} Their terms agree, so they are read as one lease.")
    return Notice(lease.listed_at, f"{clash} This row is left out: if they are one tenant, declare an alias.")


def _extract(parts: _Parts, firsts: dict[str, SourceKind], lists_amendments: bool) -> LeaseFile:
    leases = [lease for _, lease in parts.sources]
    if len(leases) == 1 and not lists_amendments:
        return leases[0]
    ranked = {key: _ranked(parts, first) for key, first in firsts.items()}
    values = {
        key: _best(found) for key in firsts if (found := [e.values[key] for _, e in ranked[key] if key in e.values])
    }
    listed: list[tuple[Amendment, ...]] = [lease.amendments for lease in leases if lease.amendments is not None]
    return replace(
        leases[0],
        property=next((lease.property for lease in leases if lease.property), ""),
        suites=next((lease.suites for lease in leases if lease.suites), ()),
        tenant=next((lease.tenant for lease in leases if lease.tenant), ""),
        area=next((lease.area for lease in leases if lease.area), None),
        commenced=next((lease.commenced for _, lease in _ranked(parts, SourceKind.ABSTRACT) if lease.commenced), None),
        dated=next((lease.dated for _, lease in _ranked(parts, SourceKind.ABSTRACT) if lease.dated), None),
        values=values,
        rent_steps=_rent_steps(ranked[Role.RENT], values.get(Role.RENT)),
        amendments=tuple(dict.fromkeys(each for some in listed for each in some))
        if listed or lists_amendments
        else None,
        notes=tuple(dict.fromkeys(note for lease in leases for note in lease.notes)),
        unread=tuple(dict.fromkeys(key for lease in leases for key in lease.unread if key not in values)),
    )


def _ranked(parts: _Parts, first: SourceKind) -> list[tuple[TableReading, LeaseFile]]:
    return sorted(parts.sources, key=lambda source: (source[0].supplement, source[0].kind is not first))


def _best(found: list[FileValue]) -> FileValue:
    best = found[0]
    return replace(best, others=tuple(e for e in found[1:] if e.differs_from(best)))


def _rent_steps(ranked: list[tuple[TableReading, LeaseFile]], rent: FileValue | None) -> tuple[RentStep, ...]:
    """The compared rent holds on its own date. Other sources say what came before it and what follows."""
    steps = next((lease.rent_steps for _, lease in ranked if lease.rent_steps), ())
    if rent is None:
        return steps
    begun = [step for step in steps if step.starts <= (rent.as_of or date.today())]
    if begun and begun[-1].rent.value == rent.value:
        steps = tuple(
            replace(step, rent=replace(step.rent, others=rent.others)) if step is begun[-1] else step for step in steps
        )
    elif steps:
        steps = (RentStep(date.min, rent), *steps[len(begun) :])
    first = ranked[0][0]
    older = (e for t, e in ranked[1:] if t.kind is first.kind and not (t.supplement or t.may_abstract(first)))
    return with_earlier_rents(steps, rent, next(older, None))


def with_earlier_rents(
    steps: tuple[RentStep, ...], rent: FileValue | None, earlier: LeaseFile | None
) -> tuple[RentStep, ...]:
    """Before the date of this roll, the rent is what the roll then in force said, unless a step dates the change."""
    was = earlier.values.get(Role.RENT) if earlier else None
    if not (earlier and rent and was and rent.as_of) or rent.is_from_lease or was.is_from_lease:
        return steps
    since = was.as_of or date.min
    if since > rent.as_of or (since == rent.as_of and not earlier.rent_steps):
        return steps
    history = earlier.rent_steps or (RentStep(date.min, was),)
    change = next((step.starts for step in steps if since < step.starts <= rent.as_of), rent.as_of)
    if since == rent.as_of:  # a corrected roll replaces the rent of its date, and keeps what came before
        change = max((step.starts for step in history if step.starts <= rent.as_of), default=date.min)
    before = tuple(step for step in history if step.starts < change)
    after = tuple(step for step in steps if step.starts >= change)
    timeline = before + (after if after and after[0].starts == change else (RentStep(change, rent), *after))
    return timeline if len({step.rent.value for step in timeline}) > 1 else ()


def _disagreements(lease: LeaseFile, catalogue: Catalogue) -> Iterator[Notice]:
    for key, value in lease.values.items():
        for other in value.others:
            yield disagreement(lease, catalogue.item(key).label, value, other)


def disagreement(lease: LeaseFile, label: str, value: FileValue, other: FileValue) -> Notice:
    compared = f"{label}, suite {lease.suite}: {value.display} is compared"
    return Notice(value.source, f"{compared}; {other.source} has {other.display}.")
