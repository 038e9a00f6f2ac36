"""Additions to a catalogue, from a file or a form. Each is checked before it counts."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

import msgspec

from abstracts.rent_roll.meanings import Role, meaning_choices
from foundation.text import NotText, decode
from reading.cap import act_named, act_of_ours
from reading.catalogue import Alias, AliasKind, Catalogue, Item, default_catalogue, ready_items
from reading.names import plain_words
from reading.topics import Topic, shipped_topics
from reading.values import Kind, UnreadableValue, parse_value

MOST_ITEMS = MOST_TOPICS = 40
LONGEST_KEY = 40
LONGEST_TEXT = 200

_KEY = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")
_OWN_TOPICS_FIELDS = ("key", "label", "words", "meaning", "stands_apart")
_Named = TypeVar("_Named", Item, Topic)


class CatalogueError(ValueError):
    """The change would leave the catalogue unsound. The message names the cause."""


class CatalogueFile(msgspec.Struct, forbid_unknown_fields=True):
    """What a team's own file adds to the shipped catalogue."""

    format: int = 1
    ready_items: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    non_answers: tuple[str, ...] = ()
    aliases: tuple[Alias, ...] = ()
    topics: tuple[Topic, ...] = ()


def load_catalogue(data: bytes) -> Catalogue:
    """The shipped catalogue with the additions in a TOML file."""
    try:
        document = msgspec.toml.decode(decode(data))
        added = msgspec.convert(document, CatalogueFile)
    except (msgspec.DecodeError, NotText) as error:
        raise CatalogueError(f"The catalogue file cannot be read: {error}") from error
    if added.format != 1:
        raise CatalogueError(f"The catalogue file has format {added.format}; this release reads format 1.")
    _refuse_unknown_fields(document.get("items", []), "an item", [field.name for field in fields(Item)])
    _refuse_unknown_fields(document.get("aliases", []), "an alias", [field.name for field in fields(Alias)])
    _refuse_unknown_fields(document.get("topics", []), "a topic", _OWN_TOPICS_FIELDS)
    items = [*map(ready_item, added.ready_items), *added.items]
    return extended(
        default_catalogue(), items=items, non_answers=added.non_answers, aliases=added.aliases, topics=added.topics
    )


def ready_item(key: str) -> Item:
    if key not in ready_items():
        raise CatalogueError(f'"{key}" is not a ready item. They are: {", ".join(ready_items())}.')
    return ready_items()[key]


def extended(
    catalogue: Catalogue,
    *,
    items: Iterable[Item] = (),
    non_answers: Iterable[str] = (),
    aliases: Iterable[Alias] = (),
    topics: Iterable[Topic] = (),
) -> Catalogue:
    """The catalogue with these added. Whatever it already holds is not added twice."""
    changed = replace(
        catalogue,
        items=tuple(dict.fromkeys([*catalogue.items, *map(_with_words, items)])),
        non_answers=tuple(dict.fromkeys([*catalogue.non_answers, *non_answers])),
        aliases=tuple(dict.fromkeys([*catalogue.aliases, *aliases])),
        topics=tuple(dict.fromkeys([*catalogue.topics, *map(_with_words, topics)])),
    )
    _check_items(changed.items)
    _check_topics(changed.topics)
    _check_each_name_has_one_owner([*changed.items, *changed.topics])
    _check_non_answers(changed.non_answers)
    _check_aliases(changed)
    return changed


def _refuse_unknown_fields(tables: list[dict[str, Any]], record: str, known: Sequence[str]) -> None:
    if unknown := [name for table in tables for name in table if name not in known]:
        raise CatalogueError(f'"{unknown[0]}" is not a field of {record}: {", ".join(known)}.')


def _with_words(named: _Named) -> _Named:
    words = [" ".join(word.casefold().split()) for word in named.words or [named.label]]
    return replace(named, words=tuple(dict.fromkeys(filter(None, words))))


def _check_items(items: tuple[Item, ...]) -> None:
    if len(items) > MOST_ITEMS:
        raise CatalogueError(f"A catalogue holds at most {MOST_ITEMS} items.")
    for item in items:
        _check_item(item)


def _check_each_name_has_one_owner(all_named: Iterable[Item | Topic]) -> None:
    owners: dict[tuple[str, str], Item | Topic] = {}
    for named in all_named:
        for name in [("key", named.key), ("label", named.label.casefold()), *(("word", word) for word in named.words)]:
            if owners.setdefault(name, named) is not named:
                raise CatalogueError(f'The {name[0]} "{name[1]}" already belongs to "{owners[name].label}".')


def _check_names(named: Item | Topic) -> None:
    if not _KEY.fullmatch(named.key) or len(named.key) > LONGEST_KEY:
        raise CatalogueError(f'"{named.key}" is not a key: use up to {LONGEST_KEY} small letters, digits and hyphens.')
    if not plain_words(named.label) or max(map(len, [named.label, *named.words])) > LONGEST_TEXT:
        raise CatalogueError(f'"{named.key}" needs a label and words of at most {LONGEST_TEXT} characters.')
    # A key is short, and may repeat the label's verb without its subject.
    for name in [named.label] if act_named(named.key) == act_named(named.label) else [named.label, named.key]:
        if act := act_of_ours(name):
            raise CatalogueError(
                f'"{name}" names an act ({act}). The catalogue holds facts that a tenant states: '
                'say whose fact it is, as in "Tenant has accepted the premises".'
            )


def _check_topics(topics: tuple[Topic, ...]) -> None:
    if len(topics) > MOST_TOPICS:
        raise CatalogueError(f"A catalogue holds at most {MOST_TOPICS} topics of your own.")
    for topic in topics:
        _check_names(topic)
        for shipped in shipped_topics():
            _check_each_name_has_one_owner([shipped, topic])
        if topic.key in ready_items():
            raise CatalogueError(f'The key "{topic.key}" is reserved for a ready item.')
        if len(topic.meaning) > LONGEST_TEXT:
            raise CatalogueError(f'The meaning of "{topic.label}" has at most {LONGEST_TEXT} characters.')


def _check_item(item: Item) -> None:
    _check_names(item)
    shipped = {known.key: known for known in (*default_catalogue().items, *ready_items().values())}
    if item.key in tuple(Role) and not (item.key in shipped and shipped[item.key].kind is item.kind):
        raise CatalogueError(f'The key "{item.key}" is reserved for a column of the rent roll.')
    if item.total and item.kind is not Kind.MONEY:
        raise CatalogueError(f'"{item.label}" is not money, so it cannot join a total.')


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
