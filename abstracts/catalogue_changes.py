"""Additions to a catalogue, from a file or a form. Each is checked before it counts."""

import re
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

import msgspec

from abstracts.rent_roll.meanings import Role, meaning_choices
from foundation.text import NotText, decode
from reading.cap import act_named
from reading.catalogue import Alias, AliasKind, Catalogue, Item, default_catalogue, ready_items
from reading.names import plain_words
from reading.values import Kind, UnreadableValue, parse_value

MOST_ITEMS = 40
LONGEST_KEY = 40
LONGEST_TEXT = 200

_KEY = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")


class CatalogueError(ValueError):
    """The change would leave the catalogue unsound. The message names the cause."""


class CatalogueFile(msgspec.Struct, forbid_unknown_fields=True):
    """What a team's own file adds to the shipped catalogue."""

    format: int = 1
    ready_items: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    non_answers: tuple[str, ...] = ()
    aliases: tuple[Alias, ...] = ()


def load_catalogue(data: bytes) -> Catalogue:
    """The shipped catalogue with the additions in a TOML file."""
    try:
        document = msgspec.toml.decode(decode(data))
        added = msgspec.convert(document, CatalogueFile)
    except (msgspec.DecodeError, NotText) as error:
        raise CatalogueError(f"The catalogue file cannot be read: {error}") from error
    if added.format != 1:
        raise CatalogueError(f"The catalogue file has format {added.format}; this release reads format 1.")
    _refuse_unknown_fields(document.get("items", []), Item)
    _refuse_unknown_fields(document.get("aliases", []), Alias)
    items = [*map(ready_item, added.ready_items), *added.items]
    return extended(default_catalogue(), items=items, non_answers=added.non_answers, aliases=added.aliases)


def ready_item(key: str) -> Item:
    if key not in ready_items():
        raise CatalogueError(f'"{key}" is not a ready item. They are: {", ".join(ready_items())}.')
    return ready_items()[key]


def extended(
    catalogue: Catalogue, *, items: Iterable[Item] = (), non_answers: Iterable[str] = (), aliases: Iterable[Alias] = ()
) -> Catalogue:
    """The catalogue with these added. Whatever it already holds is not added twice."""
    changed = replace(
        catalogue,
        items=tuple(dict.fromkeys([*catalogue.items, *map(_with_words, items)])),
        non_answers=tuple(dict.fromkeys([*catalogue.non_answers, *non_answers])),
        aliases=tuple(dict.fromkeys([*catalogue.aliases, *aliases])),
    )
    _check_items(changed.items)
    _check_non_answers(changed.non_answers)
    _check_aliases(changed)
    return changed


def _refuse_unknown_fields(tables: list[dict[str, Any]], record: type[Item | Alias]) -> None:
    known = [field.name for field in fields(record)]
    if unknown := [name for table in tables for name in table if name not in known]:
        raise CatalogueError(f'"{unknown[0]}" is not a field of an {record.__name__.lower()}: {", ".join(known)}.')


def _with_words(item: Item) -> Item:
    words = [" ".join(word.casefold().split()) for word in item.words or [item.label]]
    return replace(item, words=tuple(dict.fromkeys(filter(None, words))))


def _check_items(items: tuple[Item, ...]) -> None:
    if len(items) > MOST_ITEMS:
        raise CatalogueError(f"A catalogue holds at most {MOST_ITEMS} items.")
    owners: dict[tuple[str, str], Item] = {}
    for item in items:
        _check_item(item)
        for name in [("key", item.key), ("label", item.label.casefold()), *(("word", word) for word in item.words)]:
            if owners.setdefault(name, item) is not item:
                raise CatalogueError(f'The {name[0]} "{name[1]}" already belongs to "{owners[name].label}".')


def _check_item(item: Item) -> None:
    if not _KEY.fullmatch(item.key) or len(item.key) > LONGEST_KEY:
        raise CatalogueError(f'"{item.key}" is not a key: use up to {LONGEST_KEY} small letters, digits and hyphens.')
    if not plain_words(item.label) or max(map(len, [item.label, *item.words])) > LONGEST_TEXT:
        raise CatalogueError(f'"{item.key}" needs a label and words of at most {LONGEST_TEXT} characters.')
    shipped = {known.key: known for known in (*default_catalogue().items, *ready_items().values())}
    if item.key in tuple(Role) and not (item.key in shipped and shipped[item.key].kind is item.kind):
        raise CatalogueError(f'The key "{item.key}" is reserved for a column of the rent roll.')
    if item.total and item.kind is not Kind.MONEY:
        raise CatalogueError(f'"{item.label}" is not money, so it cannot join a total.')
    if act := act_named(item.key) or act_named(item.label):
        raise CatalogueError(f'"{item.label}" names an act ({act}). An item is a fact that a tenant certifies.')


def _check_non_answers(non_answers: tuple[str, ...]) -> None:
    for entry in non_answers:
        if not entry.strip() or len(entry) > LONGEST_TEXT:
            raise CatalogueError(f"A non-answer has 1 to {LONGEST_TEXT} characters.")
        if any(_is_value(kind, entry) for kind in Kind):
            raise CatalogueError(f'"{entry}" is a value, so it cannot be a non-answer.')


def _is_value(kind: Kind, entry: str) -> bool:
    try:
        parse_value(kind, entry)
    except UnreadableValue:
        return False
    return True


def _check_aliases(catalogue: Catalogue) -> None:
    by_spelling: dict[tuple[AliasKind, str], list[Alias]] = {}
    for alias in catalogue.aliases:
        _check_alias(alias, catalogue)
        by_spelling.setdefault((alias.kind, alias.kind.key(alias.spelling)), []).append(alias)
    for alias in catalogue.aliases:
        meant = alias.kind.key(alias.means)
        for other in by_spelling[alias.kind, alias.kind.key(alias.spelling)]:
            if _overlap(alias, other) and alias.kind.key(other.means) != meant:
                raise CatalogueError(f'"{other.spelling}" cannot mean both "{alias.means}" and "{other.means}".')
        for other in by_spelling.get((alias.kind, meant), []) if alias.kind is not AliasKind.COLUMN else []:
            if _overlap(alias, other):
                raise CatalogueError(f'"{alias.means}" is itself an alias of "{other.means}". Name that instead.')


def _check_alias(alias: Alias, catalogue: Catalogue) -> None:
    spelling, means = alias.kind.key(alias.spelling), alias.kind.key(alias.means)
    if not spelling or not means or max(map(len, [alias.spelling, alias.means, alias.property])) > LONGEST_TEXT:
        raise CatalogueError(f"An alias needs a spelling and a meaning, each of at most {LONGEST_TEXT} characters.")
    if alias.property and alias.kind is not AliasKind.SUITE:
        raise CatalogueError("Only a suite's alias can be confined to a property.")
    if alias.kind is AliasKind.COLUMN and alias.means not in (choices := meaning_choices(catalogue)):
        raise CatalogueError(f'A column cannot hold "{alias.means}". It can hold: {", ".join(choices)}.')
    if alias.kind is not AliasKind.COLUMN and spelling == means:
        raise CatalogueError(f'"{alias.spelling}" is already read as "{alias.means}", with no alias.')


def _overlap(one: Alias, other: Alias) -> bool:
    return not one.property or not other.property or plain_words(one.property) == plain_words(other.property)
