"""What a lease paper was found to say. A fact is one figure, name or statement, pinned to its clause."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

from reading.claims.records import LIKELY
from reading.intake.pages import Pin


class PaperKind(StrEnum):
    LEASE = "lease"
    AMENDMENT = "amendment"  # or a renewal agreement, or a notice that exercises an option
    COMMENCEMENT = "commencement"
    ASSIGNMENT = "assignment"
    OTHER = "other"  # a guaranty, an SNDA, a sublease, or no lease paper at all

    @property
    def label(self) -> str:
        return {"commencement": "commencement letter", "other": "other paper"}.get(self.value, self.value)


class Role(StrEnum):
    """What a figure is. `evals/training/data/README.md` defines each."""

    DATED = "dated"
    SIGNED = "signed"
    LEASE = "lease"
    PRIOR = "prior"
    START = "start"
    RENT_START = "rent-start"
    END = "end"
    LENGTH = "length"
    LENGTH_YEARS = "length-years"
    LONGER = "longer"
    ONSET = "onset"
    ANCHOR = "anchor"
    EFFECTIVE = "effective"
    AREA = "area"
    MONTHLY = "monthly"
    ANNUAL = "annual"
    PSF = "psf"
    PSF_MONTH = "psf-month"
    FROM = "from"
    TO = "to"
    FROM_MONTH = "from-month"
    TO_MONTH = "to-month"
    FROM_YEAR = "from-year"
    TO_YEAR = "to-year"
    RISE = "rise"
    DEPOSIT = "deposit"
    LETTER_OF_CREDIT = "letter-of-credit"
    OPTIONS = "options"
    UNTIL = "until"
    UNTIL_MONTH = "until-month"
    UNTIL_YEAR = "until-year"


class Mode(StrEnum):
    """How a figure is meant."""

    PLAIN = "plain"
    WAS = "was"  # as things stood before this paper
    ADDED = "added"
    REMOVED = "removed"
    OPTION = "option"  # for an option term that has not been exercised
    MAYBE = "maybe"  # estimated, or conditional


class Says(StrEnum):
    """Statements and names. The others are `has.TOPIC`, `no.TOPIC` and `title.KIND`."""

    EXERCISED = "exercised"
    FIRST_TERM = "first-term"
    UNFIXED = "unfixed"
    ON_SIGNING = "on-signing"
    TENANT = "tenant"
    ASSIGNEE = "assignee"
    SUITE = "suite"
    SUITE_ADDED = "suite.added"
    SUITE_REMOVED = "suite.removed"
    PROPERTY = "property"


NAMES_A_LETTER_OF_CREDIT = "mentions.letter-of-credit"  # in a sentence about the security, whatever it says
RENEWAL = "renewal"  # granted and denied like a right, but counted as an item


class Unit(StrEnum):
    NONE = ""
    DOLLARS = "dollars"
    MONTHS = "months"  # a length of time, however it was written
    SHARE = "share"  # 0.03 for 3%


class Signing(StrEnum):
    SIGNED = "signed"
    UNSIGNED = "unsigned"  # its lines to sign are there, and empty
    UNSEEN = "unseen"  # the copy shows neither


@dataclass(frozen=True)
class Fact:
    tag: str  # a Role, a Says, `has.TOPIC` or `no.TOPIC`
    words: str  # the figure or name as it is written
    pin: Pin  # its sentence or row
    probability: float
    mode: Mode = Mode.PLAIN
    number: Decimal | None = None
    unit: Unit = Unit.NONE
    day: date | None = None
    term: str = ""  # the defined date that it stands for, or that it defines, in lower case
    section: int = 0  # the same for facts under one heading
    line: int = 0  # the same for facts of one sentence or row
    label: str = ""  # its section's number
    currency: str = ""  # an ISO code, for money that is marked as other than US dollars


@dataclass(frozen=True)
class Definition:
    """A date that a paper gives a name: "the Expansion Date"."""

    term: str
    day: date
    pin: Pin
    is_fixed: bool = True


@dataclass(frozen=True)
class LeasePaper:
    kind: PaperKind
    title: str
    opening: Pin  # its title, or its first line
    last_page: int
    signing: Signing
    is_draft: bool = False  # stamped so
    letters: int = 0  # its length
    facts: tuple[Fact, ...] = ()  # in the order of the page
    definitions: tuple[Definition, ...] = ()
    is_sublease: bool = False  # or an amendment of one

    def of(self, tag: str, *modes: Mode, least: float = LIKELY) -> list[Fact]:
        """With no mode given, the plain ones."""
        wanted = modes or (Mode.PLAIN,)
        return [each for each in self.facts if each.tag == tag and each.mode in wanted and each.probability >= least]

    def pins(self) -> Iterator[Pin]:
        yield self.opening
        yield from (each.pin for each in self.facts)
        yield from (each.pin for each in self.definitions)

    @property
    def own_date(self) -> Fact | None:
        """The date that it gives itself, or else its last signature's."""
        stated, signed = ([each for each in self.of(role) if each.day] for role in (Role.DATED, Role.SIGNED))
        return (
            max(stated, key=lambda each: round(each.probability, 1))
            if stated
            else max(signed, key=lambda each: each.day or date.min, default=None)
        )

    @property
    def dated(self) -> date | None:
        return self.own_date.day if self.own_date else None

    @property
    def lease_dated(self) -> date | None:
        """The date of the lease that it is, or belongs to."""
        recited = (each.day for each in self.of(Role.LEASE) if each.day)
        return self.dated if self.kind is PaperKind.LEASE else next(recited, None)

    def names(self, tag: Says) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.words for each in self.of(tag)))
