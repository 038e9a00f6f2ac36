"""Choose an item's box from the evidence, and say why a person should look when the choice was close."""

import re
from collections.abc import Iterator, Sequence

from reading.intake.pages import ILLEGIBLE, MarkKind
from reading.statements.carve_outs import makes_an_exception
from reading.statements.entries import allows_one_month, qualifier_in, why_unanswered
from reading.statements.evidence import Evidence, Sort
from reading.statements.records import UNSURE, Box, BoxState
from reading.statements.tagging import ITEM_KEYS, ROLES, tag_of
from reading.statements.ticks import has_contrary_ticks
from reading.values import Kind
from reading.values.figure import Shape

LIKELY = 0.5
SURE = 0.7
CERTAIN = 0.95

_RENT = re.compile(r"\brent", re.IGNORECASE)
_ANSWERS = (Sort.FIGURE, Sort.GARBLED, Sort.YES)


def choose(evidence: Sequence[Evidence], *, least: float = LIKELY) -> Evidence | None:
    """A figure outranks "none", which is how "no deposit except $X" reads; either outranks an empty blank."""
    likely = [each for each in evidence if each.probability >= least]
    for sorts in (_ANSWERS, (Sort.UNCLEAR,), (Sort.NIL, Sort.UNANSWERED), (Sort.BLANK,)):
        if ranked := [each for each in likely if each.sort in sorts]:
            best = max(ranked, key=lambda each: (each.share(MarkKind.ADDED) > 0.5, each.probability))
            rivals = [each for each in likely if each.sort is Sort.NIL and each.probability > best.probability + 0.25]
            return max(rivals, key=lambda each: each.probability) if rivals else best
    return None


def box_from(key: str, chosen: Evidence, evidence: Sequence[Evidence]) -> Box:
    rivals = [each for each in evidence if _contradicts(each, chosen)]
    sure = [each for each in rivals if _is_sure_conflict(each, chosen)]
    if sure or (chosen.figure and chosen.figure.conflict) or has_contrary_ticks(chosen.sentence):
        return Box(BoxState.CONFLICT, pin=chosen.pin, others=tuple(each.pin for each in sure if each.pin != chosen.pin))
    doubts = (
        *doubts_about(key, chosen, is_judged_later=chosen.value is not None),
        *(["Another statement of this item may differ."] if rivals else []),
    )
    others = tuple(dict.fromkeys(each.pin for each in rivals if each.pin != chosen.pin))
    if chosen.value is None:
        return Box(_state_without_value(chosen), pin=chosen.pin, others=others, doubts=doubts)
    is_loose_nil = key == "prepaid-rent" and chosen.sort is Sort.NIL and allows_one_month(chosen.sentence)
    return Box(
        BoxState.VALUE,
        chosen.value,
        chosen.pin,
        qualifier=qualifier_in(chosen.sentence),
        allows_one_month=is_loose_nil,
        probability=round(chosen.probability, 3),
        others=others,
        doubts=doubts,
    )


def _state_without_value(chosen: Evidence) -> BoxState:
    if chosen.sort in (Sort.GARBLED, Sort.UNCLEAR) or ILLEGIBLE in chosen.sentence:
        return BoxState.UNREADABLE
    return why_unanswered(chosen.sentence) if chosen.sort is Sort.UNANSWERED else BoxState.BLANK


def _contradicts(other: Evidence, chosen: Evidence) -> bool:
    is_faint = other.probability < min(chosen.probability - 0.35, LIKELY) and other.sort is not Sort.YES
    if other.value == chosen.value or is_faint or _is_outweighed(other, chosen):
        return False
    if other.sort in _ANSWERS:
        return other.probability >= 0.3
    if chosen.sort is Sort.FIGURE:
        # "None except", "no other" and a spare blank go with a figure in the same paragraph.
        is_compatible = other.paragraph is chosen.paragraph or allows_one_month(other.sentence)
        return other.sort is Sort.NIL and other.probability >= LIKELY and not is_compatible
    return other.sort is not Sort.BLANK and other.probability >= 0.3


def _is_outweighed(other: Evidence, chosen: Evidence) -> bool:
    """Against a statement that the model is certain of, a middling one or another charge is no rival."""
    if chosen.probability < CERTAIN or other.share(MarkKind.ADDED) > 0:
        return False
    if other.sort in (Sort.NIL, Sort.UNANSWERED) or (other.sort is Sort.FIGURE and other.sentence == chosen.sentence):
        return other.probability < SURE
    return other.sort is Sort.FIGURE and _RENT.search(chosen.sentence) is not None and _is_other_charge(other, chosen)


def _is_other_charge(other: Evidence, chosen: Evidence) -> bool:
    if not (other.value and chosen.value and chosen.value.kind is Kind.MONEY) or _RENT.search(other.sentence):
        return False
    return 0 < 4 * other.value.cents < chosen.value.cents


def _is_sure_conflict(other: Evidence, chosen: Evidence) -> bool:
    is_corrected = chosen.share(MarkKind.ADDED) > 0.5 and other.share(MarkKind.ADDED) <= 0.5
    are_figures = other.sort is chosen.sort is Sort.FIGURE
    return are_figures and not is_corrected and min(other.probability, chosen.probability) >= CERTAIN


def doubts_about(key: str, chosen: Evidence, *, is_judged_later: bool = False) -> Iterator[str]:
    paragraph = chosen.paragraph
    if not paragraph.by_model:
        yield "The statement model is not available, so this was found by its label alone."
    elif key not in ITEM_KEYS.values() and not (chosen.figure and tag_of(key) in ROLES):
        yield "No model was trained on this item, so it was found by its label alone."
    elif chosen.probability < SURE and not is_judged_later:
        yield UNSURE
    if ILLEGIBLE in paragraph.text and (len(paragraph.text) < 300 or ILLEGIBLE in chosen.sentence):
        yield "There is ink beside it that could not be read."
    elif chosen.share(MarkKind.UNREADABLE) > (0 if chosen.figure else 0.3):
        yield "The scan is unclear here."
    if key == "landlord-default" and chosen.sort is Sort.NIL and makes_an_exception(chosen.sentence):
        yield "The statement makes an exception."
    if chosen.figure and chosen.figure.shape is Shape.MONTH:
        yield "Only a month is given; its last day is taken."
