"""An analyst's own reading of an item, put through the same recheck as the machine's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date

from abstracts.models import Acquisition
from certificates import rulebook
from certificates.models import Certificate, Check, Reading
from certificates.rulebook.records import Disposition, Finding
from certificates.services.storing import finding_row
from foundation.records.stored import load
from reading.readers.records import Basis, ItemReading
from reading.statements.records import Box, BoxState, ItemStatement, Statements
from reading.values import Value
from review.models import Annotation, AnnotationKind
from review.selectors.entries import Entry, remembered
from review.selectors.lean import Paper


@dataclass(frozen=True)
class OwnReading:
    """The latest reading that an analyst recorded for an item."""

    annotation_id: int
    finding: Finding
    entry: Entry
    machine: Entry
    ever_exception: bool  # by this reading or an earlier one: a row joins the list and never leaves it


def recheck_own(check: Check, annotation: Annotation) -> OwnReading | None:
    """None where the item has since left the catalogue."""
    machine = next((finding for finding in check.record.findings if finding.key == annotation.item_key), None)
    if machine is None:
        return None
    statements = check.reading.statements
    statement = statements.items.get(machine.key) or ItemStatement(machine.key, Box(BoxState.NOT_STATED))
    reading = ItemReading(
        certified=Value(machine.kind, annotation.certified_value) if annotation.certified_value else None,
        basis=Basis(annotation.basis),
        reader="analyst",
        box=statement.box.pin,
        remark=statement.remarks[0].pin if statement.remarks else None,
    )
    catalogue = check.catalogue_version.catalogue
    finding = rulebook.recheck_item(statement, reading, check.lease_file, catalogue, statements.header.dated)
    own, beside = (Entry.of(finding_row(check, each, statements)) for each in (finding, machine))
    return OwnReading(annotation.pk, finding, own, beside, finding.is_exception)


def latest_of(earlier: OwnReading | None, later: OwnReading) -> OwnReading:
    return replace(later, ever_exception=True) if earlier and earlier.ever_exception else later


def own_readings(acquisition: Acquisition, checks: Mapping[int, int]) -> dict[int, dict[str, OwnReading]]:
    """By certificate, then by item. `checks` gives the current check of each certificate that is wanted."""
    readings = Annotation.objects.of(acquisition).filter(kind=AnnotationKind.READING).order_by("id")
    wanted = [
        (annotation_id, checks[certificate_id], certificate_id)
        for annotation_id, certificate_id in readings.values_list("id", "certificate_id")
        if certificate_id in checks
    ]
    rechecked = remembered(acquisition, "own readings", wanted, lambda missing: _recheck_each(acquisition, missing))
    found: dict[int, dict[str, OwnReading]] = defaultdict(dict)
    for key in wanted:
        if own := rechecked[key]:
            items = found[key[2]]
            items[own.entry.key] = latest_of(items.get(own.entry.key), own)
    return dict(found)


def own_dispositions(acquisition: Acquisition, certificates: Iterable[Certificate]) -> dict[int, Disposition]:
    """For those of a few certificates whose disposition is another with the analysts' readings."""
    checked = {each.pk: each for each in certificates if each.current_check_id}
    differing = {}
    for pk, readings in own_readings(acquisition, {pk: c.current_check_id or 0 for pk, c in checked.items()}).items():
        change = sum(own.entry.is_exception - own.machine.is_exception for own in readings.values())
        disposition = Disposition.EXCEPTIONS if checked[pk].exception_count + change else Disposition.CLEAR
        if disposition != checked[pk].disposition:
            differing[pk] = disposition
    return differing


def _recheck_each(
    acquisition: Acquisition, keys: list[tuple[int, int, int]]
) -> dict[tuple[int, int, int], OwnReading | None]:
    annotations = Annotation.objects.of(acquisition).in_bulk([key[0] for key in keys])
    checks = Check.objects.of(acquisition).select_related("reading", "extract", "catalogue_version")
    by_id = checks.in_bulk({key[1] for key in keys})
    return {key: recheck_own(by_id[key[1]], annotations[key[0]]) for key in keys}


def dates_as_read(acquisition: Acquisition, papers: Mapping[int, Paper]) -> dict[int, date | None]:
    """By check, the signing date that the machine read where a person has since supplied one."""

    def read(check_ids: list[int]) -> dict[int, date | None]:
        readings = Reading.objects.of(acquisition).filter(checks__in=check_ids)
        rows = readings.values_list("checks", "statements_data")
        return {check_id: load(data, Statements).header.dated for check_id, data in rows}

    wanted = [paper.current_check_id for paper in papers.values() if paper.dated_by_person]
    return remembered(acquisition, "dates", wanted, read)
