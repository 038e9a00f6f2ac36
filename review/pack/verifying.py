"""Verifying a pack, offline and with no database. Whatever cannot be shown to be right fails it."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO

from cryptography.exceptions import InvalidSignature

from reading.catalogue import Total
from review.pack import layout
from review.pack.claims import as_text
from review.pack.layout import Listed, Manifest
from review.pack.members import Fault, Members
from review.pack.rechecking import Rechecked, Rechecker
from review.pack.seal import NotAKey, fingerprint_of, load_public_key

# By certificate id and item key: the cells of CHECKED_COLUMNS.
Printed = dict[tuple[str, str], tuple[str, ...]]
CHECKED_COLUMNS = ("File value", "Certified value", "Verdict", "Amount at issue")
LONGEST_LINE = 2**22


@dataclass
class Verification:
    expected_key: str | None = None
    fingerprint: str = ""  # of the key that made the seal; empty where the seal is broken
    manifest: Manifest | None = None
    certificates: int = 0
    quotes: int = 0
    findings: int = 0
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
    rechecker = Rechecker(members, {file.path: file.sha256 for file in manifest.files})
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
    if not result.faults:
        _check_nothing_is_left(manifest, printed, totals)


def _check_nothing_is_left(manifest: Manifest, printed: Printed, totals: Counter[Total]) -> None:
    folders = {file.path.rpartition("/")[0] for file in manifest.files if file.path.startswith("certificates/")}
    if sorted(folders) != sorted(manifest.certificates):
        raise Fault(layout.MANIFEST, "its certificates are not those that the pack holds.")
    if printed:
        certificate_id, key = next(iter(printed))
        raise Fault(layout.CSV, f"it lists {key} for {certificate_id}, and no claim in the pack says so.")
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
                    _keep_row(printed, row)
        except (csv.Error, KeyError, UnicodeError):
            raise Fault(layout.CSV, "it is not an exception list.") from None
    return printed


def _lines(text: IO[str]) -> Iterator[str]:
    """Bounded, since a few bytes of a ZIP can hold a line without end."""
    return iter(lambda: text.readline(LONGEST_LINE), "")


def _keep_row(printed: Printed, row: dict[str, str]) -> None:
    certificate_id, key, *cells = (row[title] for title in ("Certificate id", "Item key", *CHECKED_COLUMNS))
    if (certificate_id, key) in printed:
        raise Fault(layout.CSV, f"it lists {key} for {certificate_id} twice.")
    printed[certificate_id, key] = tuple(cells)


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
        for title, cell, allowed in zip(CHECKED_COLUMNS, row or (), _cells_for(claim), strict=False):
            if cell not in allowed:
                raise Fault(place, f"the list prints another {title.lower()} than the recheck gives.")


def _cells_for(claim: layout.Claim) -> list[tuple[str | None, ...]]:
    """What each of CHECKED_COLUMNS may hold. The list prints words where there is no value."""
    amount = claim.amount_at_issue
    return [
        (claim.file_value,) if claim.file_value else ("unknown", "not compared"),
        (claim.certified_value,) if claim.certified_value else ("unknown", "nothing certified"),
        (claim.verdict or "no verdict",),
        ("unknown", "not money", amount) if amount in (None, "0.00") else (amount,),
    ]
