"""What a new version of the file would hold, worked out without storing anything."""

from dataclasses import dataclass, replace

from django.utils import timezone

from abstracts.arranging import Arrangement, arrange
from abstracts.file_version import Difference, LeaseSelection, Policy, VersionNotes, differences, gaps_in
from abstracts.lease_file import LeaseFile
from abstracts.lease_source import combine_with_leases
from abstracts.models import Acquisition, Lease
from abstracts.rent_roll.combining import with_earlier_rents
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.pairing import LeaseRegister, continuations
from abstracts.rent_roll.records import Notice, TableReading
from abstracts.services.lease_papers import papers_of, selection_in_force
from abstracts.services.sources import Source
from reading.catalogue import Catalogue


@dataclass(frozen=True)
class PlannedLease:
    file: LeaseFile
    lease: Lease | None  # None for a new tenant


@dataclass(frozen=True)
class Plan:
    sources: list[Source]
    policy: Policy
    uncarried: tuple[str, ...]
    leases: list[PlannedLease]
    moved_out: list[Lease]
    renamed_properties: dict[str, str]  # the new name by the old
    total_areas: dict[str, int]
    notes: VersionNotes
    selection: LeaseSelection
    arrangement: Arrangement


def policy_in_force(acquisition: Acquisition) -> Policy:
    return acquisition.file_version.record.policy if acquisition.file_version else Policy()


def plan_version(
    acquisition: Acquisition, sources: list[Source], policy: Policy, selection: LeaseSelection | None = None
) -> Plan:
    """With the lease papers in force, unless others are given."""
    catalogue, selection = acquisition.catalogue, selection or selection_in_force(acquisition)
    tables = [table for source in sources for table in source.reading.tables]
    papers, undated = papers_of(acquisition, selection), selection.as_of or timezone.localdate()
    arrangement = arrange(papers, tables, catalogue, undated, selection.unopened)
    abstracts = [each.abstract for each in arrangement.leases]
    combined = combine_with_leases(tables, abstracts, catalogue, policy.ranks, selection.property)
    carried = {key for lease in combined.leases for key in lease.values}
    carried |= {Role.RENT} if any(lease.rent_steps for lease in combined.leases) else set()
    uncarried = tuple(key for key in catalogue.keys if key not in carried)
    policy = policy.limited_to(gaps_in(combined.leases, catalogue), catalogue)
    known = list(
        Lease.objects.of(acquisition).exclude(extract=None).select_related("extract").order_by("-in_file", "id")
    )
    register = LeaseRegister(catalogue, map(_file_of, known))
    aligned = register.with_known_properties(combined.leases)
    typed = {selection.property, *(source.choices.property for source in sources)}
    renamed = _renamed_properties(combined.leases, aligned, register, typed)
    paired = [None if n is None else known[n] for n in continuations(register.leases, aligned, catalogue)]
    leases = [
        PlannedLease(policy.applied_to(_with_history(_in(renamed, file), lease)), lease)
        for file, lease in zip(aligned, paired, strict=True)
    ]
    staying = {planned.lease.pk for planned in leases if planned.lease}
    moved_out = [lease for lease in known if lease.in_file and lease.pk not in staying]
    warnings = (*(notice for table in tables for notice in table.all_warnings), *combined.warnings)
    warnings += tuple(Notice(each.filed.source, each.reason) for each in arrangement.unplaced if each.may_change)
    changes = _differences(leases, moved_out, catalogue) if acquisition.file_version_id else ()
    notes = VersionNotes(changes, warnings, tuple(tie for table in tables for tie in table.ties))
    areas = _total_areas(tables, combined.leases, leases)
    return Plan(sources, policy, uncarried, leases, moved_out, renamed, areas, notes, selection, arrangement)


def _file_of(lease: Lease) -> LeaseFile:
    assert lease.extract
    return lease.extract.lease_file


def _in(renamed: dict[str, str], file: LeaseFile) -> LeaseFile:
    return replace(file, property=renamed[file.property]) if file.property in renamed else file


def _renamed_properties(
    as_read: list[LeaseFile], aligned: list[LeaseFile], register: LeaseRegister, typed: set[str]
) -> dict[str, str]:
    """A property keeps its first name, unless it had none or a person gives another."""
    taken = {lease.property for lease in register.leases}
    names = {(known.property, read.property) for read, known in zip(as_read, aligned, strict=True)}
    return {
        old: new
        for old, new in sorted(names)
        if new and new not in taken and old in taken and (not old or new in typed)
    }


def _with_history(file: LeaseFile, lease: Lease | None) -> LeaseFile:
    """Only what earlier rolls said is carried on. A lease's steps come afresh, since its papers may have changed."""
    if lease is None or lease.is_provisional:
        return file
    earlier = _file_of(lease)
    of_rolls = replace(earlier, rent_steps=tuple(step for step in earlier.rent_steps if not step.rent.is_from_lease))
    steps = with_earlier_rents(file.rent_steps, file.values.get(Role.RENT), of_rolls)
    if not any(step.rent.is_from_lease for step in file.rent_steps):
        return replace(file, rent_steps=steps)
    before = (step for step in file.rent_steps if not steps or step.starts < steps[0].starts)
    return replace(file, rent_steps=(*before, *steps))


def _differences(leases: list[PlannedLease], moved_out: list[Lease], catalogue: Catalogue) -> tuple[Difference, ...]:
    pairs: list[tuple[LeaseFile | None, LeaseFile | None]] = [(_file_of(lease), None) for lease in moved_out]
    pairs += [(_file_of(each.lease) if each.lease and each.lease.in_file else None, each.file) for each in leases]
    pairs.sort(key=lambda pair: None not in pair)
    return tuple(found for before, after in pairs for found in differences(before, after, catalogue))


def _total_areas(tables: list[TableReading], as_read: list[LeaseFile], leases: list[PlannedLease]) -> dict[str, int]:
    """Leased and vacant space, for each property whose roll lists its vacancies."""
    vacant = {name: area for table in reversed(tables) for name, area in table.vacant_areas.items()}
    totals: dict[str, int] = {}
    for read, planned in zip(as_read, leases, strict=True):
        if read.property in vacant:
            name = planned.file.property
            totals[name] = totals.get(name, vacant[read.property]) + (read.area or 0)
    return totals
