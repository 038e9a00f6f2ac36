"""A last resort for an item that the model found nowhere: a sentence that names it."""

import re
from collections.abc import Iterator, Sequence

from reading.catalogue import Item
from reading.statements.carve_outs import carve_out
from reading.statements.cues import cue_pattern
from reading.statements.evidence import FAINT, Evidence, Sort, figures_in_role, is_plausible
from reading.statements.own_words import OWN_FROM
from reading.statements.tagged import Tagged
from reading.statements.tagging import tag_of
from reading.values import Kind, Value
from reading.values.figure import Shape

BARELY = 0.02

_AHEAD = r"advance|ahead|prepa|\bearly|future|forward|unearned|not (?:yet )?(?:begun|started|due)|later month"
# What must stand before the figure, in its sentence and after any earlier figure.
_LABELS = {
    "base-rent": rf"^(?!.*(?:{_AHEAD}|additional|percentage|total))\W*(?:\S+\s){{0,3}}rent\w*\b.*month",
    "prepaid-rent": rf"\brent.*(?:{_AHEAD})|(?:{_AHEAD})\w* (?:\w+ )?rent",
    "security-deposit": r"^(?!.*letter of credit).*\bdeposit\b",
    "lease-expiration": r"\b(?:lease|term|tenancy|letting)\b.{0,30}\b(?:expir|laps|ends?\b|ceases|runs out|concludes)",
    "renewal-options": r"\b(?:options?|rights?|elections?|privileges?) (?:to|of) (?:renew|exten)\D*(?:number|:|\t)\W*$",
}
_STEMS = {"base-rent": "rent", "security-deposit": "secur"}
_NON_ANSWER = re.compile(r"\b(?:(?:see|per) (?:the )?lease|tb[acd]|to be (?:confirmed|determined))\b", re.IGNORECASE)


def labelled_figures(item: Item, paragraphs: Sequence[Tagged]) -> Iterator[Evidence]:
    """Their probabilities stay as low as the model's, so they are flagged unless the file holds the very figure."""
    role = tag_of(item.key)
    for each in figures_in_role(role, item.kind, paragraphs, least=0):
        if each.value and each.figure and is_plausible(role, each.paragraph, each.figure):
            is_noticed = each.probability >= BARELY and _names(item, each.sentence)
            if is_noticed or _follows_label(item, each):
                yield each


def labelled_words(item: Item, paragraphs: Sequence[Tagged]) -> Iterator[Evidence]:
    """A denial that the tenant has qualified, or a non-answer typed where the figure belongs."""
    for paragraph in paragraphs:
        for span in paragraph.wording.sentences:
            carved, sentence = carve_out(paragraph.text, *span), paragraph.text[slice(*span)]
            is_tenants = paragraph.flag_within("own", *span) >= OWN_FROM
            if carved and is_tenants and cue_pattern(item).search(paragraph.text, *carved.denial):
                yield Evidence(paragraph, *carved.denial, Sort.NIL, FAINT, Value.nil(item.kind))
            elif _NON_ANSWER.search(sentence) and cue_pattern(item).search(sentence):
                yield Evidence(paragraph, *span, Sort.UNANSWERED, FAINT)


def _names(item: Item, sentence: str) -> bool:
    stem = _STEMS.get(item.key)
    return cue_pattern(item).search(sentence) is not None or (stem is not None and stem in sentence.lower())


def _follows_label(item: Item, evidence: Evidence) -> bool:
    paragraph, figure = evidence.paragraph, evidence.figure
    if figure is None or item.key not in _LABELS or (item.kind is Kind.MONEY and figure.shape is not Shape.MONEY):
        return False
    roles = paragraph.tags.roles[paragraph.wording.figures.index(figure)]
    if roles.get("other", 1) + roles.get(tag_of(item.key), 0) < 0.5:
        return False
    earlier = (each.end for each in paragraph.wording.figures if each.end < figure.end and each.shape is figure.shape)
    start = max([paragraph.sentence_at(figure.start)[0], *earlier])
    return re.search(_LABELS[item.key], paragraph.text[start : evidence.start], re.IGNORECASE) is not None
