"""What was read from one file, and what a person can say about how to read it."""

import builtins
import re
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from abstracts.lease_file import LeaseFile


class RollRefused(Exception):
    """The file cannot be read as a rent roll or abstract. The message names the file and the cause."""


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

    @builtins.property
    def of_layouts(self) -> dict[str, str]:
        """The answers that hold for every export of a layout, and not only for this file."""
        return {key: answer for key, answer in self.answers.items() if re.match(r"[0-9a-f]{12}\.", key)}


@dataclass(frozen=True)
class Notice:
    """A warning, or the reason that a row was skipped."""

    where: str
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    options: dict[str, str]  # label by answer
    answer: str = ""  # a person's, or else what the sheet's evidence gave; empty while it is open
    evidence: str = ""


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
