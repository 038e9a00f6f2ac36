"""The report of one run of `estoppel compare`, which has no ledger: the rows are the checks' own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path

from abstracts.lease_file import LeaseFile
from certificates.compared import Compared, Refusal, path_of
from certificates.lease_rows import on_the_list, side_by_side
from certificates.rows import CertificateFacts, Place, Row, Sides, differences_of
from certificates.standing import Standing
from reading.catalogue import Catalogue
from reading.intake import unpack
from reading.names import suite_order
from review.listing.totals import totals_of
from review.listing.tracker import LeaseRow, tracked
from review.reports.originals import Case, Original
from review.reports.outsiders import outsiders_difference, outsiders_row
from review.reports.quality import Run, assumptions, run_quality, sources_cited
from review.reports.records import Abstracted, Report, Source


@dataclass(frozen=True)
class _Lease:
    place: Place
    file: LeaseFile
    versions: list[Compared]

    def differences(self) -> list[Sides]:
        every = ((each.facts(self.place), each.check) for each in self.versions)
        return differences_of(self.place, self.file, next((pair for pair in every if pair[0].in_totals), None))


class Comparison:
    def __init__(
        self, results: Sequence[Compared | Refusal], leases: Sequence[LeaseFile], catalogue: Catalogue
    ) -> None:
        self._catalogue = catalogue
        self._refused = [f"{path_of(each)}: {each.reason}" for each in results if isinstance(each, Refusal)]
        # The same certificate given twice is one. A rider has its lease where it came with its return.
        read = sorted((each for each in results if isinstance(each, Compared)), key=lambda each: bool(each.came_with))
        self._compared = sorted({each.fingerprint: each for each in read}.values(), key=lambda c: c.facts().order)
        versions = defaultdict(list)
        for compared in self._compared:
            versions[id(compared.file)].append(compared)
        files = {id(file): file for file in (*leases, *(each.file for each in self._compared)) if file}
        self._leases = [
            _Lease(Place(file.property, file.suite, file.tenant, str(number)), file, versions[id(file)])
            for number, file in enumerate(sorted(files.values(), key=lambda f: (f.property, suite_order(f.suite))), 1)
        ]

    def report(self, made_at: datetime, sources: Sequence[Source] = (), *, for_team: bool = False) -> Report:
        in_view = [pair for pair in self._certificates if pair[0].is_listed or pair[0].standing is Standing.DRAFT]
        listed = dict(self._listed(in_view))
        every = (row for facts, _ in in_view if facts.is_listed for row in listed[facts.id])
        rows = list(every if for_team else map(outsiders_row, every))
        in_file = [_lease_row(number, lease, made_at) for number, lease in enumerate(self._leases)]
        leases = list(tracked(in_file, (facts for facts, _ in in_view), listed))
        files = [lease.file for lease in self._leases]
        certificates, cited = [facts for facts, _ in self._certificates], sources_cited(files, sources)
        run = Run(certificates, assumptions(files, self._catalogue), self._refused, sources=cited)
        buildings = list(dict.fromkeys(filter(None, (file.property for file in files))))
        differences = [each for lease in self._leases for each in lease.differences()]
        abstracts = [Abstracted(lease.place, lease.file) for lease in self._leases if lease.file.abstract]
        return Report(
            title=buildings[0] if len(buildings) == 1 else "Certificates compared",
            scope="The documents given to estoppel compare",
            made_at=made_at,
            with_notes=for_team,
            sources=cited,
            rows=rows,
            draft_rows=[outsiders_row(row) for facts, _ in in_view if not facts.is_listed for row in listed[facts.id]],
            leases=leases,
            totals=totals_of(rows),
            quality=run_quality(run, leases, rows, made_at.date()),
            catalogue_version=self._catalogue.version,
            has_lease_papers=bool(abstracts),
            differences=differences if for_team else [*map(outsiders_difference, differences)],
            abstracts=abstracts if for_team else (),
        )

    def originals(self) -> Iterator[Original]:
        """File by file, so that a ZIP of many is unpacked once."""
        files: dict[int, dict[str, list[tuple[CertificateFacts, Compared]]]] = defaultdict(lambda: defaultdict(list))
        for facts, compared in sorted(self._certificates, key=lambda pair: pair[1].fingerprint[1]):
            files[id(compared.given)][compared.part].append((facts, compared))
        for parts in files.values():
            contents: dict[str, bytes] = {}
            for part, held in parts.items():
                first = held[0][1]
                contents = contents or _contents(first)
                content = first.joined.content if first.joined else contents.get(part, b"")
                cases = [Case(facts, c.statements, c.reading, c.file, self._catalogue, c.check) for facts, c in held]
                pages = list({page.number: page for _, each in held for page in each.pages}.values())
                yield Original(path_of(first), partial(bytes, content), pages.copy, cases)

    def _listed(self, papers: Sequence[tuple[CertificateFacts, Compared]]) -> Iterator[tuple[str, list[Row]]]:
        for _, group in groupby(papers, lambda pair: pair[0].place.lease_id):
            of_lease = list(group)
            every = side_by_side(compared.rows(facts.place, self._catalogue) for facts, compared in of_lease)
            for (facts, compared), rows in zip(of_lease, every, strict=True):
                yield facts.id, [row.with_strikes(compared.strikes_in) for row in on_the_list(rows)]

    @cached_property
    def _certificates(self) -> list[tuple[CertificateFacts, Compared]]:
        """By property and suite, with the unmatched last."""
        matched = [(each.facts(lease.place), each) for lease in self._leases for each in lease.versions]
        return [*matched, *((_unmatched(each), each) for each in self._compared if each.file is None)]


def _lease_row(key: int, lease: _Lease, made_at: datetime) -> LeaseRow:
    rent = lease.file.values.get("base-rent")
    return LeaseRow(key, lease.place, lease.file.area, rent.value.cents if rent else None, made_at.date())


def _unmatched(compared: Compared) -> CertificateFacts:
    header = compared.statements.header
    return compared.facts(Place("", next(iter(header.suites), ""), header.tenant or path_of(compared)))


def _contents(compared: Compared) -> dict[str, bytes]:
    """Raises OSError where the file has gone since it was read."""
    given = compared.given
    data = given.read_bytes() if isinstance(given, Path) else given[1]
    return {member.path: member.data for member in unpack(compared.source, data)}
