"""An analyst's own reading of an item, put through the same recheck as the machine's."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from abstracts.models import Acquisition
from certificates import rulebook
from certificates.models import Certificate, Check
from certificates.rulebook.records import Check as CheckRecord
from certificates.rulebook.records import Disposition, Finding
from reading.readers.records import Basis, ItemReading
from reading.statements.records import Box, BoxState, ItemStatement
from reading.values import Value
from review.models import Annotation, AnnotationKind

TO_RECHECK = ("reading", "extract", "catalogue_version")  # what `recheck_own` reads of a check


def recheck_own(check: Check, annotation: Annotation) -> Finding | None:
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
    return rulebook.recheck_item(statement, reading, check.lease_file, catalogue, statements.header.dated)


def with_own(record: CheckRecord, own: Iterable[Finding | None]) -> CheckRecord:
    """The check with the last of these for each item in place of the machine's."""
    latest = {finding.key: finding for finding in own if finding}
    return replace(record, findings=tuple(latest.get(finding.key, finding) for finding in record.findings))


def own_dispositions(acquisition: Acquisition, certificates: Iterable[Certificate]) -> dict[int, Disposition]:
    """For those of a few certificates whose disposition is another with the analysts' readings."""
    readings = Annotation.objects.of(acquisition).filter(kind=AnnotationKind.READING, certificate__in=[*certificates])
    related = readings.select_related(*(f"certificate__current_check__{name}" for name in TO_RECHECK))
    differing = {}
    for check, own in groupby(related.order_by("certificate", "id"), lambda each: each.certificate.current_check):
        assert check, "only a checked certificate has an item to read"
        disposition = with_own(check.record, (recheck_own(check, each) for each in own)).disposition
        if disposition is not check.record.disposition:
            differing[check.certificate_id] = disposition
    return differing
