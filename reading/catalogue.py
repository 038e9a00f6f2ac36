"""The items that a certificate is read for, and the aliases that people have declared."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path

import msgspec

from reading.names import plain_words, suite_key, tenant_key
from reading.topics import Topic, shipped_topics
from reading.values import Kind


class Total(StrEnum):
    MONTHLY_RENT = "monthly-rent"
    BALANCES = "balances"


class AliasKind(StrEnum):
    COLUMN = "column"
    SUITE = "suite"
    TENANT = "tenant"

    def key(self, spelling: str) -> str:
        """What is left of a spelling once the differences that never matter are gone."""
        if self is AliasKind.SUITE:
            return suite_key(spelling)
        return tenant_key(spelling) if self is AliasKind.TENANT else plain_words(spelling)


@dataclass(frozen=True)
class Item:
    key: str
    label: str
    kind: Kind
    total: Total | None = None
    words: tuple[str, ...] = ()  # what forms call it, in lower case


@dataclass(frozen=True)
class Alias:
    kind: AliasKind
    spelling: str  # as it turns up
    means: str  # the suite or tenant as the file spells it, or what a column holds
    property: str = ""  # confines a suite's alias to one property


@dataclass(frozen=True)
class Catalogue:
    items: tuple[Item, ...]
    non_answers: tuple[str, ...]
    aliases: tuple[Alias, ...] = ()
    format: int = 1
    topics: tuple[Topic, ...] = ()  # the team's own, beside those shipped

    @cached_property
    def version(self) -> str:
        """With no topic of its own, a catalogue keeps the version under which earlier findings name it."""
        parts = {name: part for name, part in msgspec.to_builtins(self).items() if name != "topics" or part}
        return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:12]

    @cached_property
    def all_topics(self) -> tuple[Topic, ...]:
        """Weightiest first, and "other" last."""
        *named, other = shipped_topics()
        return (*named, *self.topics, other)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(item.key for item in self.items)

    def item(self, key: str) -> Item:
        return {item.key: item for item in self.items}[key]

    def number(self, key: str) -> int:
        return self.keys.index(key) + 1

    def suite_key(self, suite: str, property_name: str = "") -> str:
        """Equal for two spellings of one suite, declared aliases included."""
        return suite_key(self._meant(AliasKind.SUITE, suite, property_name) or suite)

    def tenant_key(self, tenant: str) -> str:
        """Equal for two spellings of one tenant, declared aliases included."""
        return tenant_key(self._meant(AliasKind.TENANT, tenant) or tenant)

    def column_meaning(self, heading: str) -> str | None:
        return self._meant(AliasKind.COLUMN, heading)

    def _meant(self, kind: AliasKind, spelling: str, property_name: str = "") -> str | None:
        if not self.aliases:
            return None
        key = kind.key(spelling)
        return self._meanings.get((kind, key, plain_words(property_name))) or self._meanings.get((kind, key, ""))

    @cached_property
    def _meanings(self) -> dict[tuple[AliasKind, str, str], str]:
        return {(a.kind, a.kind.key(a.spelling), plain_words(a.property)): a.means for a in self.aliases}


@cache
def default_catalogue() -> Catalogue:
    return msgspec.toml.decode(_shipped_file(), type=Catalogue)


@cache
def ready_items() -> dict[str, Item]:
    """The items that ship switched off, by key."""
    items = msgspec.convert(msgspec.toml.decode(_shipped_file())["ready_items"], tuple[Item, ...])
    return {item.key: item for item in items}


def _shipped_file() -> bytes:
    return Path(__file__).with_name("catalogue.toml").read_bytes()
