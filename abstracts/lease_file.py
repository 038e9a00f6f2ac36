"""What the buyer's file carries for one lease: the content of an extract."""

import builtins
from dataclasses import dataclass, field
from datetime import date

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

    @property
    def display(self) -> str:
        return in_currency(self.value.display, self.currency)


@dataclass(frozen=True)
class RentStep:
    starts: date
    rent: FileValue

    @property
    def is_dated(self) -> bool:
        """False for the rent that ran before the first step that the file dates."""
        return self.starts > date.min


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

    def is_silent_on(self, key: str) -> bool:
        """Whether no source says anything of the item. A manager's stated value is no source."""
        value = self.values.get(key)
        spoken = key in self.unread or (key == "base-rent" and any(not step.rent.stated for step in self.rent_steps))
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
        if key == "base-rent" and day and (begun := [step for step in self.rent_steps if step.starts <= day]):
            return max(begun, key=lambda step: step.starts).rent
        return self.values.get(key)
