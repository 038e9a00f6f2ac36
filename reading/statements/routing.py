"""Hand the tenant's own words to the items that they speak of, and keep the rest as notes."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from reading.catalogue import Catalogue, Item
from reading.orders import gives_orders
from reading.statements.boxes import BoxFinder
from reading.statements.carve_outs import carve_out
from reading.statements.citing import cited_paragraphs, cites_by_number, terms_in
from reading.statements.cues import items_named
from reading.statements.evidence import Evidence
from reading.statements.own_words import INVITED_FROM, OwnWords, refuses_an_entry
from reading.statements.records import Change, ChangeKind, Note, Remark
from reading.statements.tagging import ITEM_KEYS, tag_of
from reading.statements.weighing import LIKELY, choose

# Low, because a claim that reaches no item is shown as agreement.
ABOUT_FROM = 0.06
CLEARLY_ABOUT = 0.5
SURE_ABOUT = 0.8  # where the words name another item and not this one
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
        passage = words.paragraph.passage
        parts = [replace(words, start=start, end=end) for start, end in passage.by_page(words.start, words.end)]
        quoted = [(passage.pin(part.start, part.end), part.text) for part in parts]
        keys = _items_of(words, finder, catalogue)
        for key, is_loose in keys.items():
            is_doubtful = is_loose and words.paragraph.by_model
            remarks[key] += [Remark(pin, text, is_doubtful, refuses_an_entry(text)) for pin, text in quoted]
        if _is_note(words, set(keys)) and not _is_form_wording(words, redline):
            notes += [Note(pin) for pin, _ in quoted]
    return remarks, notes


def untraced_refusals(finder: BoxFinder, catalogue: Catalogue) -> list[str]:
    """Doubts for every item, where the tenant refuses an entry and neither its number nor its name tells which."""
    for words in finder.own_words:
        if not (refuses_an_entry(words.text) and cites_by_number(words.text)):
            continue
        is_traced = (
            cited_paragraphs(words.text, finder.paragraphs)
            or items_named(words.text, catalogue)
            or _item_before(words, finder, catalogue.items)
        )
        if not is_traced:
            return ["The tenant refuses a numbered entry, which may be this one."]
    return []


def _items_of(words: OwnWords, finder: BoxFinder, catalogue: Catalogue) -> dict[str, bool]:
    """The items that the words may be about, each with whether that is in doubt."""
    stated = {item.key: chosen for item in catalogue.items if (chosen := choose(finder.standing(item)))}
    paragraphs = cited_paragraphs(words.text, finder.paragraphs) - {words.paragraph.index}
    cited = {key for key, chosen in stated.items() if chosen.paragraph.index in paragraphs}
    echoed = _items_echoed(words, stated)
    named = echoed | set(items_named(words.text, catalogue))
    near = _items_meant(words, cited, named) | _items_beside(words, finder, catalogue)
    # Words written against one item are about it, unless they clearly speak of another.
    keys = near | cited | _items_spoken_of(words, catalogue, CLEARLY_ABOUT if near and words.start else ABOUT_FROM)
    if words.is_marked or words.chance("own") >= 0.5:
        keys |= echoed
    if near and words.is_labelled_comment:
        keys &= near | named
    says = {key: words.chance(f"{tag_of(key)}.say") for key in keys}
    clear = {key for key in keys if says[key] >= CLEARLY_ABOUT}
    if cited or clear & named:
        clear = {key for key in clear if key in named or (not cited and says[key] >= SURE_ABOUT)}
    return {key: key not in near | clear for key in catalogue.keys if key in keys}


def _items_meant(words: OwnWords, cited: set[str], named: set[str]) -> set[str]:
    """Of a cited paragraph's several items, the words may name the one that they mean."""
    spoken = {key for key in cited if words.chance(f"{tag_of(key)}.say") >= CLEARLY_ABOUT}
    return cited if len(cited) == 1 else cited & named or spoken


def _items_beside(words: OwnWords, finder: BoxFinder, catalogue: Catalogue) -> set[str]:
    """The item that the words follow, and any whose denial they are an exception to."""
    carved = carve_out(words.paragraph.text, *words.paragraph.sentence_at(words.start))
    denied = items_named(words.paragraph.text[slice(*carved.denial)], catalogue) if carved else []
    return {*denied, *filter(None, [_item_before(words, finder, catalogue.items)])}


def _items_echoed(words: OwnWords, stated: dict[str, Evidence]) -> set[str]:
    """Those whose statement, and no other item's, has a term that the words repeat."""
    said = terms_in(words.text)
    elsewhere = {key: chosen for key, chosen in stated.items() if chosen.paragraph is not words.paragraph}
    shared = {key: said & terms_in(chosen.sentence) for key, chosen in elsewhere.items()}
    uses = Counter(term for terms in shared.values() for term in terms)
    return {key for key, terms in shared.items() if any(uses[term] == 1 for term in terms)}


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
