"""What a version of the file means for the findings: those that it would change, and those made against it."""

from collections.abc import Iterator
from dataclasses import dataclass

from abstracts.models import Acquisition, Extract, Lease
from abstracts.services.planning import Plan
from certificates import rulebook
from certificates.models import Certificate, Check
from certificates.rulebook.records import Finding
from certificates.selectors import listed_certificates


@dataclass(frozen=True)
class ChangedFinding:
    certificate: Certificate
    before: Finding
    after: Finding


def findings_that_would_change(acquisition: Acquisition, plan: Plan) -> Iterator[ChangedFinding]:
    """The same recheck as will run after the import, on the stored readings. Nothing is written."""
    files = {planned.lease.pk: planned.file for planned in plan.leases if planned.lease}
    matched = listed_certificates(acquisition).exclude(lease=None).exclude(current_check=None)
    for certificate in matched.select_related("lease", "current_check__reading").order_by("lease__suite_order", "id"):
        check, file = certificate.current_check, files.get(certificate.lease_id or 0)
        if check is None or file is None:
            continue
        before = {finding.key: finding for finding in check.record.findings}
        for after in rulebook.recheck(
            check.reading.statements, check.reading.record, file, acquisition.catalogue
        ).findings:
            if after.key in before and _outcome(before[after.key]) != _outcome(after):
                yield ChangedFinding(certificate, before[after.key], after)


def _outcome(finding: Finding) -> tuple[object, ...]:
    return finding.verdict, finding.amount_at_issue, finding.compared, finding.file and finding.file.value


def history_of(lease: Lease) -> list[tuple[Extract, list[Check]]]:
    """Each of the lease's extracts, newest first, with the checks that were made against it."""
    extracts = Extract.objects.of(lease.acquisition_id).filter(lease=lease).select_related("version")
    checks: dict[int | None, list[Check]] = {}
    made = Check.objects.of(lease.acquisition_id).filter(extract__lease=lease, certificate__withdrawn=False)
    for check in made.select_related("certificate__document").order_by("-id"):
        checks.setdefault(check.extract_id, []).append(check)
    return [(extract, checks.get(extract.pk, [])) for extract in extracts.defer("version__notes_data").order_by("-id")]
