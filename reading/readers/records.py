"""The two readings of each item, and any further disclosures: all that a reader, model or person, is trusted with."""

from dataclasses import dataclass, field
from enum import StrEnum

from reading.intake.pages import Pin
from reading.statements.records import Note, Notice
from reading.values import Value


class Basis(StrEnum):
    ASSERTS = "asserts"
    DECLINES = "declines"
    RECORDS = "records"


@dataclass(frozen=True)
class ItemReading:
    certified: Value | None
    basis: Basis
    reader: str  # whose reading this is, after any step down: "openai", "local", "columns", "analyst"
    box: Pin | None = None
    remark: Pin | None = None
    working: str = ""  # for a computed value
    probability: float | None = None  # calibrated, where the reader has one
    doubts: tuple[str, ...] = ()  # why a person should read it
    step_downs: tuple[str, ...] = ()  # each reading that gave way to this one, and why
    changes_box: bool = False  # the value is the box with the remark's change applied
    second: "ItemReading | None" = None  # another reader's, where it disagrees


@dataclass(frozen=True)
class Usage:
    """What a hosted model was asked for."""

    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0
    cost_microdollars: int | None = None  # None where no prices are set
    cached: bool = False


@dataclass(frozen=True)
class Reading:
    reader: str  # the one asked for
    model: str = ""  # name and version of what ran
    items: dict[str, ItemReading] = field(default_factory=dict)
    usage: Usage | None = None
    made_with: str = ""  # of a stored reading: the local models and reading code, which found its statements too
    notes: tuple[Note, ...] = ()  # a hosted model's disclosures. They add to the statements' own, and remove none.
    notices: tuple[Notice, ...] = ()
