"""What the buyer's file carries for one lease: the content of an extract."""

import builtins
from dataclasses import dataclass, field, replace
from datetime import date

from abstracts.folding.records import RENT, Citation, LeaseAbstract, Term
from reading.values import Value
from reading.values.amendment import Amendment
from reading.values.dates import add_months

STALE_AFTER_MONTHS = 12


def is_stale(as_of: date | None, today: date) -> bool:
    """Whether a source of that date is over twelve months old."""
    return as_of is not None and as_of < add_months(today, -STALE_AFTER_MONTHS)


def in_currency(words: str, currency: str) -> str:
    """Amounts are spelled with a dollar sign until their currency is known."""
    return words.replace("$", f"{currency} ") if currency else words


@dataclass(frozen=True)
class FileValue:
    value: Value
    source: str  # file, sheet and cell, in words
    as_of: date | None = None
    working: str = ""  # for a derived value
    stated: bool = False  # a manager's one value for all suites, carried by no source
    others: tuple["FileValue", ...] = ()  # lower-ranked sources that disagree
    currency: str = ""  # an ISO code, for money that the source marks as other than US dollars
    citations: tuple[Citation, ...] = ()  # the clauses, for a value read from a lease
    is_unsure: bool = False
    doubt: str = ""  # why it is unsure

    @property
    def display(self) -> str:
        return in_currency(self.value.display, self.currency)

    @property
    def is_from_lease(self) -> bool:
        return bool(self.citations)

    def differs_from(self, other: "FileValue") -> bool:
        return (self.value, self.currency) != (other.value, other.currency)


def from_lease(term: Term, as_of: date) -> FileValue | None:
    if term.value is None:
        return None
    pages: dict[str, set[int]] = {}
    for each in term.citations:
        pages.setdefault(each.source, set()).add(each.pin.page)
    places = (f"{name}, page{'s' * (len(own) > 1)} {', '.join(map(str, sorted(own)))}" for name, own in pages.items())
    return FileValue(
        term.value,
        "; ".join(places),
        as_of,
        term.working,
        currency=term.currency,
        citations=term.citations,
        is_unsure=term.is_unsure,
        doubt=term.reason if term.is_unsure else "",
    )


@dataclass(frozen=True)
class RentStep:
    starts: date
    rent: FileValue
    ends: date | None = None  # a lease's step has a last day; a roll's runs until the next

    def covers(self, day: date) -> bool:
        return self.starts <= day <= (self.ends or date.max)

    @property
    def is_dated(self) -> bool:
        """False for the rent that ran before the first step that the file dates."""
        return self.starts > date.min


def lease_steps(abstract: LeaseAbstract) -> tuple[RentStep, ...]:
    """The steps that the papers date. A doubt about today's rent, such as a missing paper, is one about each."""
    today = abstract.terms.get(RENT, Term())
    first = min((step.starts for step in abstract.schedule if step.starts), default=date.max)
    opening = [step for step in abstract.schedule if step.starts is None and step.ends and step.ends < first][:1]
    steps = []
    for step in (*opening, *(step for step in abstract.schedule if step.starts)):
        is_doubted = today.is_unsure and not step.rent.is_unsure
        term = replace(step.rent, is_unsure=True, reason=today.reason) if is_doubted else step.rent
        if rent := from_lease(term, abstract.as_of):
            steps.append(RentStep(step.starts or date.min, rent, step.ends))
    return tuple(steps)


@dataclass(frozen=True)
class LeaseFile:
    property: str
    suites: tuple[str, ...]  # spelled as in the source; the first is the lease's own
    tenant: str
    area: int | None = None
    values: dict[str, FileValue] = field(default_factory=dict)  # by item key; absent where the file has none
    rent_steps: tuple[RentStep, ...] = ()  # from step tables and from other versions of the roll
    amendments: tuple[Amendment, ...] | None = None  # None where the file does not list them
    uncompared: tuple[str, ...] = ()  # keys of items that a manager left uncompared
    premises: str = ""  # the whole cell, where one cell names several suites: "210, 215"
    notes: tuple[str, ...] = ()  # what the file says in place of a value: month to month, a letter of credit
    listed_at: str = ""  # file, sheet and row, in words
    commenced: date | None = None
    unread: tuple[str, ...] = ()  # keys of items for which a source has an entry that gave no value
    property_in_column: bool = False  # a column names the property, which a title only suggests
    property_code: str = ""  # the "B01" in that column, where a title gives the name
    dated: date | None = None  # the date of the lease itself
    abstract: LeaseAbstract | None = None  # what its lease papers say, where the team supplied them
    taken_from_lease: tuple[str, ...] = ()  # the keys of the area and commencement, where no table gives them

    def is_silent_on(self, key: str) -> bool:
        """Whether no source says anything of the item. A manager's stated value is no source."""
        value = self.values.get(key)
        spoken = key in self.unread or (key == RENT and any(not step.rent.stated for step in self.rent_steps))
        return (value is None or value.stated) and not spoken

    @builtins.property
    def particulars(self) -> dict[str, Value]:
        """By disclosure topic, the figures that are no item but that a certificate may contradict."""
        area = {"area": Value.of_count(self.area)} if self.area else {}
        return area | ({"commencement": Value.of_day(self.commenced)} if self.commenced else {})

    @builtins.property
    def suite(self) -> str:
        """The lease's suite as the file spells it."""
        return self.premises or next(iter(self.suites), "")

    def value_on(self, key: str, day: date | None) -> FileValue | None:
        """The value to compare. Rent is taken as it stood on the certificate's date."""
        value = self.values.get(key)
        if key != RENT or day is None or not self.rent_steps:
            return value
        step = max((step for step in self.rent_steps if step.starts <= day), key=lambda step: step.starts, default=None)
        if step and step.covers(day):
            return step.rent
        return None if value and value.is_from_lease and day != value.as_of else value

    def in_lease(self, key: str, day: date | None = None) -> FileValue | None:
        """What the lease papers say, whichever source is compared."""
        if self.abstract is None:
            return None
        as_of = self.abstract.as_of
        if key == RENT and day and day != as_of and (steps := lease_steps(self.abstract)):
            return next((step.rent for step in steps if step.covers(day)), None)
        return from_lease(self.abstract.terms.get(key, Term()), as_of)
