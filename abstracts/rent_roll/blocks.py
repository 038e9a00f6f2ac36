"""The rows that make one lease."""

from dataclasses import dataclass, field

from abstracts.rent_roll.beneath import Labelled
from abstracts.rent_roll.header import Header
from abstracts.rent_roll.table import Table

FUTURE_LEASES = {"skip": "Leave them out", "include": "Include them"}


@dataclass(eq=False)
class Block:
    """The rows of one lease."""

    row: int
    property: str
    suite: str
    tenant: str
    known_current: bool = False
    below: list[int] = field(default_factory=list)  # charges and steps, and rows that repeat the lease
    repeats: dict[int, None] = field(default_factory=dict)  # those that repeat it, in order
    labelled: dict[int, Labelled] = field(default_factory=dict)  # those that give an item by name, by row
    inner: list[tuple[Header, list[int]]] = field(default_factory=list)  # tables with a header of their own
    spaces: list["Block"] = field(default_factory=list)  # additional space
    owner: "Block | None" = None  # the lease that this is additional space of

    def is_own(self, row: int) -> bool:
        """Whether the row names the lease itself."""
        return row == self.row or row in self.repeats


@dataclass(frozen=True)
class TotalRow:
    row: int
    group_starts: int  # the row at which its property's rows began


def wants_future_leases(table: Table) -> bool:
    text = "The table lists leases that have not begun. Do they belong in the file?"
    return table.ask("future-leases", text, FUTURE_LEASES, "skip") == "include"
