"""The closing binder: each lease's signed certificate with its bring-downs, riders and cover letters, and an index."""

import hashlib
import io
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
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
    delivered = {lease.place.lease_id for lease in report.leases if lease.standing and lease.standing.is_delivered}
    filed: dict[str, Filed] = {}
    with_it: dict[str, list[Filed]] = defaultdict(list)
    taken: set[str] = set()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as binder:
        for original in originals:
            held = [case for case in original.cases if case.facts.counts or case.facts.accompanies]
            held = [case for case in held if case.facts.place.lease_id in delivered]
            whole = original.content() if held else b""
            for case, content, pages in _files(original, whole, held):
                path = _free_path(case, suffix_of(original.name, content), taken)
                binder.writestr(path, content)
                entry = Filed(path, hashlib.sha256(content).hexdigest(), original.name, pages)
                if case.facts.counts:
                    filed[case.facts.place.lease_id] = entry
                else:
                    with_it[case.facts.place.lease_id].append(entry)
        index = io.BytesIO()
        write_table(_index(report, filed, with_it), report, index)
        binder.writestr("index.csv", index.getvalue())


def _files(original: Original, whole: bytes, held: Sequence[Case]) -> list[tuple[Case, bytes, str]]:
    """A file of one lease's papers goes in byte for byte, so that a digital signature on it still holds."""
    rest = [case for case in original.cases if case not in held and case.facts.standing is not Standing.OTHER_PAPER]
    if held and not (rest or original.holds_others) and len({case.facts.place for case in original.cases}) == 1:
        return [(min(held, key=lambda case: case.facts.order), whole, "the whole file")]
    return [(case, *_own_pages(original, whole, case)) for case in held]


def _own_pages(original: Original, whole: bytes, case: Case) -> tuple[bytes, str]:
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
    what = "" if case.facts.standing is Standing.RETURNED else f" ({case.facts.label.lower()})"
    name = safe_name(" - ".join(filter(None, [place.suite, place.tenant])))
    stem = f"{safe_name(place.building or 'Property')}/{name}{what}"
    path, copy = stem + suffix, 1
    while path.casefold() in taken:
        copy += 1
        path = f"{stem} ({copy}){suffix}"
    taken.add(path.casefold())
    return path


def _index(report: Report, filed: dict[str, Filed], with_it: dict[str, list[Filed]]) -> Table[LeaseRow]:
    """A row for every lease, so that what is missing shows."""

    def of(lease: LeaseRow) -> Filed:
        return filed.get(lease.place.lease_id, NOT_FILED)

    def beside(lease: LeaseRow) -> list[Filed]:
        return sorted(with_it.get(lease.place.lease_id, ()))

    columns: list[Column[LeaseRow]] = [
        *tracker_table(report).only("Property", "Suite", "Tenant", "Standing", "Disposition", "Signed").columns,
        Column("File", 60, lambda lease: of(lease).path),
        Column("SHA-256", 64, lambda lease: of(lease).sha256),
        Column("Received as", 30, lambda lease: of(lease).original),
        Column("Pages", 24, lambda lease: of(lease).pages),
        *tracker_table(report).only("Brought down").columns,
        Column("Filed with it", 60, lambda lease: "\n".join(each.path for each in beside(lease))),
        Column("Their SHA-256", 64, lambda lease: "\n".join(each.sha256 for each in beside(lease))),
        *tracker_table(report).only("Date in doubt", "Lease differences").columns,
    ]
    return Table("Index", columns, report.leases)
