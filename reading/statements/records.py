"""What one certificate says, each part pinned to its page. Nothing here knows the buyer's file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from reading.intake.pages import Page, Pin
from reading.topics import OTHER
from reading.values import Value
from reading.values.amendment import Amendment

UNSURE = "These words may not be the certificate's statement of this item."


class BoxState(StrEnum):
    VALUE = "value"
    BLANK = "blank"
    REFERS = "refers to the lease"
    UNKNOWN = "not known"  # "To be confirmed", "Not known"
    STRUCK = "struck or removed"
    NOT_STATED = "not stated"
    UNREADABLE = "unreadable"
    CONFLICT = "conflict"


class CertificateKind(StrEnum):
    RETURN = "tenant-return"
    SELLER = "seller-certificate"
    DRAFT = "draft"
    COVER_LETTER = "cover-letter"
    BRING_DOWN = "bring-down"
    OTHER_PAPER = "other-paper"


# Those that certify the items. A paper of any other kind stands beside them, and displaces none.
CERTIFYING = (CertificateKind.RETURN, CertificateKind.SELLER)


class OtherPaper(StrEnum):
    """What a paper is that is no certificate."""

    LEASE = "lease"
    AMENDMENT = "amendment"
    SNDA = "SNDA"
    INSURANCE = "insurance certificate"
    NOTICE = "notice"
    GUARANTY = "guaranty"
    OTHER = "other"


@dataclass(frozen=True)
class Box:
    state: BoxState
    value: Value | None = None  # only where the state is VALUE
    pin: Pin | None = None  # None where the document has no words for it
    working: str = ""  # for a computed value: "$51,450.00 a year / 12"
    qualifier: str = ""  # "To Tenant's knowledge"
    allows_one_month: bool = False  # nil only in the sense of "no rent paid more than a month in advance"
    probability: float = 1.0  # that these words are the statement of this item
    others: tuple[Pin, ...] = ()  # further statements of the item: the other side of a conflict, a working's input
    doubts: tuple[str, ...] = ()  # why a person should read it
    currency: str = ""  # as the certificate marks its amount


@dataclass(frozen=True)
class Remark:
    pin: Pin
    text: str  # the live words: the quote less anything struck or hidden, white space collapsed
    is_loose: bool = False  # it may not be about this item at all
    refuses: bool = False  # it has the words of a refusal, and points to an entry


@dataclass(frozen=True)
class ItemStatement:
    key: str
    box: Box
    remarks: tuple[Remark, ...] = ()
    run_ons: tuple[tuple[Pin, ...], ...] = ()  # those of its sentences that cross a page break, a pin for each page

    @property
    def remark_text(self) -> str:
        return " ".join(remark.text for remark in self.remarks)

    def is_quoted_in(self, pins: Sequence[Pin]) -> bool:
        own = (self.box.pin, *(remark.pin for remark in self.remarks))
        return any(each.overlaps(pin) for each in own if each for pin in pins)


@dataclass(frozen=True)
class Note:
    """A disclosure: a statement outside the items that a buyer's counsel must notice."""

    pin: Pin
    needs_reading: bool = True
    topic: str = OTHER
    amount: Value | None = None  # the sum that it says is owed, claimed or held
    continued: tuple[Pin, ...] = ()  # where it runs on across a page break
    probability: float | None = None  # that it is a disclosure, where a model judged that
    filed: Value | None = None  # the file's figure, where the disclosure is that the certificate has another
    doubted: tuple[str, ...] = ()  # where it may be only the form's wording: its sentences, as in `Statements.wording`

    @property
    def quote(self) -> str:
        return " ".join(pin.quote for pin in (self.pin, *self.continued))


@dataclass(frozen=True)
class Particular:
    """A figure that is no item, but is a disclosure where the file has another."""

    topic: str
    value: Value
    pin: Pin


@dataclass(frozen=True)
class NamedAmendment(Amendment):
    pin: Pin | None = None
    is_in_hand: bool = False  # the amendment itself came, and the pin is its title


@dataclass(frozen=True)
class LeaseDate:
    day: date
    pin: Pin


@dataclass(frozen=True)
class Notice:
    """Something about the certificate as a whole: unsigned, undated, another tenant's name, a paragraph removed."""

    code: str
    message: str
    pin: Pin | None = None
    needs_reading: bool = False
    topic: str = ""  # of a denial that the return leaves out


@dataclass(frozen=True)
class Header:
    kind: CertificateKind = CertificateKind.RETURN
    property: str = ""  # only where the document plainly names it; otherwise matching looks in the text
    suites: tuple[str, ...] = ()  # of the premises, as written, likeliest first
    tenant: str = ""
    signer: str = ""
    signed: bool = False
    dated: date | None = None
    other_names: tuple[str, ...] = ()  # further names that the certificate seems to give the tenant
    paper: OtherPaper | None = None  # only where the kind is OTHER_PAPER
    is_kind_unsure: bool = False  # a near call, which a person should make
    reaffirms: date | None = None  # the date of the certificate that a bring-down names
    is_date_unsure: bool = False  # `dated` may be misread


class ChangeKind(StrEnum):
    KEPT = "kept"
    ADDED = "added"
    FILLED = "filled"  # a blank of the form
    STRUCK = "struck"
    LEFT_OUT = "left-out"
    QUALIFIED = "qualified"


@dataclass(frozen=True)
class Change:
    """One run of a redline. The runs in order are the whole text."""

    kind: ChangeKind
    text: str
    pin: Pin | None = None  # None for words that only the form has


@dataclass(frozen=True)
class Statements:
    first_page: int
    last_page: int
    header: Header
    items: dict[str, ItemStatement] = field(default_factory=dict)  # by key, one for every item of the catalogue
    notes: tuple[Note, ...] = ()
    notices: tuple[Notice, ...] = ()
    amendments: tuple[NamedAmendment, ...] = ()
    redline: tuple[Change, ...] = ()  # against the draft or blank form, where one was given
    particulars: tuple[Particular, ...] = ()
    wording: tuple[str, ...] = ()  # a digest of each sentence, by which a deal's form is known
    lists_amendments: bool = False  # it gives `amendments` as all that there are, though they may be none
    enclosed_pages: tuple[int, ...] = ()  # between the first and the last, and no part of the certificate
    lease_dates: tuple[LeaseDate, ...] = ()  # each that it gives the lease itself


def pages_of(statements: Statements, pages: Sequence[Page]) -> list[Page]:
    """One certificate's pages, out of a document that may hold many."""
    return [page for page in pages if statements.first_page <= page.number <= statements.last_page]


def own_pages_of(statements: Statements, pages: Sequence[Page]) -> list[Page]:
    """Without its cover letter, enclosures and lease pages."""
    return [page for page in pages_of(statements, pages) if page.number not in statements.enclosed_pages]
