"""The items that a certificate is read for."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path

import msgspec

from abstracts.values import Kind


class Total(StrEnum):
    MONTHLY_RENT = "monthly-rent"
    BALANCES = "balances"


@dataclass(frozen=True)
class Item:
    key: str
    label: str
    kind: Kind
    total: Total | None = None
    words: tuple[str, ...] = ()  # what forms call it, in lower case


@dataclass(frozen=True)
class Catalogue:
    items: tuple[Item, ...]
    non_answers: tuple[str, ...]

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:12]

    def item(self, key: str) -> Item:
        return {item.key: item for item in self.items}[key]

    def number(self, key: str) -> int:
        return [item.key for item in self.items].index(key) + 1


@cache
def default_catalogue() -> Catalogue:
    return msgspec.toml.decode(Path(__file__).with_name("catalogue.toml").read_bytes(), type=Catalogue)
