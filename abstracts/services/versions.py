"""Storing a planned version of the file. The caller holds the acquisition's lock."""

import hashlib
from collections import Counter

from django.core.files.base import ContentFile

from abstracts.file_version import MOVED_OUT, NEW_TENANT, VersionRecord
from abstracts.models import Acquisition, FileVersion, Lease, Property, SourceFile
from abstracts.services.acquisitions import request_refresh
from abstracts.services.leases import LONGEST_NAME, store_leases
from abstracts.services.planning import Plan
from abstracts.services.sources import Source
from foundation.accounts.models import User
from foundation.activity import log
from foundation.records.files import keep
from foundation.records.stored import dump, storable


def store_version(acquisition: Acquisition, plan: Plan, by: User | None, action: str, cause: str) -> FileVersion:
    version = _create_version(acquisition, plan, by, cause)
    properties = _properties(acquisition, plan)
    files = [(each.lease or Lease(acquisition=acquisition), each.file) for each in plan.leases]
    for lease, file in files:
        lease.property = properties[file.property]
    store_leases(files, version)
    Lease.objects.of(acquisition).exclude(extract__version=version).update(in_file=False)
    acquisition.file_version = version
    acquisition.save(update_fields=["file_version"])
    log.record(acquisition, by, action, f"Version {version.number} of the file: {version.summary}", version)
    request_refresh(acquisition)
    return version


def _create_version(acquisition: Acquisition, plan: Plan, by: User | None, cause: str) -> FileVersion:
    stored = [source.stored or _store_source(acquisition, source, by) for source in plan.sources]
    summaries = {str(row.public_id): source.summary for row, source in zip(stored, plan.sources, strict=True)}
    folded_for = None if stored else plan.selection.as_of
    version = FileVersion.objects.create(
        acquisition=acquisition,
        number=acquisition.file_version.number + 1 if acquisition.file_version else 1,
        as_of=max((summary.as_of for summary in summaries.values() if summary.as_of), default=folded_for),
        summary=storable(f"{cause} {_changes_in_words(plan)}".strip()),
        lease_count=len(plan.leases),
        data=dump(VersionRecord(plan.policy, plan.uncarried, summaries, plan.selection)),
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
