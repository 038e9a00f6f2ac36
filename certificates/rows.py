"""The rows of the exception list. Screens, exports, the API and the command all draw on `rows_of`."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from certificates.rulebook.records import Check, Finding
from certificates.standing import BESIDE, Fingerprint, Standing
from certificates.topic_order import topic_of, weight_of
from foundation.records.stored import dump
from reading.catalogue import Catalogue, default_catalogue
from reading.intake.pages import Mark, Pin
from reading.quotes import strikes_within, struck_words
from reading.statements.records import BoxState, CertificateKind, Note, Notice, OtherPaper, Statements
from reading.topics import AMENDMENT, OTHER, Topic
from reading.values import Kind, Value

# No tenant has said a draft. An earlier return is listed too, for the claims that were not repeated.
ON_THE_LIST = (Standing.RETURNED, Standing.SELLER, Standing.UNSIGNED, Standing.UNMATCHED, *BESIDE)
MOVED_OUT, ORDER_UNCLEAR = "Moved out", "Version, order unclear"
# Their own terms are not a tenant's statements to the buyer.
_INSTRUMENTS = (OtherPaper.LEASE, OtherPaper.AMENDMENT, OtherPaper.SNDA, OtherPaper.INSURANCE, OtherPaper.GUARANTY)


@dataclass(frozen=True, slots=True)
class Place:
    """A lease or, for a certificate that matches none, what the certificate says of itself."""

    building: str
    suite: str
    tenant: str
    lease_id: str = ""
    is_major: bool = False
    has_moved_out: bool = False  # the file no longer has the lease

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
    kind: CertificateKind = CertificateKind.RETURN
    paper: OtherPaper | None = None
    accompanies: bool = False  # as in `Placing`
    reaffirms: date | None = None
    closing: date | None = None
    uploaded_on: date | None = None
    fingerprint: Fingerprint = ("", 0)

    @property
    def label(self) -> str:
        return standing_label(self.standing, self.paper, self.order_unclear, self.place.has_moved_out)

    @property
    def is_plain_return(self) -> bool:
        """Any other is shown with its label."""
        return self.standing is Standing.RETURNED and not self.place.has_moved_out

    @property
    def is_listed(self) -> bool:
        is_earlier_return = self.standing is Standing.SUPERSEDED and self.kind is CertificateKind.RETURN
        return is_earlier_return or self.standing in ON_THE_LIST

    @property
    def in_totals(self) -> bool:
        """A lease's amounts count once, and only where a tenant or the seller has stated them."""
        return self.counts and self.is_listed and not self.place.has_moved_out

    @property
    def order(self) -> tuple[bool, int, Fingerprint]:
        """Among its lease's papers: the one that counts, and then the latest first."""
        return not self.counts, -(self.dated or date.min).toordinal(), self.fingerprint


def standing_label(standing: Standing, paper: OtherPaper | None, order_unclear: bool, has_moved_out: bool) -> str:
    if has_moved_out and standing is not Standing.WITHDRAWN:
        return MOVED_OUT
    if standing is Standing.OTHER_PAPER and paper and paper is not OtherPaper.OTHER:
        return paper[0].upper() + paper[1:]
    return ORDER_UNCLEAR if standing is Standing.SUPERSEDED and order_unclear else standing.label


@dataclass(frozen=True, slots=True)
class TeamNote:
    text: str
    author: str
    written_on: date
    made_on: str = ""  # names the version that it was written on, where the row has changed since


@dataclass(frozen=True, slots=True)
class TeamNotes:
    """What the team typed beside a row. A viewer's rows, and a copy for outsiders, hold none of it."""

    notes: tuple[TeamNote, ...] = ()
    on_certificate: tuple[TeamNote, ...] = ()
    reading_reason: str = ""
    waiting_on: str = ""
    follow_up_on: date | None = None
    follow_up_made_on: str = ""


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
    code: str = ""  # a notice's
    digest: str = ""  # of the words of a row that is no item
    never_mentioned: bool = False
    strikes: tuple[Mark, ...] = ()  # within the citation

    # A disclosure's. A notice that a denial was left out is one too, with no words to quote.
    topic: Topic | None = None
    amount: Value | None = None  # the sum that it says is owed, claimed or held
    filed: Value | None = None  # the file's figure, where the certificate gives another
    continued: tuple[Pin, ...] = ()  # where the citation runs on across a page break
    continued_strikes: tuple[tuple[Mark, ...], ...] = ()  # within each of those

    # Beside its lease's other papers.
    not_repeated: bool = False  # a claim that the return which counts does not repeat
    carries_on: bool = False  # it is the lease's only listed row with its key, though its certificate does not count
    repeats: tuple[str, ...] = ()  # the keys of other versions' rows that say the same

    # What people have added.
    own: Finding | None = None  # the recheck of the latest reading that an analyst recorded
    own_by: str = ""
    joined: bool = False  # some analyst's reading made it an exception: a row joins the list and never leaves it
    read_by: tuple[str, ...] = ()
    team: TeamNotes = TeamNotes()

    @property
    def fingerprint(self) -> str:
        """Of what a person reads in it: "I have read this" holds while it is unchanged."""
        return _digest([self.said, "not repeated"]) if self.not_repeated else self.said

    @property
    def said(self) -> str:
        """The same for the same row on any version."""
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
        if self.not_repeated:
            return False
        differs = self.finding is not None and self.finding.is_exception
        return self.joined or (differs and not self.certificate.standing.is_beside)

    @property
    def is_listed(self) -> bool:
        """On its own certificate's list. `lease_rows.on_the_list` says whether it is on the deal's."""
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
    def said_on(self) -> str:
        """Empty unless it is a claim that was not repeated."""
        if not self.not_repeated:
            return ""
        dated = self.certificate.dated
        return f"Said {f'on {_in_words(dated)}' if dated else 'in an undated version'}, not repeated"

    @property
    def reason(self) -> str:
        return f"{self.said_on}. {self._reason}" if self.not_repeated else self._reason

    @property
    def _reason(self) -> str:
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
        is_the_leases = self.carries_on or (certificate.counts and certificate.is_listed)
        return f"{certificate.place.lease_id if is_the_leases else certificate.id}/{self.key}"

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
            finding.parts[0] if finding.parts else finding.citation,
            finding.needs_reading,
            finding,
            continued=finding.parts[1:],
            never_mentioned=finding.key in unmentioned,
        )
        for finding in check.findings
    ]
    passages = list(_once_each(passages_of(certificate, check, catalogue or default_catalogue())))
    if certificate.standing.is_beside:
        items = [_said_beside(row, passages) for row in items]
    return [*items, *passages]


def _said_beside(row: Row, passages: Sequence[Row]) -> Row:
    """An item on a paper that certifies none. It is to be read only where its words are at odds with the file."""
    certificate, pin = row.certificate, row.citation
    assert row.finding
    is_at_odds = pin is not None and (row.finding.is_exception or row.needs_reading) and not _is_instrument(certificate)
    if not is_at_odds or certificate.standing in (Standing.BRING_DOWN, Standing.KIND_UNSURE):
        return replace(row, needs_reading=is_at_odds, never_mentioned=row.never_mentioned and not is_at_odds)
    is_quoted = any(pin and pin.overlaps(each) for other in passages if other.needs_reading for each in other.pins)
    message = "These words bear on this item. Only a certificate gives it a value."
    said = Row(certificate, row.key, row.label, pin, not is_quoted, message=message, digest=row.said)
    return replace(said, continued=row.continued)


def _is_instrument(certificate: CertificateFacts) -> bool:
    return certificate.standing is Standing.OTHER_PAPER and certificate.paper in _INSTRUMENTS


def passages_of(certificate: CertificateFacts, check: Check, catalogue: Catalogue) -> list[Row]:
    """Disclosures, weightiest first, and then the notices that have no topic.

    Each is keyed by its words, so that what the team wrote of it outlives a recheck and a change makes it unread.
    """
    notes, notices = said_by(certificate, check)
    rows = [_disclosure(certificate, note, catalogue) for note in notes]
    rows += [_notice(certificate, notice, catalogue) for notice in notices]
    return sorted(rows, key=lambda row: (row.topic is None, weight_of(row.topic.key if row.topic else OTHER)))


def said_by(certificate: CertificateFacts, check: Check) -> tuple[Sequence[Note], Sequence[Notice]]:
    """The check's notes and notices as its paper's standing leaves them, and the notices that the standing raises."""
    notes, notices = check.notes, check.notices
    if _is_instrument(certificate):
        is_amendment = certificate.paper is OtherPaper.AMENDMENT
        notes = tuple(note for note in notes if is_amendment and note.topic == AMENDMENT)
        notices = tuple(notice for notice in notices if notice.code == "read-otherwise")
    return notes, (*notices, *_standing_notices(certificate))


def _standing_notices(certificate: CertificateFacts) -> Iterator[Notice]:
    standing, dated = certificate.standing, certificate.dated
    if standing is Standing.KIND_UNSURE:
        message = "The reader is unsure what kind of paper this is. It counts for nothing until a person says."
        yield Notice("kind-unsure", message, needs_reading=True)
    if standing is Standing.BRING_DOWN and not certificate.accompanies:
        named = f" It names one of {_in_words(certificate.reaffirms)}." if certificate.reaffirms else ""
        message = "It renews no date: a bring-down must be signed and dated, and reaffirm the certificate that counts."
        yield Notice("renews-nothing", message + named, needs_reading=True)
    if dated is None or (standing.is_beside and standing is not Standing.BRING_DOWN):
        return
    is_dated = f"It is dated {_in_words(dated)}"
    # The tenant may be a day ahead, in another time zone.
    if certificate.uploaded_on and (dated - certificate.uploaded_on).days > 1:
        yield Notice("post-dated", f"{is_dated}, which was in the future when it came in.", needs_reading=True)
    elif certificate.closing and dated > certificate.closing:
        yield Notice("after-closing", f"{is_dated}, which is after closing.", needs_reading=True)


def _in_words(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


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
    row = Row(certificate, _key(said), label, pin, notice.needs_reading, message=message, code=notice.code)
    return replace(row, digest=said, topic=topic)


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
