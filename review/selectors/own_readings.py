"""An analyst's own reading of an item, put through the same recheck as the machine's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Q

from abstracts.models import Acquisition
from certificates import rulebook
from certificates.models import Certificate, Check
from certificates.rows import Outcome, fingerprint_of
from certificates.rulebook.records import Check as CheckRecord
from certificates.rulebook.records import Disposition, Finding
from reading.readers.records import Basis, ItemReading
from reading.statements.records import CERTIFYING, Box, BoxState, ItemStatement
from reading.values import Value
from review.models import Annotation, AnnotationKind
from review.models.annotations import OF_ITS_PAPER
from review.selectors.added_rows import AddedRows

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


class OwnReadings:
    """Analysts' readings, by the certificates that they hold for.

    One holds for the certificate that it was made on, and for each other version of its lease that has the same row.
    """

    def __init__(self, acquisition: Acquisition, readings: Sequence[Annotation]) -> None:
        """Each reading is annotated with OF_ITS_PAPER."""
        self._checks: dict[int, Check] = {}
        self._readings: dict[int, list[Annotation]] = defaultdict(list)  # by lease or, with none, by certificate
        for each in readings:
            self._readings[_whose(each.certificate_id, each.lease_id)].append(each)
        if readings:
            is_near = Q(current_of__lease__in=self._readings) | Q(current_of__in=[-key for key in self._readings])
            checks = Check.objects.of(acquisition).filter(is_near).select_related("certificate", "reading", "extract")
            self._checks = {check.certificate_id: check for check in checks.prefetch_related("catalogue_version")}

    def of(self, certificate_id: int, check: Check | None = None) -> list[tuple[Annotation, Finding]]:
        """Oldest first, each with its recheck. `check` is for other findings than the present ones."""
        if (present := self._checks.get(certificate_id)) is None:
            return []
        check, near = check or present, self._readings.get(_whose(certificate_id, present.certificate.lease_id), ())
        holding = (each for each in near if each.certificate_id == certificate_id or self._follows(each, check))
        return [(each, finding) for each in holding if (finding := recheck_own(check, each))]

    def differing_disposition(self, certificate_id: int) -> Disposition | None:
        if not (own := self.of(certificate_id)):
            return None
        record = self._checks[certificate_id].record
        disposition = with_own(record, (finding for _, finding in own)).disposition
        return None if disposition is record.disposition else disposition

    def _follows(self, reading: Annotation, check: Check) -> bool:
        """A newer rent roll changes the row on both versions, so it is compared as it then was and as it now is."""
        made_on = self._checks.get(reading.certificate_id)
        if made_on is None or made_on.certificate.withdrawn:
            return False
        are_versions = made_on.certificate.kind in CERTIFYING and check.certificate.kind in CERTIFYING
        row = _fingerprint(check, reading.item_key)
        return are_versions and row in (reading.fingerprint, _fingerprint(made_on, reading.item_key))


def _whose(certificate_id: int, lease_id: int | None) -> int:
    return lease_id or -certificate_id


def _fingerprint(check: Check, key: str) -> str | None:
    return next((fingerprint_of(finding) for finding in check.record.findings if finding.key == key), None)


class ByAnalysts(NamedTuple):
    outcome: Outcome  # the stored one, or "CLEAR, to read" where a row was added
    disposition: Disposition | None  # where their readings give another


def own_dispositions(acquisition: Acquisition, certificates: Iterable[Certificate]) -> dict[int, ByAnalysts]:
    """For each of a few certificates, what its stored summary does not say."""
    shown = list(certificates)
    is_near = Q(certificate__in=shown) | Q(certificate__lease__in={each.lease_id for each in shown} - {None})
    readings = Annotation.objects.of(acquisition).filter(is_near, kind=AnnotationKind.READING).order_by("id")
    own = OwnReadings(acquisition, list(readings.annotate(**OF_ITS_PAPER)))
    added_to = AddedRows(acquisition).certificates()
    return {
        each.pk: ByAnalysts(
            Outcome.of(each.exception_count > 0, each.needs_reading or each.pk in added_to),
            own.differing_disposition(each.pk),
        )
        for each in shown
    }
