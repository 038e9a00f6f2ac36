"""The rows of the exception list. Screens, exports, the API and the command all draw on `rows_of`."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from certificates.rulebook.records import Check, Finding
from certificates.standing import Standing
from foundation.records.stored import dump
from reading.intake.pages import Mark, Pin
from reading.statements.records import BoxState, Statements

# A cover letter certifies nothing, but what it says may need reading. No tenant has said a draft.
ON_THE_LIST = (Standing.RETURNED, Standing.SELLER, Standing.UNSIGNED, Standing.UNMATCHED, Standing.COVER_LETTER)


@dataclass(frozen=True, slots=True)
class Place:
    """A lease or, for a certificate that matches none, what the certificate says of itself."""

    building: str
    suite: str
    tenant: str
    lease_id: str = ""
    is_major: bool = False

    def __str__(self) -> str:
        return f"{self.tenant or 'No tenant named'} ({self.suite})" if self.suite else self.tenant or "No tenant named"


@dataclass(frozen=True, slots=True)
class CertificateFacts:
    id: str
    place: Place
    document: str
    standing: Standing
    counts: bool = False  # it is the one that the tracker shows for its lease
    order_unclear: bool = False
    dated: date | None = None
    by_ocr: bool = False
    received_on: date | None = None
    review_by: date | None = None

    @property
    def is_listed(self) -> bool:
        return self.standing in ON_THE_LIST

    @property
    def in_totals(self) -> bool:
        """A lease's amounts count once, and only where a tenant or the seller has stated them."""
        return self.counts and self.is_listed


@dataclass(frozen=True, slots=True)
class TeamNote:
    text: str
    author: str
    written_on: date


@dataclass(frozen=True, slots=True)
class TeamNotes:
    """What the team typed beside a row. A viewer's rows, and a copy for outsiders, hold none of it."""

    notes: tuple[TeamNote, ...] = ()
    on_certificate: tuple[TeamNote, ...] = ()
    reading_reason: str = ""
    waiting_on: str = ""
    follow_up_on: date | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """An item, a statement outside the items, or a notice."""

    certificate: CertificateFacts
    key: str  # with the certificate, what an annotation is attached to
    label: str
    citation: Pin | None
    needs_reading: bool
    finding: Finding | None = None  # the machine's, for an item
    message: str = ""  # a notice's
    digest: str = ""  # of the words of a row that is no item
    never_mentioned: bool = False
    strikes: tuple[Mark, ...] = ()  # within the citation

    # What people have added.
    own: Finding | None = None  # the recheck of the latest reading that an analyst recorded
    own_by: str = ""
    joined: bool = False  # some analyst's reading made it an exception: a row joins the list and never leaves it
    read_by: tuple[str, ...] = ()
    team: TeamNotes = TeamNotes()

    @property
    def fingerprint(self) -> str:
        """Of what a person reads in it: "I have read this" holds while it is unchanged."""
        return fingerprint_of(self.finding) if self.finding else self.digest

    @property
    def is_exception(self) -> bool:
        return self.joined or (self.finding is not None and self.finding.is_exception)

    @property
    def is_listed(self) -> bool:
        if self.never_mentioned and self.certificate.standing is Standing.COVER_LETTER:
            return self.joined
        return self.needs_reading or self.is_exception

    @property
    def is_unread(self) -> bool:
        return self.is_listed and not self.read_by

    @property
    def kind(self) -> str:
        return "exception" if self.is_exception else "to read"

    @property
    def reason(self) -> str:
        if self.finding:
            return self.finding.reason
        return self.message or "The tenant says something that the items do not cover."

    @property
    def identity(self) -> str:
        """The same from one export to the next, though a later version of the certificate has come."""
        certificate = self.certificate
        return f"{certificate.place.lease_id if certificate.in_totals else certificate.id}/{self.key}"

    def finding_by(self, *, analysts: bool) -> Finding | None:
        return self.own if analysts and self.own else self.finding


def rows_of(certificate: CertificateFacts, check: Check, unmentioned: Collection[str] = ()) -> list[Row]:
    """A row for all that a person can annotate, listed or not. `unmentioned` is from `never_mentioned`."""
    items = [
        Row(
            certificate,
            finding.key,
            finding.label,
            finding.citation,
            finding.needs_reading,
            finding,
            never_mentioned=finding.key in unmentioned,
        )
        for finding in check.findings
    ]
    # The same words twice are one row, which is to be read if either is.
    passages = list(passages_of(certificate, check))
    by_key = {row.key: row for row in passages} | {row.key: row for row in passages if row.needs_reading}
    return [*items, *by_key.values()]


def passages_of(certificate: CertificateFacts, check: Check) -> Iterator[Row]:
    """Each is keyed by its words, so that what the team wrote of it outlives a recheck and a change makes it unread."""

    def passage(label: str, pin: Pin | None, needs_reading: bool, message: str = "") -> Row:
        said = _digest([message, pin.quote.split() if pin else []])
        return Row(certificate, f"passage-{said[:16]}", label, pin, needs_reading, message=message, digest=said)

    for note in check.notes:
        yield passage("Statement outside the items", note.pin, note.needs_reading)
    for notice in check.notices:
        yield passage("Notice", notice.pin, notice.needs_reading, notice.message)


def never_mentioned(check: Check, statements: Statements) -> list[str]:
    """The keys of the items for which the document has no words."""
    stated = {key for key, it in statements.items.items() if it.box.state is not BoxState.NOT_STATED or it.remarks}
    return [finding.key for finding in check.findings if finding.key not in stated]


def fingerprint_of(finding: Finding) -> str:
    """A newer rent roll with the same figure leaves it unchanged."""
    file_value, quote = finding.file and finding.file.value, finding.citation and finding.citation.quote
    return _digest([finding.key, file_value, finding.certified, finding.basis, finding.verdict, quote])


def _digest(said: Sequence[object]) -> str:
    """Annotations store these, so the same words must always give the same one."""
    return hashlib.sha256(dump(said).encode()).hexdigest()[:32]


class Outcome(StrEnum):
    """A disposition, with the CLEAR certificates that hold something to read kept apart from the plain ones."""

    CLEAR = "CLEAR"
    CLEAR_TO_READ = "CLEAR, to read"
    EXCEPTIONS = "EXCEPTIONS"

    @classmethod
    def of(cls, has_exception: bool, has_more_to_read: bool) -> "Outcome":
        return cls.EXCEPTIONS if has_exception else cls.CLEAR_TO_READ if has_more_to_read else cls.CLEAR


def outcome_of(rows: Iterable[Row], *, with_analysts: bool = False, says_more: bool = False) -> Outcome:
    """Of one certificate's rows. `says_more` is for a lease that has something else to read beside them."""
    listed = [row for row in rows if row.is_listed]
    findings = filter(None, (row.finding_by(analysts=with_analysts) for row in listed))
    # A row that only an analyst's reading put on the list is none of the machine's.
    to_read = says_more or any(with_analysts or row.needs_reading for row in listed)
    return Outcome.of(any(finding.is_exception for finding in findings), to_read)
