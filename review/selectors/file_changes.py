"""What a version of the file means for the findings: those that it would change, and those made against it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, Extract, Lease
from abstracts.rent_roll.pairing import LeaseRegister
from abstracts.services.planning import Plan
from certificates import rulebook
from certificates.matching.history import FileHistory, Listing
from certificates.models import Certificate, Check
from certificates.rulebook.records import Finding
from certificates.selectors import listed_certificates
from certificates.services.lease_matching import listings_of, match_stands

CERTIFICATES_AT_ONCE = 200  # with their pages


@dataclass(frozen=True)
class Home:
    """Where a certificate is filed. With no lease, that is the tray."""

    lease_id: int | None = None
    file: LeaseFile | None = None
    has_moved_out: bool = False


@dataclass(frozen=True)
class Move:
    certificate: Certificate
    before: Home
    after: Home

    @property
    def is_elsewhere(self) -> bool:
        return replace(self.before, file=None) != replace(self.after, file=None)


@dataclass(frozen=True)
class ChangedFinding:
    move: Move
    before: Finding
    after: Finding


@dataclass(frozen=True)
class Consequences:
    findings: list[ChangedFinding]
    moves: list[Move]
    relettings: list[tuple[Lease, LeaseFile]]  # a tenant who would leave, and the new one in their suite


def consequences_of(acquisition: Acquisition, plan: Plan) -> Consequences:
    """The same match and recheck as will run after the import, on the stored readings. Nothing is written."""
    every = list(_moves(acquisition, plan))
    findings = [changed for move in every for changed in _changed_findings(acquisition, move)]
    return Consequences(findings, [move for move in every if move.is_elsewhere], _relettings(acquisition, plan))


def _moves(acquisition: Acquisition, plan: Plan) -> Iterator[Move]:
    listed = listed_certificates(acquisition).exclude(current_check=None).order_by("lease__suite_order", "id")
    if not listed.exists():
        return
    listings = _listings_after(acquisition, plan)
    history = FileHistory(listings, acquisition.catalogue)
    homes = {each.lease_id: Home(each.lease_id, each.file, each.version < listings[-1].version) for each in listings}
    listed = listed.select_related("lease__extract", "current_check__reading", "document")
    for certificate in listed.prefetch_related("document__pages").iterator(CERTIFICATES_AT_ONCE):
        lease, check = certificate.lease, certificate.current_check
        assert check
        before = Home(lease.pk, lease.extract.lease_file, not lease.in_file) if lease and lease.extract else Home()
        if match_stands(certificate, has_roll=True):
            lease_id = certificate.lease_id
        else:
            own = range(certificate.first_page, certificate.last_page + 1)
            pages = sorted(
                (row for row in certificate.document.pages.all() if row.number in own), key=lambda r: r.number
            )
            lease_id = history.find(check.reading.statements, [row.page for row in pages]).lease_id
        yield Move(certificate, before, homes.get(lease_id or 0, Home()))


def _listings_after(acquisition: Acquisition, plan: Plan) -> list[Listing]:
    """A lease that is not stored yet has a negative id."""
    number, renamed = acquisition.file_version.number + 1 if acquisition.file_version else 1, plan.renamed_properties
    listings = [
        replace(each, file=replace(each.file, property=renamed.get(each.file.property, each.file.property)))
        for each in listings_of(acquisition)
    ]
    return listings + [Listing(e.lease.pk if e.lease else -n, number, e.file) for n, e in enumerate(plan.leases, 1)]


def _changed_findings(acquisition: Acquisition, move: Move) -> Iterator[ChangedFinding]:
    """One that leaves the totals or joins them has changed, whatever its verdict."""
    check = move.certificate.current_check
    assert check
    reading, before = check.reading, {finding.key: finding for finding in check.record.findings}
    file = move.after.file or reading.packet_file
    leaves_or_joins = move.before.has_moved_out != move.after.has_moved_out
    for after in rulebook.recheck(reading.statements, reading.record, file, acquisition.catalogue).findings:
        if after.key in before and (leaves_or_joins or _outcome(before[after.key]) != _outcome(after)):
            yield ChangedFinding(move, before[after.key], after)


def _relettings(acquisition: Acquisition, plan: Plan) -> list[tuple[Lease, LeaseFile]]:
    new = LeaseRegister(acquisition.catalogue, (each.file for each in plan.leases if each.lease is None))
    gone = [(each, each.extract.lease_file) for each in plan.moved_out if each.extract and not each.is_provisional]
    return [(lease, new.leases[place]) for lease, file in gone if (place := new.in_suite_of(file)) is not None]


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
