"""Leases as a source of the file. They rank below a rent roll and an abstract, and list tenants only without one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from abstracts.amendment_names import is_same_amendment
from abstracts.folding import records
from abstracts.folding.records import RENT, LeaseAbstract, Term
from abstracts.lease_file import FileValue, LeaseFile, RentStep, lease_steps
from abstracts.lease_pairing import Fit, pair
from abstracts.rent_roll.combining import Combined, Ranks, combine, disagreement
from abstracts.rent_roll.records import Notice, SourceKind, TableReading
from reading.catalogue import Catalogue
from reading.leases.records import PaperKind
from reading.likeness import likeness
from reading.names import plain_words
from reading.values.amendment import Amendment

_SUMS = (records.AREA, RENT, records.DEPOSIT, records.LETTER_OF_CREDIT)


def combine_with_leases(
    tables: Sequence[TableReading],
    abstracts: Sequence[LeaseAbstract],
    catalogue: Catalogue,
    ranks: Ranks | None = None,
    property_name: str = "",
) -> Combined:
    """`property_name` is a person's name for the property of the leases that no table lists."""
    combined = combine(tables, catalogue, ranks)
    leases, warnings = list(combined.leases), list(combined.warnings)
    has_roll = any(table.kind is SourceKind.RENT_ROLL and table.leases and not table.supplement for table in tables)
    paired = pair(abstracts, leases, catalogue)
    holders = _holders(abstracts, paired)
    unlisted, left_out = [], []
    for number, (abstract, fits) in enumerate(zip(abstracts, paired, strict=True)):
        won = {position: fit for position, fit in (fits or {}).items() if holders[position][0] == number}
        for position, fit in won.items():
            listed, rivals = leases[position], [(paired[each] or {})[position] for each in holders[position][1:]]
            is_in_parts = len(won) > 1 or any(each.suites - fit.suites for each in rivals)
            leases[position] = _with_abstract(listed, _without_sums(abstract) if is_in_parts else abstract, catalogue)
            warnings += _of_pairing(abstract, listed, fit, is_in_parts=is_in_parts)
            warnings += _disagreements(leases[position], catalogue)
        if not won and fits == {} and not has_roll:
            unlisted.append(abstract)
        elif not won:
            left_out.append(abstract)
            warnings.append(Notice(_place(abstract), f"The lease of {_whose(abstract)} is left out: {_why(fits)}"))
    homes = _properties(unlisted, leases, property_name)
    for abstract, home in zip(unlisted, homes, strict=True):
        bare = LeaseFile(home, abstract.suites, abstract.tenant, listed_at=_place(abstract))
        leases.append(_with_abstract(bare, abstract, catalogue))
        if (end := leases[-1].in_lease(records.EXPIRATION)) and end.value.day < abstract.as_of:
            ended = f"The lease of {_whose(abstract)} ended on {end.display}, by these papers"
            warnings.append(Notice(_place(abstract), f"{ended}. It is kept, since no rent roll says who has left."))
    return Combined(leases, warnings, left_out)


def _holders(abstracts: Sequence[LeaseAbstract], paired: Sequence[dict[int, Fit] | None]) -> dict[int, list[int]]:
    """For each listed lease, the abstracts that suit it, the best first. Of equals, that is the latest."""
    claims = [(position, number, fit) for number, fits in enumerate(paired) for position, fit in (fits or {}).items()]
    latest = [max((link.dated or date.min for link in each.chain), default=date.min) for each in abstracts]
    holders: dict[int, list[int]] = {}
    for position, number, _ in sorted(claims, key=lambda claim: (claim[2].rank(), latest[claim[1]]), reverse=True):
        holders.setdefault(position, []).append(number)
    return holders


def _with_abstract(listed: LeaseFile, abstract: LeaseAbstract, catalogue: Catalogue) -> LeaseFile:
    lease = replace(listed, abstract=abstract)
    values = dict(lease.values)
    for item in catalogue.items:
        value = values.get(item.key)
        found = lease.in_lease(item.key, value.as_of if value else None)
        if found is None or found.value.kind is not item.kind:
            continue
        if value and found.differs_from(value):
            values[item.key] = replace(value, others=(*value.others, found))
        elif value is None and not (item.key == RENT and lease.rent_steps):
            values[item.key] = found
    doubted = (key for key, term in abstract.terms.items() if term.is_unsure and key in catalogue.keys)
    area, commenced = (lease.in_lease(key) for key in (records.AREA, records.COMMENCEMENT))
    lacking = {records.AREA: area and not lease.area, records.COMMENCEMENT: commenced and not lease.commenced}
    return replace(
        lease,
        taken_from_lease=tuple(key for key, is_taken in lacking.items() if is_taken),
        suites=lease.suites or abstract.suites,
        tenant=lease.tenant or abstract.tenant,
        area=lease.area or (area.value.count if area else None),
        commenced=lease.commenced or (commenced.value.day if commenced else None),
        dated=lease.dated
        or next((e.dated for e in abstract.chain if e.kind is PaperKind.LEASE and not e.set_aside), None),
        values=values,
        rent_steps=_rent_steps(lease, abstract, values.get(RENT)),
        amendments=_amendments(lease.amendments or (), abstract),
        unread=tuple(dict.fromkeys(key for key in (*lease.unread, *doubted) if key not in values)),
    )


def _rent_steps(lease: LeaseFile, abstract: LeaseAbstract, rent: FileValue | None) -> tuple[RentStep, ...]:
    """The lease says what came before a roll's rent and what follows it, if the two agree on the roll's date."""
    if lease.rent_steps:
        return tuple(_beside(step, lease, abstract.as_of) for step in lease.rent_steps)
    steps = lease_steps(abstract)
    if rent is None or rent.is_from_lease:
        return steps
    own = next((step for step in steps if step.covers(rent.as_of or abstract.as_of)), None)
    if own is None or own.rent.differs_from(rent):
        return ()
    if rent.as_of is None:  # nothing shows that a certificate is older than this roll, so its rent holds until then
        return (RentStep(date.min, rent, own.ends), *(step for step in steps if step.starts > own.starts))
    return tuple(replace(step, rent=rent) if step is own else step for step in steps)


def _beside(step: RentStep, lease: LeaseFile, today: date) -> RentStep:
    """A table's step, with the lease's rent for that time where it differs."""
    day = step.rent.as_of or today
    is_current = lease.value_on(RENT, day) is step.rent
    found = lease.in_lease(RENT, day if is_current else step.starts) if is_current or step.is_dated else None
    is_other = found is not None and found.differs_from(step.rent)
    return replace(step, rent=replace(step.rent, others=(*step.rent.others, found))) if found and is_other else step


def _amendments(listed: Sequence[Amendment], abstract: LeaseAbstract) -> tuple[Amendment, ...]:
    """Those in hand and those recited. A draft is none, but one made after the abstract's day is."""
    amendments = list(listed)
    for link in abstract.chain:
        is_made = not link.set_aside or (link.dated or date.min) > abstract.as_of
        named = Amendment(link.name, link.dated)
        if link.kind is PaperKind.AMENDMENT and is_made and not any(is_same_amendment(named, e) for e in listed):
            amendments.append(named)
    return tuple(dict.fromkeys(amendments))


def _without_sums(abstract: LeaseAbstract) -> LeaseAbstract:
    reason = "The rent roll and the lease papers do not divide the premises alike."
    terms = {
        key: Term(None, term.citations, reason=reason) if key in _SUMS and term.value else term
        for key, term in abstract.terms.items()
    }
    return replace(abstract, terms=terms, schedule=())


def _properties(abstracts: Sequence[LeaseAbstract], listed: Sequence[LeaseFile], said: str) -> list[str]:
    """Leases spell one building in many ways, and some name none."""
    known = list(dict.fromkeys(lease.property for lease in listed))
    if said or len(known) == 1:
        return [said or known[0]] * len(abstracts)
    homes = {"": ""}
    for name, _ in Counter(each.property for each in abstracts if each.property).most_common():
        homes[name] = next((each for each in known if likeness(plain_words(each), plain_words(name))), name)
        known += [name] if homes[name] not in known else []
    return [homes[each.property] or (known[0] if len(known) == 1 else "") for each in abstracts]


def _of_pairing(abstract: LeaseAbstract, listed: LeaseFile, fit: Fit, *, is_in_parts: bool) -> Iterator[Notice]:
    theirs = f'"{listed.tenant}" in suite {listed.suite}'
    if not fit.name or fit.is_elsewhere:
        yield Notice(_place(abstract), f"The lease of {_whose(abstract)} is taken for {theirs}: their terms agree.")
    if is_in_parts:
        apart = f"The lease of {_whose(abstract)} and the row of {theirs} are not for the same premises"
        yield Notice(_place(abstract), f"{apart}, so the lease's area and amounts are not used.")


def _disagreements(lease: LeaseFile, catalogue: Catalogue) -> Iterator[Notice]:
    for key, value in lease.values.items():
        others = (other for other in value.others if other.is_from_lease)
        yield from (disagreement(lease, catalogue.item(key).label, value, other) for other in others)


def _why(fits: dict[int, Fit] | None) -> str:
    if fits is None:
        return "the file lists several leases of that tenant, and the papers do not show which this is."
    if fits:
        return "other papers suit that tenant's lease better."
    return "the rent roll does not list it. If the roll has it under another name or suite, declare an alias."


def _whose(abstract: LeaseAbstract) -> str:
    name = f'"{abstract.tenant}"' if abstract.tenant else "a tenant whose name was not found"
    return f"{name} for suite {', '.join(abstract.suites)}" if abstract.suites else name


def _place(abstract: LeaseAbstract) -> str:
    return next((link.citation.source for link in abstract.chain if link.is_in_hand), abstract.tenant)
