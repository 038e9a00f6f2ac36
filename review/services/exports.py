"""Making and storing an export. A short list is written at once; a long one, a binder or a pack is a job."""

import tempfile
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.core.files import File
from django.db import transaction

from abstracts.models import Membership, Property
from certificates.selectors import listed_certificates
from foundation.activity import log
from foundation.jobs.queue import enqueue
from foundation.records.files import keep, sha256_of
from foundation.records.stored import dump, storable
from review.models import Export, ExportStatus
from review.pack.exporting import write_export
from review.pack.seal import fingerprint_of, installation_key
from review.reports.audit import UnsoundReport
from review.reports.changes import changes_between, snapshot_of
from review.reports.formats import Format
from review.reports.outgoing.choice import NotOnTheList, check_choice, is_chosen
from review.reports.outsiders import outsiders_changes
from review.reports.records import Report
from review.selectors.choices import choices_for
from review.selectors.ledger import Ledger
from review.selectors.report import Reporter
from review.selectors.report_originals import originals_of

MOST_CERTIFICATES_AT_ONCE = 500


class ExportRefused(ValueError):
    """The message names the cause."""


def request_export(
    membership: Membership,
    kind: Format,
    building: Property | None = None,
    *,
    with_notes: bool = True,
    since: Export | None = None,
    chosen: Collection[str] | None = None,
) -> Export:
    """Any member may export. A viewer's copy is for outsiders whatever was asked for, and some formats always are.

    `chosen` has the keys of the tenants and rows that a document is to hold, as `outgoing.choice` makes them.
    """
    if since and (since.status != ExportStatus.READY or since.building != building):
        raise ExportRefused(
            f"Changes can be shown only since a finished export of {building or 'the whole acquisition'}."
        )
    acquisition = membership.acquisition
    export = Export(acquisition=acquisition, format=kind.value, building=building, author=membership.user)
    export.with_notes = with_notes and membership.is_team and not kind.is_always_for_outsiders
    if kind.is_only_for_the_team and not export.with_notes:
        raise ExportRefused(f"The {kind.label.lower()} is made only as a team copy, by a manager or an analyst.")
    export.since = since if kind.holds_the_list else None
    export.chosen = None if chosen is None else _checked(chosen, export)
    waits = kind.holds_originals or listed_certificates(acquisition).count() > MOST_CERTIFICATES_AT_ONCE
    for name, value in ({} if waits else make_file(export)).items():
        setattr(export, name, value)
    with transaction.atomic():
        export.save()
        log.record(acquisition, export.author, "export.made", f"Exported: {export}, {export.audience.lower()}", export)
        if waits:
            enqueue("review.export", export.pk, acquisition.public_id)
    return export


def _checked(chosen: Collection[str], export: Export) -> list[str]:
    kind = Format(export.format)
    if not kind.takes_a_choice:
        raise ExportRefused("Tenants and rows can be chosen only for a schedule or for comments on drafts.")
    if not chosen:
        raise ExportRefused("Choose at least one tenant or row.")
    offered = choices_for(Ledger(export.acquisition), kind, export.building)
    try:
        check_choice(frozenset(chosen), (e.certificate for e in offered), (row for e in offered for row in e.rows))
    except NotOnTheList as error:
        raise ExportRefused(str(error)) from None
    return sorted(set(chosen))


def make_file(export: Export) -> dict[str, Any]:
    """Write the file to storage, outside any transaction, and give the fields that record it."""
    kind, reporter = Format(export.format), Reporter(export.acquisition, export.building, with_notes=export.with_notes)
    report = reporter.report(made_by=str(export.author))
    if export.chosen is not None:
        report = replace(report, chosen=frozenset(export.chosen))
    if export.since:
        changes = changes_between(export.since.snapshot, snapshot_of(report))
        is_from_the_teams = export.since.with_notes and not export.with_notes
        report = replace(report, changes=outsiders_changes(changes, report) if is_from_the_teams else changes)
    with tempfile.TemporaryFile() as stream:
        try:
            write_export(kind, report, originals_of(reporter), stream)
        except (UnsoundReport, NotOnTheList) as error:
            return _failure(str(error))
        except FileNotFoundError:
            return _failure("A stored original is missing. The command estoppel doctor names it.")
        size, sha256 = stream.seek(0, 2), sha256_of(File(stream))
        name = keep(export.acquisition.public_id, File(stream), sha256)
    return {
        "status": ExportStatus.READY,
        "made_at": report.made_at,
        "file": name,
        "sha256": sha256,
        "size": size,
        "row_count": _rows_held(kind, report),
        "key_fingerprint": fingerprint_of(installation_key().public_key()) if kind is Format.PACK else "",
        "snapshot_data": dump(snapshot_of(report)),
    }


def _rows_held(kind: Format, report: Report) -> int:
    if kind is Format.ABSTRACT:
        return len(report.abstracts)
    rows = report.draft_rows if kind is Format.DRAFT_COMMENTS else report.rows
    return sum(is_chosen(row, report.chosen) for row in rows)


def record_outcome(export_id: int | str, fields: dict[str, Any]) -> None:
    """Only while it is waiting: a file that was handed out is never replaced."""
    Export.unscoped.filter(pk=export_id, status=ExportStatus.QUEUED).update(**fields)


def export_failed(export_id: str, reason: str) -> None:
    record_outcome(export_id, _failure(reason))


def _failure(reason: str) -> dict[str, Any]:
    return {"status": ExportStatus.FAILED, "reason": storable(reason)}
