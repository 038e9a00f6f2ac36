"""The rows of the exception list. Screens, exports, the API and the command all draw on `rows_of`."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from certificates.rulebook.records import Check, Finding
from certificates.standing import Standing
from certificates.topic_order import topic_of, weight_of
from foundation.records.stored import dump
from reading.catalogue import Catalogue, default_catalogue
from reading.intake.pages import Mark, Pin
from reading.quotes import strikes_within, struck_words
from reading.statements.records import BoxState, Note, Notice, Statements
from reading.topics import OTHER, Topic
from reading.values import Kind, Value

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
    """An item, a disclosure, or a notice."""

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

    # A disclosure's. A notice that a denial was left out is one too, with no words to quote.
    topic: Topic | None = None
    amount: Value | None = None  # the sum that it says is owed, claimed or held
    filed: Value | None = None  # the file's figure, where the certificate gives another
    continued: tuple[Pin, ...] = ()  # where the citation runs on across a page break
    continued_strikes: tuple[tuple[Mark, ...], ...] = ()  # within each of those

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
    def pins(self) -> tuple[Pin, ...]:
        return (self.citation, *self.continued) if self.citation else ()

    @property
    def quote(self) -> str:
        return " ".join(pin.quote for pin in self.pins)

    @property
    def quoted(self) -> list[tuple[Pin, tuple[Mark, ...]]]:
        """Each page's share of the quote, with what is struck out in it."""
        strikes = (self.strikes, *(self.continued_strikes or [()] * len(self.continued)))
        return list(zip(self.pins, strikes, strict=False))

    @property
    def struck_words(self) -> list[str]:
        return [words for pin, strikes in self.quoted for words in struck_words(pin, strikes)]

    @property
    def is_exception(self) -> bool:
        return self.joined or (self.finding is not None and self.finding.is_exception)

    @property
    def is_listed(self) -> bool:
        if self.never_mentioned and self.certificate.standing is Standing.COVER_LETTER:
            return self.joined
        return self.needs_reading or self.is_exception

    @property
    def has_nothing_to_read(self) -> bool:
        """Few forms ask for every item. Such a row is an exception, but waits for nobody's reading."""
        return self.never_mentioned and not self.needs_reading

    @property
    def is_unread(self) -> bool:
        return self.is_listed and not self.read_by and not self.has_nothing_to_read

    @property
    def kind(self) -> str:
        return "exception" if self.is_exception else "to read"

    @property
    def reason(self) -> str:
        if self.finding:
            return self.finding.reason
        if self.filed:
            figure = f"{self.filed.count:,}" if self.filed.kind is Kind.COUNT else self.filed.display
            return f"The certificate gives another figure than the file's, which is {figure}."
        if self.topic and self.topic.key != OTHER and not self.message:
            return "The tenant's words bear on this topic, which the items do not cover."
        return self.message or "The tenant says something that the items do not cover."

    @property
    def identity(self) -> str:
        """The same from one export to the next, though a later version of the certificate has come."""
        certificate = self.certificate
        return f"{certificate.place.lease_id if certificate.in_totals else certificate.id}/{self.key}"

    def finding_by(self, *, analysts: bool) -> Finding | None:
        return self.own if analysts and self.own else self.finding

    def with_strikes(self, marks_at: Callable[[Pin], Iterable[Mark]]) -> "Row":
        """`marks_at` gives the marks of a pin's page."""
        strikes = [strikes_within(pin, marks_at(pin)) for pin in self.pins]
        return replace(self, strikes=strikes[0], continued_strikes=tuple(strikes[1:])) if any(strikes) else self


def rows_of(
    certificate: CertificateFacts, check: Check, unmentioned: Collection[str] = (), catalogue: Catalogue | None = None
) -> list[Row]:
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
    return [*items, *_once_each(passages_of(certificate, check, catalogue or default_catalogue()))]


def passages_of(certificate: CertificateFacts, check: Check, catalogue: Catalogue) -> list[Row]:
    """Disclosures, weightiest first, and then the notices that have no topic.

    Each is keyed by its words, so that what the team wrote of it outlives a recheck and a change makes it unread.
    """
    rows = [_disclosure(certificate, note, catalogue) for note in check.notes]
    rows += [_notice(certificate, notice, catalogue) for notice in check.notices]
    return sorted(rows, key=lambda row: (row.topic is None, weight_of(row.topic.key if row.topic else OTHER)))


def _disclosure(certificate: CertificateFacts, note: Note, catalogue: Catalogue) -> Row:
    said, topic = _digest(["", note.quote.split()]), topic_of(note.topic, catalogue)
    return Row(
        certificate,
        _key(said),
        topic.label,
        note.pin,
        note.needs_reading,
        digest=_digest([said, note.filed]) if note.filed else said,
        topic=topic,
        amount=note.amount,
        filed=note.filed,
        continued=note.continued,
    )


def _notice(certificate: CertificateFacts, notice: Notice, catalogue: Catalogue) -> Row:
    pin, message = notice.pin, notice.message
    said = _digest([message, pin.quote.split() if pin else []])
    topic = topic_of(notice.topic, catalogue) if notice.topic else None
    label = topic.label if topic else "Notice"
    return Row(certificate, _key(said), label, pin, notice.needs_reading, message=message, digest=said, topic=topic)


def _once_each(passages: Iterable[Row]) -> Iterator[Row]:
    """The same words twice under one topic are one row, which is to be read if either is.

    The first row on some words has the words' own key, whatever its topic, so annotations follow them into a topic.
    """
    distinct: dict[tuple[str, str | None, Value | None], Row] = {}
    for row in passages:
        which = (row.key, row.topic.key if row.topic else None, row.amount)
        if which not in distinct or row.needs_reading:
            distinct[which] = row
    taken = set()
    for which, row in distinct.items():
        yield replace(row, key=_key(_digest(which))) if row.key in taken else row
        taken.add(row.key)


def _key(digest: str) -> str:
    return f"passage-{digest[:16]}"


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
