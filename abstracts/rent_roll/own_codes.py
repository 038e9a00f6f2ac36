"""Every owner has its own charge codes. One that no name explains is base rent on two signs, or on a person's word."""

from collections.abc import Iterable
from dataclasses import dataclass

from abstracts.questions import ONE_SIGN
from abstracts.rent_roll import labels
from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.signs import KIOSK_AREA, number_at
from abstracts.rent_roll.table import Table
from reading.names import plain_words

DEAREST_EXPENSES = 18.0  # dollars a square foot a year
# A deposit is a month or two of the rent, often of the first and lower one.
DEPOSIT_MONTHS = ((0.85, 1.05), (1.7, 2.1))

BY_NAME, BESIDE_RENT = "its name", "it is billed beside a charge that is the rent"


@dataclass(frozen=True)
class Billed:
    names: list[str]
    row: int
    column: Column
    lease_row: int


def topic_of(names: list[str]) -> str:
    return f"charge.{plain_words(names[0])[:40]}"


class OwnCodes:
    def __init__(self, table: Table, leases: Iterable[list[Billed]]) -> None:
        self.table = table
        self._leads: dict[str, list[bool]] = {}  # for each lease with no other rent, whether two signs point to it
        self._beside_rent: set[str] = set()
        self._has_named_rent = False
        for lines in leases:
            self._note(lines)

    def reading_of(self, names: list[str]) -> tuple[str, str]:
        """ "base", "other" or nothing, and the evidence."""
        if _is_named_base(names) or any(map(labels.is_other_charge, names)):
            return "base" if _is_named_base(names) else "other", BY_NAME
        leads = self._leads.get(topic_of(names))
        if not leads or topic_of(names) in self._beside_rent:
            return "other", BESIDE_RENT
        if not self._has_named_rent and sum(leads) > len(leads) / 2:
            return "base", "it is the largest charge, and of the size that the deposits or the areas give a rent"
        return "", f"the leases that have it have no other rent{ONE_SIGN}"

    def _note(self, lines: list[Billed]) -> None:
        said = {line.row: self.table.answer(topic_of(line.names)) for line in lines}
        named = any(_is_named_base(line.names) and said[line.row] != "other" for line in lines)
        self._has_named_rent |= named
        unknown = [e for e in lines if not said[e.row] and not any(map(labels.is_other_charge, e.names))]
        if named:
            self._beside_rent |= {topic_of(line.names) for line in unknown}
        elif unknown and "base" not in said.values():
            first = max(unknown, key=self._size)
            is_largest = self._size(first) == max(map(self._size, lines))
            self._leads.setdefault(topic_of(first.names), []).append(is_largest and self._is_sized_as_rent(first))

    def _size(self, line: Billed) -> float:
        return number_at(self.table, line.row, line.column)

    def _is_sized_as_rent(self, line: Billed) -> bool:
        meaning, roles = line.column.meaning, self.table.columns.by_role
        area, deposit = (number_at(self.table, line.lease_row, roles.get(role)) for role in (Role.AREA, Role.DEPOSIT))
        monthly = (
            self._size(line) * (area if meaning.per_area else 1) / (meaning.period.months if meaning.period else 1)
        )
        if monthly and any(least <= deposit / monthly <= most for least, most in DEPOSIT_MONTHS):
            return True
        return bool(meaning.period) and area >= KIOSK_AREA and 12 * monthly / area > DEAREST_EXPENSES


def _is_named_base(names: list[str]) -> bool:
    return any(map(labels.is_base_charge, names)) and not any(map(labels.is_other_charge, names))
