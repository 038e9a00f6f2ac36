"""The topics that a tenant may disclose, and how an item may be derived. Both are data, in topics.toml."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from reading.values import Kind

# The topics that code lists by itself.
OTHER, ARREARS, AMENDMENT = "other", "tenant-default", "amendment"


@dataclass(frozen=True)
class Topic:
    key: str
    label: str
    stands_apart: bool = False  # its sums are held as security, and are not claimed
    words: tuple[str, ...] = ()  # for a team's own topic, which no model knows: what forms call it, in lower case
    # Where code compares a figure with the file's: the model's name for that figure, and its kind.
    figure: str = ""
    kind: Kind | None = None
    meaning: str = ""  # for a hosted model. It completes "The tenant says that ..."
    in_leases: bool = False  # a right that a lease may grant, and is read for
    lapses_after: int = 0  # months in which such a right is taken to be used up, where the lease gives no last day


@dataclass(frozen=True)
class _Shipped:
    disclosed: tuple[Topic, ...]
    derivations: dict[str, tuple[str, ...]]


@cache
def _shipped() -> _Shipped:
    return msgspec.toml.decode(Path(__file__).with_name("topics.toml").read_bytes(), type=_Shipped)


def shipped_topics() -> tuple[Topic, ...]:
    """Weightiest first."""
    return _shipped().disclosed


def derivations_of(item_key: str) -> tuple[str, ...]:
    return _shipped().derivations.get(item_key, ())
