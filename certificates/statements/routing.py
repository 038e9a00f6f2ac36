"""Hand the tenant's own words to the items that they speak of, and keep the rest as notes."""

import re
from collections import defaultdict
from collections.abc import Sequence

from abstracts.catalogue import Catalogue, Item
from certificates.readers.orders import gives_orders
from certificates.statements.boxes import BoxFinder
from certificates.statements.citing import cited_paragraphs
from certificates.statements.cues import items_named
from certificates.statements.own_words import INVITED_FROM, OwnWords
from certificates.statements.records import Change, ChangeKind, Note, Remark
from certificates.statements.tagging import ITEM_KEYS, tag_of
from certificates.statements.weighing import LIKELY, choose

# Low, because a claim that reaches no item is shown as agreement.
ABOUT_FROM = 0.06
CLEARLY_ABOUT = 0.5
DEFAULT_FROM = 0.15  # a default is often claimed under another heading
NOTE_FROM = 0.35

# Assurances that every form asks for, however they are worded.
_ROUTINE = re.compile(
    r"\b(?:not|no|never|neither|nobody)\b[^.;]{0,50}\b(?:assign|sub-?le|underlet|bankrupt|else)"
    r"|\b(?:rely|depend) (?:up)?on\b",
    re.IGNORECASE,
)
_TURN = re.compile(r"\b(?:but|except|however|other than)\b|\. \w", re.IGNORECASE)


def route(
    finder: BoxFinder, redline: Sequence[Change], catalogue: Catalogue
) -> tuple[dict[str, list[Remark]], list[Note]]:
    """Each item's remarks, and the notes."""
    remarks: defaultdict[str, list[Remark]] = defaultdict(list)
    notes = []
    for words in finder.own_words:
        pin = words.paragraph.passage.pin(words.start, words.end)
        near = _items_beside(words, finder, catalogue.items)
        # Words written against one item are about it, unless they clearly speak of another.
        keys = near | _items_spoken_of(words, catalogue, CLEARLY_ABOUT if near and words.start else ABOUT_FROM)
        if near and words.is_labelled_comment:
            keys &= near | set(items_named(words.text, catalogue))
        for key in keys:
            is_loose = (
                key not in near and words.paragraph.by_model and words.chance(f"{tag_of(key)}.say") < CLEARLY_ABOUT
            )
            remarks[key].append(Remark(pin, words.text, is_loose))
        if _is_note(words, keys) and not _is_form_wording(words, redline):
            notes.append(Note(pin))
    return remarks, notes


def _items_beside(words: OwnWords, finder: BoxFinder, items: Sequence[Item]) -> set[str]:
    """The item that the words are written against, and those in any paragraph that they cite by number."""
    cited = cited_paragraphs(words.text, finder.paragraphs) - {words.paragraph.index}
    stated = ((item.key, choose(finder.standing(item))) for item in items) if cited else ()
    keys = {key for key, chosen in stated if chosen and chosen.paragraph.index in cited}
    return keys | set(filter(None, [_item_before(words, finder, items)]))


def _item_before(words: OwnWords, finder: BoxFinder, items: Sequence[Item]) -> str | None:
    """The item whose statement comes last before the words, in their paragraph or the question above it."""
    index = words.paragraph.index
    has_context = bool(words.paragraph.wording.context) and (words.is_marked or words.start > 0)
    is_follow_up = has_context or words.is_under_a_line
    places = []
    for item in items:
        for each in (*finder.standing(item), *filter(None, [finder.struck(item)])):
            place = (each.paragraph.index, each.start if each.paragraph in finder.paragraphs else 0)
            is_near = (index, 0) <= place <= (index, words.start + 1) or (is_follow_up and place[0] == index - 1)
            if is_near and each.probability >= LIKELY:
                places.append((place, item.key))
    return max(places)[1] if places else None


def _items_spoken_of(words: OwnWords, catalogue: Catalogue, least: float) -> set[str]:
    named = set(items_named(words.text, catalogue))
    if not words.paragraph.by_model:
        return named
    bars = dict.fromkeys(catalogue.keys, least) | {"landlord-default": min(least, DEFAULT_FROM)}
    spoken = {key for key in catalogue.keys if words.chance(f"{tag_of(key)}.say") >= bars[key]}
    is_tenants = words.is_marked or words.chance("own") >= 0.5
    stated = {key for key in catalogue.keys if words.is_marked and _states(words, tag_of(key))}
    return spoken | stated | {key for key in named if is_tenants or key not in ITEM_KEYS.values()}


def _states(words: OwnWords, tag: str) -> bool:
    has_figure = any(words.start <= figure.start < words.end for figure, _ in words.paragraph.figures_as(tag))
    return has_figure or words.chance(f"{tag}.yes") >= 0.5


def _is_note(words: OwnWords, keys: set[str]) -> bool:
    if gives_orders(words.text):
        return True
    if not words.is_marked and len(words.text) < 160 and _ROUTINE.search(words.text) and not _TURN.search(words.text):
        return False
    if words.chance("note") >= NOTE_FROM:
        return True
    if not words.paragraph.by_model:
        return not keys
    return not keys and words.chance("own") >= (INVITED_FROM if words.is_marked else 0.5)


def _is_form_wording(words: OwnWords, redline: Sequence[Change]) -> bool:
    kept = (words.paragraph.passage.span_of(c.pin) for c in redline if c.pin and c.kind is ChangeKind.KEPT)
    return not words.is_marked and any(span[0] <= words.start and words.end <= span[1] + 1 for span in kept if span)
