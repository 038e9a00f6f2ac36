"""The report of one run of `estoppel compare`, which has no ledger: the rows are the checks' own."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path

from abstracts.lease_file import LeaseFile
from certificates.pipeline import Compared, Refusal
from certificates.rulebook.records import Finding
from foundation.records.stored import storable
from reading.catalogue import Catalogue
from reading.intake import unpack
from reading.intake.pages import Origin
from reading.names import suite_order
from reading.statements.records import BoxState, Note, Notice
from review.coverage.arithmetic import percent_of
from review.listing.entries import Outcome, passage_entry
from review.listing.totals import at_issue
from review.reports.originals import Case, Original
from review.reports.outsiders import outsiders_row
from review.reports.quality import Run, assumptions, run_quality, sources_cited
from review.reports.records import (
    CertificateFacts,
    LeaseRow,
    Place,
    Report,
    Row,
    Source,
    Standing,
    entry_of,
    step_downs_of,
)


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
        every = (row for facts, compared in self._certificates for row in _rows(facts, compared))
        rows = list(every if for_team else map(outsiders_row, every))
        leases = list(self._tracker(rows))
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
            totals=at_issue([entry_of(row.finding) for row in rows if row.finding and row.certificate.in_totals]),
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

    def _tracker(self, rows: Sequence[Row]) -> Iterator[LeaseRow]:
        areas: Counter[str] = Counter()
        for lease in self._leases:
            areas[lease.file.property] += lease.file.area or 0
        with_rows = {row.certificate.place.lease_id for row in rows}
        current = {
            f.place.lease_id: (f, c) for f, c in self._certificates if f.in_totals or f.standing is Standing.DRAFT
        }
        for lease in self._leases:
            file, rent = lease.file, lease.file.values.get("base-rent")
            share = None if file.area is None else percent_of(file.area, areas[file.property])
            facts, compared = current.get(lease.place.lease_id, (None, None))
            outcome = _outcome(facts, compared, lease.place.lease_id in with_rows) if facts and compared else None
            standing = facts.standing if facts else None
            signed_on = facts.dated if facts and facts.standing.is_delivered else None
            cents = rent.value.cents if rent else None
            yield LeaseRow(lease.place, file.area, cents, share, standing, outcome, outcome, signed_on=signed_on)


def _unmatched(compared: Compared) -> CertificateFacts:
    header = compared.statements.header
    place = Place("", next(iter(header.suites), ""), header.tenant or _name(compared))
    return _facts(compared, place)


def _facts(compared: Compared, place: Place) -> CertificateFacts:
    standing = Standing[compared.placing.standing.name]
    return CertificateFacts(
        id=_id(compared),
        place=place,
        document=_name(compared),
        standing=standing,
        in_totals=compared.placing.counts and standing.is_listed,
        dated=compared.statements.header.dated,
        by_ocr=any(page.origin is Origin.OCR for page in compared.pages),
        step_downs=step_downs_of(compared.check),
        order_unclear=compared.placing.order_unclear,
    )


def _rows(facts: CertificateFacts, compared: Compared) -> Iterator[Row]:
    if not facts.standing.is_listed:
        return
    check = compared.check
    for finding in check.findings:
        is_silent_letter = facts.standing is Standing.COVER_LETTER and _is_unstated(compared, finding)
        if (finding.is_exception or finding.needs_reading) and not is_silent_letter:
            pin = finding.citation
            yield Row(facts, finding.key, finding, finding.is_exception, pin, strikes=compared.strikes_in(pin))
    passages: tuple[Note | Notice, ...] = (*check.notes, *check.notices)
    for key, passage in {passage_entry(each).key: each for each in passages if each.needs_reading}.items():
        yield Row(facts, key, passage, False, passage.pin, strikes=compared.strikes_in(passage.pin))


def _is_unstated(compared: Compared, finding: Finding) -> bool:
    statement = compared.statements.items.get(finding.key)
    return statement is None or (statement.box.state is BoxState.NOT_STATED and not statement.remarks)


def _outcome(facts: CertificateFacts, compared: Compared, has_rows: bool) -> Outcome:
    if compared.check.exception_items:
        return Outcome.EXCEPTIONS
    return Outcome.CLEAR_TO_READ if has_rows or facts.order_unclear or compared.check.needs_reading else Outcome.CLEAR


def _id(compared: Compared) -> str:
    return "c" + hashlib.sha256(str(compared.fingerprint).encode()).hexdigest()[:15]


def _name(result: Compared | Refusal) -> str:
    return storable(f"{result.source}/{result.part}" if result.part else result.source)


def _contents(compared: Compared) -> dict[str, bytes]:
    """Raises OSError where the file has gone since it was read."""
    given = compared.given
    data = given.read_bytes() if isinstance(given, Path) else given[1]
    return {member.path: member.data for member in unpack(compared.source, data)}
