"""The report of one run of `estoppel compare`, which has no ledger: the rows are the checks' own."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path

from abstracts.lease_file import LeaseFile
from certificates.pipeline import Compared, Refusal
from certificates.rows import CertificateFacts, Place, Row, never_mentioned, rows_of
from certificates.standing import Standing
from foundation.records.stored import storable
from reading.catalogue import Catalogue
from reading.intake import unpack
from reading.intake.pages import Origin
from reading.names import suite_order
from review.listing.totals import totals_of
from review.listing.tracker import LeaseRow, tracked
from review.reports.originals import Case, Original
from review.reports.outsiders import outsiders_row
from review.reports.quality import Run, assumptions, run_quality, sources_cited
from review.reports.records import Report, Source


@dataclass(frozen=True)
class _Lease:
    place: Place
    file: LeaseFile
    versions: list[Compared]


class Comparison:
    def __init__(
        self, results: Sequence[Compared | Refusal], leases: Sequence[LeaseFile], catalogue: Catalogue
    ) -> None:
        self._catalogue = catalogue
        self._refused = [f"{_name(each)}: {each.reason}" for each in results if isinstance(each, Refusal)]
        # The same certificate given twice is one.
        self._compared = list({_id(each): each for each in results if isinstance(each, Compared)}.values())
        versions = defaultdict(list)
        for compared in self._compared:
            versions[id(compared.file)].append(compared)
        files = {id(file): file for file in (*leases, *(each.file for each in self._compared)) if file}
        self._leases = [
            _Lease(Place(file.property, file.suite, file.tenant, str(number)), file, versions[id(file)])
            for number, file in enumerate(sorted(files.values(), key=lambda f: (f.property, suite_order(f.suite))), 1)
        ]

    def report(self, made_at: datetime, sources: Sequence[Source] = (), *, for_team: bool = False) -> Report:
        in_view = [pair for pair in self._certificates if pair[0].standing is not Standing.SUPERSEDED]
        listed = {facts.id: _listed_rows(facts, compared, self._catalogue) for facts, compared in in_view}
        every = (row for facts, _ in in_view if facts.is_listed for row in listed[facts.id])
        rows = list(every if for_team else map(outsiders_row, every))
        in_file = [_lease_row(number, lease, made_at) for number, lease in enumerate(self._leases)]
        leases = list(tracked(in_file, (facts for facts, _ in in_view), listed))
        files = [lease.file for lease in self._leases]
        certificates, cited = [facts for facts, _ in self._certificates], sources_cited(files, sources)
        run = Run(certificates, assumptions(files, self._catalogue), self._refused, sources=cited)
        buildings = list(dict.fromkeys(filter(None, (file.property for file in files))))
        return Report(
            title=buildings[0] if len(buildings) == 1 else "Certificates compared",
            scope="The documents given to estoppel compare",
            made_at=made_at,
            with_notes=for_team,
            sources=cited,
            rows=rows,
            leases=leases,
            totals=totals_of(rows),
            quality=run_quality(run, leases, rows, made_at.date()),
            catalogue_version=self._catalogue.version,
        )

    def originals(self) -> Iterator[Original]:
        """File by file, so that a ZIP of many is unpacked once."""
        files: dict[int, dict[str, list[tuple[CertificateFacts, Compared]]]] = defaultdict(lambda: defaultdict(list))
        for facts, compared in self._certificates:
            files[id(compared.given)][compared.part].append((facts, compared))
        for parts in files.values():
            contents: dict[str, bytes] = {}
            for part, held in parts.items():
                first = held[0][1]
                contents = contents or _contents(first)
                cases = [Case(facts, c.statements, c.reading, c.file, self._catalogue, c.check) for facts, c in held]
                pages = list({page.number: page for _, each in held for page in each.pages}.values())
                yield Original(_name(first), partial(bytes, contents.get(part, b"")), pages.copy, cases, len(held) > 1)

    @cached_property
    def _certificates(self) -> list[tuple[CertificateFacts, Compared]]:
        """By property and suite, with the unmatched last."""
        matched = [(_facts(each, lease.place), each) for lease in self._leases for each in lease.versions]
        return [*matched, *((_unmatched(each), each) for each in self._compared if each.file is None)]


def _lease_row(key: int, lease: _Lease, made_at: datetime) -> LeaseRow:
    rent = lease.file.values.get("base-rent")
    return LeaseRow(key, lease.place, lease.file.area, rent.value.cents if rent else None, made_at.date())


def _unmatched(compared: Compared) -> CertificateFacts:
    header = compared.statements.header
    place = Place("", next(iter(header.suites), ""), header.tenant or _name(compared))
    return _facts(compared, place)


def _facts(compared: Compared, place: Place) -> CertificateFacts:
    return CertificateFacts(
        id=_id(compared),
        place=place,
        document=_name(compared),
        standing=compared.placing.standing,
        counts=compared.placing.counts,
        dated=compared.statements.header.dated,
        by_ocr=any(page.origin is Origin.OCR for page in compared.pages),
        order_unclear=compared.placing.order_unclear,
    )


def _listed_rows(facts: CertificateFacts, compared: Compared, catalogue: Catalogue) -> list[Row]:
    rows = rows_of(facts, compared.check, never_mentioned(compared.check, compared.statements), catalogue)
    return [row.with_strikes(compared.strikes_in) for row in rows if row.is_listed]


def _id(compared: Compared) -> str:
    return "c" + hashlib.sha256(str(compared.fingerprint).encode()).hexdigest()[:15]


def _name(result: Compared | Refusal) -> str:
    return storable(f"{result.source}/{result.part}" if result.part else result.source)


def _contents(compared: Compared) -> dict[str, bytes]:
    """Raises OSError where the file has gone since it was read."""
    given = compared.given
    data = given.read_bytes() if isinstance(given, Path) else given[1]
    return {member.path: member.data for member in unpack(compared.source, data)}
