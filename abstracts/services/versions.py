"""Storing a planned version of the file. The caller holds the acquisition's lock."""

import hashlib
from collections import Counter

from django.core.files.base import ContentFile

from abstracts.file_version import MOVED_OUT, NEW_TENANT, VersionRecord
from abstracts.models import Acquisition, Extract, FileVersion, Lease, Property, SourceFile, Suite
from abstracts.services.acquisitions import request_refresh
from abstracts.services.planning import Plan
from abstracts.services.sources import Source
from estoppel_site.accounts.models import User
from estoppel_site.activity import log
from estoppel_site.records.files import keep
from estoppel_site.records.stored import dump, storable

BATCH = 1000
LONGEST_NAME = 500  # of a property or a suite, which a unique index must hold
_FOLLOWED = [
    "property",
    "extract",
    "tenant",
    "suite_label",
    "suite_order",
    "area",
    "monthly_rent",
    "in_file",
    "from_packet",
]


def store_version(acquisition: Acquisition, plan: Plan, by: User | None, action: str, cause: str) -> FileVersion:
    version = _create_version(acquisition, plan, by, cause)
    leases = _store_leases(acquisition, plan, version)
    _link_suites(acquisition, plan, version, leases)
    for start in range(0, len(plan.moved_out), BATCH):
        gone = [lease.pk for lease in plan.moved_out[start : start + BATCH]]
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


def _store_leases(acquisition: Acquisition, plan: Plan, version: FileVersion) -> list[Lease]:
    properties = _properties(acquisition, plan)
    leases = [planned.lease or Lease(acquisition=acquisition) for planned in plan.leases]
    for lease, planned in zip(leases, plan.leases, strict=True):
        lease.property, lease.in_file, lease.from_packet = properties[planned.file.property], True, False
        lease.follow(planned.file)
    Lease.objects.bulk_create([lease for lease in leases if lease.pk is None], BATCH)
    extracts = [
        Extract(acquisition=acquisition, lease_id=lease.pk, version=version, data=dump(planned.file))
        for lease, planned in zip(leases, plan.leases, strict=True)
    ]
    for lease, extract in zip(leases, Extract.objects.bulk_create(extracts, BATCH), strict=True):
        lease.extract_id = extract.pk
    # An upsert, because bulk_update's one CASE for each row and column takes many times as long.
    Lease.objects.bulk_create(leases, BATCH, update_conflicts=True, unique_fields=["id"], update_fields=_FOLLOWED)
    return leases


def _link_suites(acquisition: Acquisition, plan: Plan, version: FileVersion, leases: list[Lease]) -> None:
    wanted = {
        (lease.pk, lease.property_id, storable(name, LONGEST_NAME)): planned.file.area
        if len(planned.file.suites) == 1
        else None
        for lease, planned in zip(leases, plan.leases, strict=True)
        for name in planned.file.suites
    }
    suites = {
        (home, name): Suite(acquisition=acquisition, property_id=home, name=name, area=area)
        for (_, home, name), area in wanted.items()
    }
    Suite.objects.bulk_create(
        suites.values(), BATCH, update_conflicts=True, unique_fields=["property", "name"], update_fields=["area"]
    )
    links = Lease.suites.through
    links.objects.filter(lease__extract__version=version).delete()
    links.objects.bulk_create([links(lease_id=pk, suite_id=suites[home, name].pk) for pk, home, name in wanted], BATCH)
