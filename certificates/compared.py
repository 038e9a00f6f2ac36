"""What `certificates.pipeline` gives for each paper, and its place among the batch's others for the same lease."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from abstracts.lease_file import LeaseFile
from certificates.lease_rows import on_the_list, side_by_side
from certificates.rows import CertificateFacts, Place, Row, never_mentioned, rows_of
from certificates.rulebook.records import Check
from certificates.standing import Fingerprint, Placing, Standing, Version, standings, without_lease
from foundation.records.stored import storable
from reading.catalogue import Catalogue
from reading.intake.pages import Mark, Origin, Page, Pin
from reading.quotes import strikes_within, struck_words
from reading.readers.records import Basis, Reading
from reading.statements.records import Statements

File = Path | tuple[str, bytes]
_UNPLACED, _ANYWHERE = Placing(Standing.PENDING), Place("", "", "")


def name_of(file: File) -> str:
    """A name that is not UTF-8 must still print."""
    return os.fsencode(file.name).decode(errors="replace") if isinstance(file, Path) else file[0]


class Joined(NamedTuple):
    """The PDF of a return that came as several files."""

    name: str
    content: bytes
    parts: Sequence[tuple[str, str]]  # each one's source and part, in the order of the pages


@dataclass(frozen=True)
class Found:
    """A certificate that has its lease and is not yet read."""

    given: File
    part: str  # the member of a ZIP or mail, or empty
    fingerprint: Fingerprint
    pages: Sequence[Page]
    statements: Statements
    file: LeaseFile | None  # what it is compared with
    match_reason: str
    suggestions: tuple[LeaseFile, ...]  # where it matched no lease
    came_with: frozenset[Fingerprint] = field(default=frozenset(), kw_only=True)
    joined: Joined | None = field(default=None, kw_only=True)  # `given` and `part` are then of its first page

    @property
    def source(self) -> str:
        return name_of(self.given)

    @property
    def version(self) -> Version:
        header = self.statements.header
        return Version(
            header.kind,
            header.signed,
            header.dated,
            self.fingerprint,
            is_kind_unsure=header.is_kind_unsure,
            reaffirms=header.reaffirms,
            came_with=self.came_with,
        )


class Said(NamedTuple):
    """A row of the exception list, and the paper that it is on."""

    paper: "Compared"
    row: Row


@dataclass(frozen=True)
class Compared(Found):
    reading: Reading
    check: Check
    placing: Placing = _UNPLACED  # among the batch's certificates for the same lease
    shared: tuple[str, ...] = ()  # its doubted sentences that another tenant's paper in the batch has too
    beside: tuple[Said, ...] = ()  # on the one that counts: what its lease's other papers have on the list

    @property
    def superseded(self) -> bool:
        return self.placing.standing is Standing.SUPERSEDED and not self.placing.is_rival

    @property
    def version(self) -> Version:
        exceptions = [finding for finding in self.check.findings if finding.is_exception]
        asserts = any(finding.basis is Basis.ASSERTS for finding in exceptions)
        return replace(super().version, has_assertion=asserts, exception_count=len(exceptions))

    @property
    def needs_reading(self) -> bool:
        return bool(self.beside) or any(row.needs_reading for row in self.rows())

    def facts(self, place: Place = _ANYWHERE) -> CertificateFacts:
        header = self.statements.header
        return CertificateFacts(
            id="c" + hashlib.sha256(str(self.fingerprint).encode()).hexdigest()[:15],
            place=place,
            document=path_of(self),
            standing=self.placing.standing,
            counts=self.placing.counts,
            order_unclear=self.placing.order_unclear,
            dated=header.dated,
            by_ocr=any(page.origin is Origin.OCR for page in self.pages),
            kind=header.kind,
            paper=header.paper,
            accompanies=self.placing.accompanies,
            reaffirms=header.reaffirms,
            uploaded_on=date.today(),
            fingerprint=self.fingerprint,
            is_date_unsure=header.is_date_unsure,
        )

    def rows(self, place: Place = _ANYWHERE, catalogue: Catalogue | None = None) -> list[Row]:
        return rows_of(self.facts(place), self.check, never_mentioned(self.check, self.statements), catalogue)

    def strikes_in(self, pin: Pin | None) -> tuple[Mark, ...]:
        marks = (mark for page in self.pages if pin and page.number == pin.page for mark in page.marks)
        return strikes_within(pin, marks)

    def struck_in(self, pin: Pin | None) -> list[str]:
        return struck_words(pin, self.strikes_in(pin))


@dataclass(frozen=True)
class Refusal:
    source: str
    part: str
    reason: str


def path_of(result: Compared | Refusal) -> str:
    if isinstance(result, Compared) and result.joined:
        return storable(f"{result.source}/{result.joined.name}" if result.part else result.joined.name)
    return storable(f"{result.source}/{result.part}" if result.part else result.source)


def placed(results: Sequence[Compared | Refusal], catalogue: Catalogue) -> Iterator[Compared | Refusal]:
    """Each certificate with its standing among those of its lease. The same one given twice is one."""
    leases: dict[int, dict[Fingerprint, Compared]] = defaultdict(dict)
    for result in results:
        if isinstance(result, Compared):
            papers = leases[id(result.file)]
            if result.fingerprint not in papers or result.came_with:
                papers[result.fingerprint] = result
    settled = {key: _settled(list(papers.values()), catalogue) for key, papers in leases.items()}
    for result in results:
        if isinstance(result, Refusal):
            yield result
        else:
            same = settled[id(result.file)][result.fingerprint]
            yield replace(result, placing=same.placing, beside=same.beside)


def _settled(papers: Sequence[Compared], catalogue: Catalogue) -> dict[Fingerprint, Compared]:
    """One lease's papers, or all those that have no lease."""
    versions = [each.version for each in papers]
    placings = standings(versions) if papers[0].file else map(without_lease, versions)
    papers = [replace(each, placing=placing) for each, placing in zip(papers, placings, strict=True)]
    rows = side_by_side(each.rows(catalogue=catalogue) for each in papers) if len(papers) > 1 else [[]]
    said = [
        Said(paper, row)
        for paper, own in zip(papers, rows, strict=True)
        for row in on_the_list(own)
        if row.certificate.is_listed and not row.certificate.counts and (paper.file or paper.came_with)
    ]
    said.sort(key=lambda each: each.row.certificate.order)

    def beside(paper: Compared) -> tuple[Said, ...]:
        if paper.file:
            return tuple(said) if paper.placing.counts else ()
        return tuple(each for each in said if each.paper.came_with == {paper.fingerprint})

    return {each.fingerprint: replace(each, beside=beside(each)) for each in papers}
