"""Verifying a pack, offline and with no database. Whatever cannot be shown to be right fails it."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO

from cryptography.exceptions import InvalidSignature

from abstracts.lease_sides import InLease
from reading.catalogue import Total
from review.pack import layout
from review.pack.claims import as_text
from review.pack.layout import LeaseClaims, Listed, Manifest
from review.pack.leases import CitedClauses, checked_lease
from review.pack.members import Fault, Members
from review.pack.rechecking import Rechecked, Rechecker
from review.pack.seal import NotAKey, fingerprint_of, load_public_key
from review.reports.lease_cells import LEASE_VALUE

# By item key and the id of a certificate or, for a difference from the lease papers, a lease: CHECKED_COLUMNS' cells.
Printed = dict[tuple[str, str], tuple[str, ...]]
CHECKED_COLUMNS = ("File value", "Certified value", "Verdict", "Amount at issue", LEASE_VALUE)
LONGEST_LINE = 2**22


@dataclass
class Verification:
    expected_key: str | None = None
    fingerprint: str = ""  # of the key that made the seal; empty where the seal is broken
    manifest: Manifest | None = None
    certificates: int = 0
    quotes: int = 0
    findings: int = 0
    clauses: int = 0  # of lease papers
    differences: int = 0  # between the file and those
    faults: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # what a system added as the pack was zipped again

    @property
    def is_intact(self) -> bool:
        return self.manifest is not None and not self.faults

    @property
    def issuer_is_confirmed(self) -> bool:
        return self.is_intact and self.fingerprint == self.expected_key

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self.faults.append(str(fault))


@dataclass(frozen=True)
class _Versioned:
    format: int


def verify(stream: IO[bytes], expected_key: str | None = None) -> Verification:
    """`expected_key` is a fingerprint. Without one, a pack can be intact but its issuer is unconfirmed."""
    result = Verification(expected_key)
    with result.noting_faults():
        members = Members(stream)
        result.ignored = members.housekeeping
        result.fingerprint = _check_seal(members)
        result.manifest = manifest = _manifest(members)
        _check_files(members, manifest, result)
        if not result.faults:
            _check_claims(members, manifest, result)
    if expected_key and result.fingerprint not in ("", expected_key):
        result.faults.insert(0, f"{layout.ISSUER}: the pack was sealed with another key than the one that you gave.")
    return result


def _check_seal(members: Members) -> str:
    if layout.MANIFEST not in members.names:
        inner = [name for name in members.names if name.lower().endswith((".zip", f"/{layout.MANIFEST}"))]
        advice = f" If {inner[0]} belongs to the pack, unzip this file and verify that pack alone." if inner else ""
        raise Fault(layout.MANIFEST, f"it is missing, so this is not a sealed pack.{advice}")
    try:
        key = load_public_key(members.read(layout.ISSUER))
        key.verify(members.read(layout.SIGNATURE), members.read(layout.MANIFEST))
    except NotAKey as error:
        raise Fault(layout.ISSUER, str(error)) from None
    except InvalidSignature:
        place = f"{layout.MANIFEST}, {layout.SIGNATURE} or {layout.ISSUER}"
        raise Fault(place, "the seal is broken: one of them has changed since the pack was signed.") from None
    return fingerprint_of(key)


def _manifest(members: Members) -> Manifest:
    if (version := members.record(layout.MANIFEST, _Versioned).format) not in layout.FORMATS_READ:
        raise Fault(layout.MANIFEST, f"this release does not know pack format {version}. Upgrade Estoppel Desk.")
    return members.record(layout.MANIFEST, Manifest)


def _check_files(members: Members, manifest: Manifest, result: Verification) -> None:
    listed = {file.path for file in manifest.files}
    for path, copies in members.names.items():
        if path not in listed and path not in (layout.MANIFEST, layout.SIGNATURE):
            result.faults.append(f"{path}: it was added after the pack was sealed.")
        elif copies > 1:
            result.faults.append(f"{path}: the pack holds it {copies} times.")
    for path in (layout.ISSUER, layout.RECEIPT, layout.GAPS, layout.CSV, layout.WORKBOOK, layout.MEMO):
        if path not in listed:
            result.faults.append(f"{path}: every pack has one, and this manifest lists none.")
    for file in manifest.files:
        with result.noting_faults():
            _check_file(members, file)


def _check_file(members: Members, file: Listed) -> None:
    if members.size(file.path) != file.size or members.sha256(file.path) != file.sha256:
        raise Fault(file.path, "it has changed since the pack was sealed.")


def _check_claims(members: Members, manifest: Manifest, result: Verification) -> None:
    clauses = CitedClauses(members, manifest)
    rechecker = Rechecker(members, {file.path: file.sha256 for file in manifest.files}, clauses)
    printed = _printed_rows(members)
    totals: Counter[Total] = Counter()
    for folder in manifest.certificates:
        with result.noting_faults():
            rechecked = rechecker.recheck(folder)
            _check_printed(printed, rechecked)
            totals.update(rechecked.totals if rechecked.claims.in_totals else {})
            result.certificates += 1
            result.quotes += rechecked.quotes
            result.findings += len(rechecked.claims.items)
    for path in manifest.leases:
        with result.noting_faults():
            lease = checked_lease(members, path, clauses, is_the_teams=manifest.with_notes)
            _check_printed_differences(printed, lease)
            result.differences += len(lease.differences)
    for document in clauses.by_document:
        with result.noting_faults():
            result.clauses += clauses.find(document)
    if not result.faults:
        _check_nothing_is_left(manifest, printed, totals)


def _check_nothing_is_left(manifest: Manifest, printed: Printed, totals: Counter[Total]) -> None:
    folders = {file.path.rpartition("/")[0] for file in manifest.files if file.path.startswith("certificates/")}
    if sorted(folders) != sorted(manifest.certificates):
        raise Fault(layout.MANIFEST, "its certificates are not those that the pack holds.")
    leases = [file.path for file in manifest.files if file.path.startswith(layout.LEASES)]
    if sorted(leases) != sorted(manifest.leases):
        raise Fault(layout.MANIFEST, "its leases are not those that the pack holds.")
    if printed:
        whose, key = next(iter(printed))
        raise Fault(layout.CSV, f"it lists {key} for {whose}, and no claim in the pack says so.")
    if as_text(totals) != manifest.totals:
        raise Fault(layout.MANIFEST, "its totals are not the sums that the recheck gives.")


def _printed_rows(members: Members) -> Printed:
    """Row by row, keeping little: a long list's text is many times the size of its figures."""
    members.require_record_size(layout.CSV)
    printed: Printed = {}
    with members.open(layout.CSV) as member:
        try:
            for row in csv.DictReader(_lines(io.TextIOWrapper(member, "utf-8-sig", newline="")), restval=""):
                if row["Verdict"]:
                    _keep_row(printed, row["Certificate id"], row)
                elif row.get("Lease id") and not row["Certificate id"]:
                    _keep_row(printed, f"lease {row['Lease id']}", row)
        except (csv.Error, KeyError, UnicodeError):
            raise Fault(layout.CSV, "it is not an exception list.") from None
    return printed


def _lines(text: IO[str]) -> Iterator[str]:
    """Bounded, since a few bytes of a ZIP can hold a line without end."""
    return iter(lambda: text.readline(LONGEST_LINE), "")


def _keep_row(printed: Printed, whose: str, row: dict[str, str]) -> None:
    row.setdefault(LEASE_VALUE, "")  # earlier releases read no leases
    key, *cells = (row[title] for title in ("Item key", *CHECKED_COLUMNS))
    if (whose, key) in printed:
        raise Fault(layout.CSV, f"it lists {key} for {whose} twice.")
    printed[whose, key] = tuple(cells)


def _check_printed(printed: Printed, rechecked: Rechecked) -> None:
    """Takes the certificate's rows out of `printed`, so that what is left at the end rests on nothing."""
    claims = rechecked.claims
    for claim in claims.items:
        place, row = (
            f"{layout.CSV}, {claims.tenant}, {claim.key}",
            printed.pop((claims.certificate_id, claim.key), None),
        )
        if row is None and claims.in_totals and claim.key in rechecked.exceptions:
            raise Fault(place, "this exception is missing from the list.")
        _check_cells(place, row or (), [*_cells_for(claim), _lease_cell(claims.in_lease.get(claim.key))])


def _check_printed_differences(printed: Printed, lease: LeaseClaims) -> None:
    for each in lease.differences:
        place = f"{layout.CSV}, {lease.tenant}, {each.key}"
        if (row := printed.pop((f"lease {lease.lease_id}", each.key), None)) is None:
            raise Fault(place, "this difference from the lease is missing from the list.")
        _check_cells(place, row, [(each.file_value,), (row[1],), ("",), ("",), _lease_cell(each.lease)])


def _check_cells(place: str, row: tuple[str, ...], allowed: list[tuple[str | None, ...]]) -> None:
    for title, cell, spellings in zip(CHECKED_COLUMNS, row, allowed, strict=False):
        if cell not in spellings:
            raise Fault(place, f"the list prints another {title.lower()} than the recheck gives.")


def _lease_cell(lease: InLease | None) -> tuple[str]:
    return ("" if lease is None else lease.value.text if lease.value else lease.says,)


def _cells_for(claim: layout.Claim) -> list[tuple[str | None, ...]]:
    """What each of CHECKED_COLUMNS may hold. The list prints words where there is no value."""
    amount = claim.amount_at_issue
    return [
        (claim.file_value,) if claim.file_value else ("unknown", "not compared"),
        (claim.certified_value,) if claim.certified_value else ("unknown", "nothing certified"),
        (claim.verdict or "no verdict",),
        ("unknown", "not money", amount) if amount in (None, "0.00") else (amount,),
    ]
