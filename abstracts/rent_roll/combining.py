"""Several sources made into one extract for each lease."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from abstracts.lease_file import FileValue, LeaseFile, RentStep
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.pairing import LeaseRegister
from abstracts.rent_roll.records import Notice, SourceKind, TableReading
from reading.catalogue import Catalogue
from reading.values import Kind
from reading.values.amendment import Amendment

Ranks = Mapping[str, SourceKind]  # the kind of source that comes first, by item key


@dataclass(frozen=True)
class Combined:
    leases: list[LeaseFile]
    warnings: list[Notice]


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
    for table in sorted(tables, key=lambda t: (t.supplement, t.kind is not SourceKind.RENT_ROLL, -_day(t).toordinal())):
        warnings += _add_table(table, register, parts)
    firsts = {key: first_source(key, catalogue, ranks or {}) for key in catalogue.keys}
    lists_amendments = any(table.supplement and lease.amendments for table in tables for lease in table.leases)
    leases = [_extract(each, firsts, lists_amendments) for each in parts]
    return Combined(leases, warnings + [notice for lease in leases for notice in _disagreements(lease, catalogue)])


def _day(table: TableReading) -> date:
    return table.as_of or date.min


def _add_table(table: TableReading, register: LeaseRegister, parts: list[_Parts]) -> list[Notice]:
    leases = register.with_known_properties(table.leases)
    found = [register.find(lease) for lease in leases]
    listing = {lease.property: parts[n].sources[0][0] for lease, n in zip(leases, found, strict=True) if n is not None}
    warnings = []
    for lease, position in zip(leases, found, strict=True):
        if position is None and (rival := register.in_suite_of(lease)) is not None:
            position = rival if same_terms(register.leases[rival], lease) else None
            warnings.append(_other_name(lease, register.leases[rival], joined=position is not None))
        elif position is None and _is_outranked(table, listing.get(lease.property), bool(parts)):
            warnings.append(
                Notice(
                    lease.listed_at,
                    f'"{lease.tenant or lease.suite}" is left out: the newest rent roll does not list it.',
                )
            )
        elif position is None:
            position = len(parts)
            parts.append(_Parts())
        if position is not None:
            parts[position].sources.append((table, lease))
    register.extend(each.sources[0][1] for each in parts[len(register.leases) :])
    return warnings


def _is_outranked(table: TableReading, listing: TableReading | None, any_listed: bool) -> bool:
    if listing is None or listing.kind is not SourceKind.RENT_ROLL:
        return table.supplement and any_listed
    return table.supplement or table.kind is SourceKind.ABSTRACT or date.min < _day(table) < _day(listing)


def same_terms(one: LeaseFile, other: LeaseFile, keys: Sequence[str] = (Role.EXPIRATION, Role.RENT)) -> bool:
    """Whether two names in one suite are plainly one lease: it ends on the same day or pays the same rent."""
    shared = [key for key in keys if key in one.values and key in other.values]
    return any(one.values[key].value == other.values[key].value for key in shared)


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
        values=values,
        rent_steps=_rent_steps(ranked[Role.RENT], values.get(Role.RENT)),
        amendments=tuple(dict.fromkeys(each for some in listed for each in some))
        if listed or lists_amendments
        else None,
        notes=tuple(dict.fromkeys(note for lease in leases for note in lease.notes)),
    )


def _ranked(parts: _Parts, first: SourceKind) -> list[tuple[TableReading, LeaseFile]]:
    return sorted(parts.sources, key=lambda source: (source[0].supplement, source[0].kind is not first))


def _best(found: list[FileValue]) -> FileValue:
    return replace(found[0], others=tuple(other for other in found[1:] if other.value != found[0].value))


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
    older = (lease for table, lease in ranked[1:] if table.kind is ranked[0][0].kind and not table.supplement)
    return with_earlier_rents(steps, rent, next(older, None))


def with_earlier_rents(
    steps: tuple[RentStep, ...], rent: FileValue | None, earlier: LeaseFile | None
) -> tuple[RentStep, ...]:
    """Before the date of this roll, the rent is what the roll then in force said, unless a step dates the change."""
    was = earlier.values.get(Role.RENT) if earlier else None
    if not (earlier and rent and was and rent.as_of):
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
            compared = f"{catalogue.item(key).label}, suite {lease.suite}: {value.value.display} is compared"
            yield Notice(value.source, f"{compared}; {other.source} has {other.value.display}.")
