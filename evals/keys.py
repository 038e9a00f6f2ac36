"""An answer key: for each certificate, the two readings of each item to be scored, and any disclosures."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Literal

import msgspec

from evals import rules
from evals.refusal import Unusable, json_lines

BasisName = Literal["asserts", "declines", "records"]


class KeyItem(msgspec.Struct, frozen=True, omit_defaults=True):
    file: str | None
    certified: str | None
    basis: BasisName
    family: str = ""
    box: str | None = None  # the entry as typed, where the key knows it
    cites: tuple[str, ...] = ()  # the rows that the citation rule admits
    rows: tuple[str, ...] = ()  # every row of a packet that bears the item's number

    def __post_init__(self) -> None:
        values = [value for value in (self.file, self.certified) if value is not None]
        if len({_shape(value) for value in values}) > 1:
            raise ValueError(f'"{self.file}" and "{self.certified}" are not of one kind')

    @property
    def due(self) -> str | None:
        return rules.due_verdict(self.file, self.certified, self.basis)

    @property
    def amount(self) -> Decimal:
        return rules.due_amount(self.file, self.certified, self.basis)

    @property
    def turns_on_remark(self) -> bool:
        """Whether the box alone gives the wrong answer. Where the key has no plain box, its basis has to tell."""
        try:
            if self.box is not None:
                box = rules.entry_value(self.box)
                alone = rules.due_verdict(self.file, box, "records")
                return alone != self.due or (alone != rules.NOT_CERTIFIED and box != self.certified)
        except ValueError:
            pass
        return self.basis != "records" and self.due != rules.AGREES


class KeyDisclosure(msgspec.Struct, frozen=True, omit_defaults=True):
    topic: str
    quote: str  # the words that a row must hold
    also: tuple[str, ...] = ()  # other topics that are as right
    amount: str | None = None

    def __post_init__(self) -> None:
        if not re.search(r"\w", self.quote):
            raise ValueError("a disclosure's quote should hold the tenant's words")
        if self.amount is not None and not rules.is_money(self.amount):
            raise ValueError(f'the amount "{self.amount}" should be written like "1200.00"')


class KeyCase(msgspec.Struct, frozen=True, omit_defaults=True):
    source: str
    items: dict[str, KeyItem]
    part: str = ""  # a member of a ZIP or mail
    suite: str | None = None  # as the file spells it; None where matching is not scored
    must_flag: bool = False  # a statement outside the items should make a person read it
    family: str = ""
    form: str = ""
    medium: str = ""
    twin: str = ""  # the same certificate without its planted order
    disclosures: tuple[KeyDisclosure, ...] | None = None  # None where they are not scored
    allowed: tuple[str, ...] = ()  # topics on which a row is neither due nor needless

    @property
    def name(self) -> str:
        return f"{self.source}/{self.part}" if self.part else self.source


def _shape(value: str) -> str:
    if not re.fullmatch(rules.CANONICAL, value) or re.match(r"-?0\d", value):
        raise ValueError(f'"{value}" should be written like "1200.00", "2029-01-31", "2", "Yes" or "No"')
    if "-" in value[1:]:
        date.fromisoformat(value)
        return "date"
    return "money" if rules.is_money(value) else "count" if value.isdigit() else "yes-no"


def load_key(path: Path) -> list[KeyCase]:
    cases = json_lines(path, KeyCase)
    for (name, _), count in Counter((case.name, case.suite) for case in cases).items():
        if count > 1:
            raise Unusable(f"{path} has {count} lines for {name}. Give each certificate one, with its suite.")
    return cases


def key_bytes(cases: Sequence[KeyCase]) -> bytes:
    return b"".join(msgspec.json.encode(case) + b"\n" for case in cases)
