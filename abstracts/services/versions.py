"""Storing a planned version of the file. The caller holds the acquisition's lock."""

import hashlib
from collections import Counter

from django.core.files.base import ContentFile
from django.db.models import OuterRef, Subquery

from abstracts.file_version import MOVED_OUT, NEW_TENANT, VersionRecord
from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, Extract, FileVersion, Lease, Property, SourceFile, Suite
from abstracts.services.acquisitions import request_refresh
from abstracts.services.planning import Plan
from abstracts.services.sources import Source
from foundation.accounts.models import User
from foundation.activity import log
from foundation.records.files import keep
from foundation.records.stored import dump, storable

BATCH = 1000
LONGEST_NAME = 500  # of a property or a suite, which a unique index must hold
_FOLLOWED = ["property_id", "tenant", "suite_label", "suite_order", "area", "monthly_rent", "in_file", "from_packet"]

SuiteName = tuple[int, str]  # the property's primary key, and the name


def store_version(acquisition: Acquisition, plan: Plan, by: User | None, action: str, cause: str) -> FileVersion:
    version = _create_version(acquisition, plan, by, cause)
    _link_suites(acquisition, plan, _store_leases(acquisition, plan, version))
    for gone in _batches([lease.pk for lease in plan.moved_out]):
        Lease.objects.of(acquisition).filter(pk__in=gone).update(in_file=False)
    acquisition.file_version = version
    acquisition.save(update_fields=["file_version"])
    log.record(acquisition, by, action, f"Version {version.number} of the file: {version.summary}", version)
    request_refresh(acquisition)
    return version


def _create_version(acquisition: Acquisition, plan: Plan, by: User | None, cause: str) -> FileVersion:
    stored = [source.stored or _store_source(acquisition, source, by) for source in plan.sources]
    summaries = {str(row.public_id): source.summary for row, source in zip(stored, plan.sources, strict=True)}
    version = FileVersion.objects.create(
        acquisition=acquisition,
        number=acquisition.file_version.number + 1 if acquisition.file_version else 1,
        as_of=max((summary.as_of for summary in summaries.values() if summary.as_of), default=None),
        summary=storable(f"{cause} {_changes_in_words(plan)}".strip()),
        lease_count=len(plan.leases),
        data=dump(VersionRecord(plan.policy, plan.uncarried, summaries)),
        notes_data=dump(plan.notes),
        created_by=by,
    )
    version.sources.set(stored)
    return version


def _changes_in_words(plan: Plan) -> str:
    labels = {MOVED_OUT: "Move-outs", NEW_TENANT: "New tenants"}
    counts = Counter(labels.get(difference.what, "Changed values") for difference in plan.notes.differences)
    return " ".join(f"{label}: {count:,}." for label, count in counts.items())


def _store_source(acquisition: Acquisition, source: Source, by: User | None) -> SourceFile:
    digest = hashlib.sha256(source.data).hexdigest()
    return SourceFile.objects.create(
        acquisition=acquisition,
        name=source.reading.name,
        sha256=digest,
        size=len(source.data),
        original=keep(acquisition.public_id, ContentFile(source.data), digest),
        as_of=source.summary.as_of,
        data=dump(source.lasting_choices),
        uploaded_by=by,
    )


def _properties(acquisition: Acquisition, plan: Plan) -> dict[str, Property]:
    rows = Property.objects.of(acquisition)
    for old, new in plan.renamed_properties.items():
        if not rows.filter(name=storable(new, LONGEST_NAME)).exists():
            rows.filter(name=storable(old, LONGEST_NAME)).update(name=storable(new, LONGEST_NAME))
    properties = {}
    for name in dict.fromkeys(planned.file.property for planned in plan.leases):
        area = {"total_area": plan.total_areas.get(name)}
        properties[name], _ = rows.update_or_create(area, acquisition=acquisition, name=storable(name, LONGEST_NAME))
    return properties


def _store_leases(acquisition: Acquisition, plan: Plan, version: FileVersion) -> list[int]:
    """The primary key of each planned lease, in order."""
    properties = _properties(acquisition, plan)
    leases = [planned.lease or Lease(acquisition_id=acquisition.pk) for planned in plan.leases]
    changed = [lease for lease, each in zip(leases, plan.leases, strict=True) if _follow(lease, each.file, properties)]
    known, new = [lease for lease in changed if lease.pk], [lease for lease in changed if not lease.pk]
    # An upsert, because bulk_update's one CASE for each row and column takes many times as long.
    Lease.objects.bulk_create(known, BATCH, update_conflicts=True, unique_fields=["id"], update_fields=_FOLLOWED)
    Lease.objects.bulk_create(new, BATCH)
    extracts = (
        Extract(acquisition_id=acquisition.pk, lease_id=lease.pk, version_id=version.pk, data=dump(planned.file))
        for lease, planned in zip(leases, plan.leases, strict=True)
    )
    Extract.objects.bulk_create(extracts, BATCH)
    in_version = Extract.objects.of(acquisition).filter(version=version)
    listed = Lease.objects.of(acquisition).filter(pk__in=in_version.values("lease"))
    listed.update(extract=Subquery(Extract.unscoped.filter(lease=OuterRef("pk"), version=version).values("pk")))
    return [lease.pk for lease in leases]


def _follow(lease: Lease, file: LeaseFile, properties: dict[str, Property]) -> bool:
    """Copy the extract's columns to the lease, and say whether any differed."""
    before = [getattr(lease, name) for name in _FOLLOWED]
    lease.property_id, lease.in_file, lease.from_packet = properties[file.property].pk, True, False
    lease.follow(file)
    return before != [getattr(lease, name) for name in _FOLLOWED]


def _store_suites(acquisition: Acquisition, areas: dict[SuiteName, int | None]) -> dict[SuiteName, int]:
    """The primary key of each suite."""
    rows = Suite.objects.of(acquisition)
    stored = {(home, name): area for home, name, area in rows.values_list("property", "name", "area")}
    changed = (
        Suite(acquisition_id=acquisition.pk, property_id=home, name=name, area=area)
        for (home, name), area in areas.items()
        if (home, name) not in stored or stored[home, name] != area
    )
    unique = ["property", "name"]
    Suite.objects.bulk_create(changed, BATCH, update_conflicts=True, unique_fields=unique, update_fields=["area"])
    return {(home, name): pk for home, name, pk in rows.values_list("property", "name", "pk")}


def _link_suites(acquisition: Acquisition, plan: Plan, lease_ids: list[int]) -> None:
    homes = dict(Lease.objects.of(acquisition).values_list("pk", "property"))
    lettings = [
        (pk, (homes[pk], storable(name, LONGEST_NAME)), planned.file.area if len(planned.file.suites) == 1 else None)
        for pk, planned in zip(lease_ids, plan.leases, strict=True)
        for name in planned.file.suites
    ]
    suite_ids = _store_suites(acquisition, {suite: area for _, suite, area in lettings})
    wanted, listed = dict.fromkeys((pk, suite_ids[suite]) for pk, suite, _ in lettings), set(lease_ids)
    links = Lease.suites.through
    rows = links.objects.filter(lease__acquisition=acquisition).values_list("lease", "suite", "pk")
    stored = {(lease, suite): pk for lease, suite, pk in rows if lease in listed}
    for batch in _batches([pk for link, pk in stored.items() if link not in wanted]):
        links.objects.filter(pk__in=batch).delete()
    links.objects.bulk_create((links(lease_id=a, suite_id=b) for a, b in wanted if (a, b) not in stored), BATCH)


def _batches(keys: list[int]) -> list[list[int]]:
    return [keys[start : start + BATCH] for start in range(0, len(keys), BATCH)]
