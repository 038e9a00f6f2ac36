"""Stored exports. Every route to one starts at `exports_for`, which is what keeps a team copy from a viewer."""

from django.db.models import QuerySet

from abstracts.models import Membership, Property
from review.models import Export, ExportStatus
from review.reports.changes import changes_between, snapshot_of
from review.reports.formats import Format
from review.reports.records import Changes, Report
from review.selectors.report import Reporter


def exports_for(membership: Membership) -> QuerySet[Export]:
    exports = Export.objects.of(membership.acquisition).select_related("acquisition", "building", "author", "since")
    exports = exports.defer("snapshot_data", "since__snapshot_data").order_by("-id")
    return exports if membership.is_team else exports.filter(with_notes=False)


def earlier_lists(membership: Membership) -> QuerySet[Export]:
    """A row that a summary or a schedule left out would never be shown as new."""
    whole = [kind.value for kind in Format if kind.holds_the_list]
    return exports_for(membership).filter(status=ExportStatus.READY, format__in=whole)


def last_export(membership: Membership, building: Property | None, *, with_notes: bool) -> Export | None:
    """A copy for outsiders follows on from the last that they could have had."""
    ready = earlier_lists(membership).filter(building=building)
    return (ready if with_notes else ready.filter(with_notes=False)).first()


def changes_since_export(export: Export) -> tuple[Report, Changes]:
    """The list as it now stands, and how it differs from what was handed out."""
    report = Reporter(export.acquisition, export.building).report()
    return report, changes_between(export.snapshot, snapshot_of(report))
