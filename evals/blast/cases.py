"""A certificate held still: its pages and its extract, and what was found in it at the time."""

from collections.abc import Sequence

import msgspec

from abstracts.lease_file import LeaseFile
from certificates.rulebook import recheck
from certificates.rulebook.records import Check, Finding
from reading import readers
from reading.catalogue import Catalogue
from reading.intake import Refused
from reading.intake.pages import Page
from reading.readers.records import Reading
from reading.statements import find_statements
from reading.statements.records import Statements
from reading.values.typed import cents_text


class Case(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    pages: tuple[Page, ...]
    file: LeaseFile | None
    reader: str = "local"
    form: tuple[Page, ...] | None = None  # the draft or blank form that it was aligned to
    place: int = 0  # where its first page also ends other certificates
    reading: Reading | None = None  # a hosted model's, kept so that a replay sends nothing out
    shared: tuple[str, ...] = ()  # the doubted sentences that were taken for its deal's form


class Found(msgspec.Struct, frozen=True, array_like=True):
    """What a person would notice of one finding."""

    verdict: str
    certified: str | None
    amount: str | None
    needs_reading: bool
    quote: str
    box_probability: float | None = None
    remark_probability: float | None = None

    @property
    def reading(self) -> tuple[str, str | None, str | None]:
        return self.verdict, self.certified, self.amount


class Outcome(msgspec.Struct, frozen=True):
    name: str
    items: dict[str, Found]
    disposition: str  # REFUSED where it can no longer be read
    totals: tuple[str, ...] = ()
    notes_to_read: bool = False
    note_probability: float | None = None  # of the surest of them


def outcome_of(name: str, check: Check, statements: Statements, reading: Reading) -> Outcome:
    to_read = [note.probability or 1.0 for note in check.notes if note.needs_reading]
    to_read += [1.0 for notice in check.notices if notice.needs_reading]
    return Outcome(
        name,
        {finding.key: _found(finding, statements, reading) for finding in check.findings},
        check.disposition.value,
        (cents_text(check.monthly_rent_at_issue), cents_text(check.balances_at_issue)),
        bool(to_read),
        max(to_read, default=None),
    )


def replay(cases: Sequence[Case], catalogue: Catalogue, reader: str | None = None) -> list[Outcome]:
    """Everything after intake and matching, under each case's own reader unless one is named."""
    return [_replayed(case, catalogue, reader) for case in cases]


def _replayed(case: Case, catalogue: Catalogue, reader: str | None) -> Outcome:
    try:
        found = find_statements(case.pages, catalogue, case.form)
    except Refused:
        return Outcome(case.name, {}, "REFUSED")
    statements = found[min(case.place, len(found) - 1)]
    kept = None if reader else case.reading
    reading = kept or readers.read(statements, case.pages, catalogue, reader or case.reader)
    check = recheck(statements, reading, case.file, catalogue, case.shared)
    return outcome_of(case.name, check, statements, reading)


def _found(finding: Finding, statements: Statements, reading: Reading) -> Found:
    statement, read = statements.items.get(finding.key), reading.items.get(finding.key)
    return Found(
        finding.verdict.value if finding.verdict else "no verdict",
        finding.certified.text if finding.certified else None,
        None if finding.amount_at_issue is None else cents_text(finding.amount_at_issue),
        finding.needs_reading,
        finding.citation.quote if finding.citation else "",
        statement.box.probability if statement else None,
        read.probability if read else None,
    )
