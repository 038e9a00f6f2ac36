"""What was read from one file, and what a person can say about how to read it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from abstracts.lease_file import LeaseFile
from abstracts.questions import Question
from abstracts.rent_roll.meanings import Role


class RollRefused(Exception):
    """The file cannot be read as a rent roll or abstract. The message names the file and the cause."""


class NoTable(RollRefused):
    """The file opens, and holds no table of leases."""


class SourceKind(StrEnum):
    RENT_ROLL = "rent-roll"
    ABSTRACT = "abstract"

    @property
    def label(self) -> str:
        return "rent roll" if self is SourceKind.RENT_ROLL else "lease abstract"


@dataclass(frozen=True)
class Choices:
    """A person's say on one file. Whatever is left out is read from the file."""

    as_of: date | None = None
    property: str = ""
    kind: SourceKind | None = None
    answers: dict[str, str] = field(default_factory=dict)  # by the key of a question or a column


@dataclass(frozen=True)
class Notice:
    """A warning, or the reason that a row was skipped."""

    where: str
    message: str
    question: Question | None = field(default=None, compare=False)  # an open one, on the first warning that it causes

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"

    def with_how_to_answer(self, spell: Callable[[Question], str]) -> str:
        return f"{self} Answer with {spell(self.question)}." if self.question else str(self)


@dataclass(frozen=True)
class Tie:
    """A total that the sheet prints, beside the sum of the rows that were read."""

    where: str
    heading: str
    printed: str
    read: str
    agrees: bool

    @property
    def notice(self) -> Notice:
        outcome = "ties to the rows read" if self.agrees else f"does not tie: the rows read add up to {self.read}"
        return Notice(self.where, f'The printed total of "{self.heading}", {self.printed}, {outcome}.')


@dataclass(frozen=True)
class ColumnReading:
    key: str
    place: str  # "G"
    heading: str
    meaning: str  # a code of meaning_choices
    samples: tuple[str, ...]


@dataclass(frozen=True)
class TableReading:
    name: str  # file and sheet, in words
    sheet: str
    layout: str  # the same for every export with these headings
    header_rows: tuple[int, ...]  # counted from 1; none where the labels run down the sheet
    kind: SourceKind
    as_of: date | None
    columns: tuple[ColumnReading, ...]
    leases: tuple[LeaseFile, ...]
    skipped: tuple[Notice, ...] = ()
    warnings: tuple[Notice, ...] = ()
    questions: tuple[Question, ...] = ()
    ties: tuple[Tie, ...] = ()
    vacant_areas: dict[str, int] = field(default_factory=dict)  # by property, where vacancies are listed
    supplement: bool = False  # a table of steps or amendments, which adds to leases and lists none
    kind_is_said: bool = True  # by a title, a name or a person, and not only by having rents
    imported_in: int | None = None  # the first version of the file that had it, if any has

    def may_abstract(self, roll: "TableReading") -> bool:
        """Undated and untitled, lease terms in another layout than the roll's may as well be an abstract."""
        if self.as_of or self.kind_is_said or self.layout == roll.layout or not (roll.as_of or roll.kind_is_said):
            return False
        return any(column.meaning in (Role.EXPIRATION, Role.TERM, Role.OPTIONS) for column in self.columns)

    @property
    def all_warnings(self) -> list[Notice]:
        """With the totals that do not tie."""
        return [*self.warnings, *(tie.notice for tie in self.ties if not tie.agrees)]


@dataclass(frozen=True)
class RollReading:
    name: str
    tables: tuple[TableReading, ...]
    skipped_sheets: tuple[Notice, ...] = ()
    sheets: tuple[str, ...] = ()

    @property
    def has_leases(self) -> bool:
        return any(table.leases for table in self.tables)
