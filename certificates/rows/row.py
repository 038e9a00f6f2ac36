"""One row of the exception list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date

from abstracts.lease_sides import InLease
from certificates.rows.digests import digest_of, fingerprint_of
from certificates.rows.facts import CertificateFacts
from certificates.rulebook.records import Finding
from reading.intake.pages import Mark, Pin
from reading.quotes import strikes_within, struck_words
from reading.topics import OTHER, Topic
from reading.values import Kind, Value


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
    lease: InLease | None = None  # None where no lease papers were given, or leases are not read for this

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
    added_by: str = ""  # the analyst who listed these words, where the machine had not
    comment: str = ""  # written for outsiders, so any copy may hold it
    comment_by: str = ""
    team: TeamNotes = TeamNotes()

    @property
    def fingerprint(self) -> str:
        """Of what a person reads in it: "I have read this" holds while it is unchanged."""
        return digest_of([self.said, "not repeated"]) if self.not_repeated else self.said

    @property
    def said(self) -> str:
        """The same for the same row on any version."""
        return fingerprint_of(self.finding) if self.finding else self.digest

    @property
    def subject(self) -> str:
        """The key of its item or topic. Empty for any other row."""
        return self.key if self.finding else self.topic.key if self.topic else ""

    @property
    def lease_differs(self) -> bool:
        """From the file's value, whatever the certificate says."""
        return self.lease is not None and self.finding is not None and self.lease.differs_from(self.finding.file)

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
    def is_in_doubt(self) -> bool:
        """Its value is the machine's doubtful reading, and no analyst has recorded their own."""
        return self.finding is not None and self.finding.is_in_doubt and not self.own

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
        dated = self.certificate.date_in_words
        return f"Said {f'on {dated}' if dated else 'in an undated version'}, not repeated"

    @property
    def reason(self) -> str:
        return f"{self.said_on}. {self._reason}" if self.not_repeated else self._reason

    @property
    def _reason(self) -> str:
        if self.finding:
            return self.finding.reason
        if self.added_by:
            return f"Added by {self.added_by}, who read these words on the page."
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
