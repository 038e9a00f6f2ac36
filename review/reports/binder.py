"""The closing binder: a ZIP of the current signed certificates, by building, suite and tenant, with an index."""

import hashlib
import io
import zipfile
from collections.abc import Iterable
from typing import IO, NamedTuple

import pypdf

from certificates.standing import Standing
from review.listing.tracker import LeaseRow
from review.reports.audit import audit
from review.reports.cells import Column, Table
from review.reports.csv_file import write_table
from review.reports.excerpts import excerpt
from review.reports.originals import Case, Original, safe_name, suffix_of
from review.reports.records import Report
from review.reports.tables import tracker_table


class Filed(NamedTuple):
    path: str
    sha256: str
    original: str
    pages: str  # where the certificate is in the original


NOT_FILED = Filed("not in the binder", "", "", "")


def write_binder(report: Report, originals: Iterable[Original], stream: IO[bytes]) -> None:
    audit(report)
    in_file = {lease.place.lease_id for lease in report.leases}
    filed: dict[str, Filed] = {}
    taken: set[str] = set()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as binder:
        for original in originals:
            signed = [c for c in original.cases if c.facts.standing.is_delivered and c.facts.place.lease_id in in_file]
            whole = original.content() if signed else b""
            for case in signed:
                content, pages = _own_pages(original, whole, case)
                path = _free_path(case, suffix_of(original.name, content), taken)
                binder.writestr(path, content)
                filed[case.facts.place.lease_id] = Filed(
                    path, hashlib.sha256(content).hexdigest(), original.name, pages
                )
        index = io.BytesIO()
        write_table(_index(report, filed), report, index)
        binder.writestr("index.csv", index.getvalue())


def _own_pages(original: Original, whole: bytes, case: Case) -> tuple[bytes, str]:
    """A file of one certificate goes in byte for byte, so that a digital signature on it still holds."""
    if not original.is_shared:
        return whole, "the whole file"
    first, last = case.statements.first_page, case.statements.last_page
    if original.holds_others:
        return excerpt(whole, original.pages_of([case])), f"pages {first} to {last}, as pictures or text"
    if suffix_of(original.name, whole) == ".pdf" and (cut := _cut(whole, first, last)):
        return cut, f"pages {first} to {last}, cut out"
    return whole, f"pages {first} to {last} of the whole file"


def _cut(pdf: bytes, first: int, last: int) -> bytes | None:
    writer, out = pypdf.PdfWriter(), io.BytesIO()
    try:
        writer.append(io.BytesIO(pdf), pages=(first - 1, last))
        writer.write(out)
    except Exception:  # pypdf fails in many ways on a damaged file that PDFium could read
        return None
    return out.getvalue()


def _free_path(case: Case, suffix: str, taken: set[str]) -> str:
    place = case.facts.place
    by_seller = " (seller's certificate)" if case.facts.standing is Standing.SELLER else ""
    name = safe_name(" - ".join(filter(None, [place.suite, place.tenant])))
    stem = f"{safe_name(place.building or 'Property')}/{name}{by_seller}"
    path, copy = stem + suffix, 1
    while path.casefold() in taken:
        copy += 1
        path = f"{stem} ({copy}){suffix}"
    taken.add(path.casefold())
    return path


def _index(report: Report, filed: dict[str, Filed]) -> Table[LeaseRow]:
    """A row for every lease, so that what is missing shows."""

    def of(lease: LeaseRow) -> Filed:
        return filed.get(lease.place.lease_id, NOT_FILED)

    columns: list[Column[LeaseRow]] = [
        *tracker_table(report).only("Property", "Suite", "Tenant", "Standing", "Disposition", "Signed").columns,
        Column("File", 60, lambda lease: of(lease).path),
        Column("SHA-256", 64, lambda lease: of(lease).sha256),
        Column("Received as", 30, lambda lease: of(lease).original),
        Column("Pages", 24, lambda lease: of(lease).pages),
    ]
    return Table("Index", columns, report.leases)
