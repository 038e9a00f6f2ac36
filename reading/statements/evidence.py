"""Everything in a certificate's paragraphs that states one item, before any of it is weighed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from reading.catalogue import Item
from reading.intake.pages import MarkKind, Pin
from reading.statements.tagged import Tagged
from reading.statements.tagging import tag_of
from reading.statements.ticks import BOX, is_empty
from reading.values import Kind, Value
from reading.values.figure import Figure, Shape

# Weaker evidence than this is not even a reason for doubt.
FAINT = 0.2
# The model can be sure of a figure for its shape alone, so the words around it must allow the role too.
IMPLAUSIBLE = 0.45
_MUST_SAY = {"rent": re.compile(r"(?i)rent|base|basic|minimum|\bmin\b|fixed|leas|licen|month|\bmo\b|\bpay|\bpaid")}
_NIL_MUST_SAY = {
    "opt": re.compile(
        r"(?i)renew|exten|option|term|period|prolong|continu[ei]|stay|again|right|privilege|remain|elect"
    ),
    "def": re.compile(
        r"(?i)landlord|lessor|owner|\bLL\b|seller|default|breach|dflt|\bwe\b|\bus\b|party|parties|perform"
        r"|promise|oblig|covenant|complian|violat|duties"
    ),
}
_OTHER_EXPIRY = re.compile(
    r"(?i)\b(?:commission|notary|of office|guarant(?:y|ee)|letter of credit|policy|warranty|fiscal year)\b"
)
_CHOOSE_ONE = re.compile(r"(?i)\b(?:check|tick|mark|circle|choose|select|initial|strike|cross out)(?: only| the)? one$")
_BY_THE_FOOT = re.compile(r"(?i)(?:\bper |/ ?)(?:rentable )?(?:sq|r?s\.?f\b)|\bpsf\b")
_MOST_A_FOOT = 400
_MAY_NOT_SAY = {"exp": _OTHER_EXPIRY}


class Sort(Enum):
    FIGURE = auto()
    YES = auto()
    NIL = auto()
    UNANSWERED = auto()
    BLANK = auto()
    GARBLED = auto()
    UNCLEAR = auto()  # it names an item that no model knows, and gives no plain answer


@dataclass(frozen=True)
class Evidence:
    paragraph: Tagged
    start: int
    end: int
    sort: Sort
    probability: float
    value: Value | None = None
    figure: Figure | None = None

    @property
    def pin(self) -> Pin:
        return self.paragraph.pin_at(self.start)

    @property
    def sentence(self) -> str:
        return self.paragraph.text[slice(*self.paragraph.sentence_at(self.start))]

    def share(self, kind: MarkKind) -> float:
        return self.paragraph.passage.share(kind, self.start, self.end)


def evidence_for(item: Item, paragraphs: Sequence[Tagged]) -> list[Evidence]:
    tag = tag_of(item.key)
    found = figures_in_role(tag, item.kind, paragraphs)
    stances = ((Sort.NIL, "nil", Value.nil(item.kind)), (Sort.YES, "yes", Value.of_answer(True)))
    for paragraph in paragraphs:
        for sort, stance, value in stances:
            spans = paragraph.sentences_as(f"{tag}.{stance}", FAINT) if value else ()
            found += [
                _stance(paragraph, span, sort, chance * _support(tag, paragraph, span), value) for span, chance in spans
            ]
        for sort in (Sort.UNANSWERED, Sort.UNCLEAR):
            spans = paragraph.sentences_as(f"{tag}.{sort.name.lower()}", FAINT)
            found += [Evidence(paragraph, *span, sort, chance) for span, chance in spans]
    answered = {each.paragraph.index - 1 for each in found if each.probability >= 0.5}
    return [each for each in found if not (each.paragraph.index in answered and each.paragraph.text.endswith("?"))]


def figures_in_role(role: str, kind: Kind, paragraphs: Sequence[Tagged], least: float = FAINT) -> list[Evidence]:
    return [
        Evidence(
            paragraph, figure.start, figure.end, sort, chance * _plausibility(role, paragraph, figure), value, figure
        )
        for paragraph in paragraphs
        for figure, chance in paragraph.figures_as(role, least)
        for sort, value in _as_kind(figure, kind)
    ]


def is_plausible(role: str, paragraph: Tagged, figure: Figure) -> bool:
    return _plausibility(role, paragraph, figure) == 1


def _plausibility(role: str, paragraph: Tagged, figure: Figure) -> float:
    start, end = paragraph.sentence_at(figure.start)
    if _CHOOSE_ONE.search(paragraph.text[: figure.end]):
        return 0
    words = f"{paragraph.wording.context} {paragraph.text[max(start - 25, 0) if end - start < 16 else start : end]}"
    is_rate = role in ("rent", "annual") and 0 < (figure.number or 0) < _MOST_A_FOOT and _BY_THE_FOOT.search(words)
    if is_rate:
        return 0
    if role in _MUST_SAY and (figure.number == 0 or not _MUST_SAY[role].search(words)):
        return IMPLAUSIBLE
    clause = re.split(r"[;\t]", paragraph.text[start : figure.start])[-1]
    return FAINT / 2 if role in _MAY_NOT_SAY and _MAY_NOT_SAY[role].search(clause[-70:]) else 1


def _support(tag: str, paragraph: Tagged, span: tuple[int, int]) -> float:
    start = 0 if "\t" in paragraph.text else max(span[0] - 40, 0)
    words = f"{paragraph.wording.context} {paragraph.text[start : span[1]]}"
    return IMPLAUSIBLE if tag in _NIL_MUST_SAY and not _NIL_MUST_SAY[tag].search(words) else 1


def _as_kind(figure: Figure, kind: Kind) -> Iterator[tuple[Sort, Value | None]]:
    if figure.shape is Shape.BLANK:
        yield Sort.BLANK, None
    elif value := figure.as_value(kind):
        yield Sort.FIGURE, value
    elif kind is Kind.DATE and figure.shape is Shape.MONTH and figure.day:
        yield Sort.FIGURE, Value.of_day(figure.day)
    elif figure.shape is Shape.GARBLED or (kind is Kind.DATE and figure.shape is Shape.DAY):
        yield Sort.GARBLED, None
    elif kind is Kind.MONEY and figure.shape in (Shape.MONEY, Shape.NUMBER):
        yield Sort.GARBLED, None  # fractions of a cent: "$4.287" may be a misread comma


def _stance(paragraph: Tagged, span: tuple[int, int], sort: Sort, chance: float, value: Value | None) -> Evidence:
    """A choice that nobody ticked says nothing, however it is worded."""
    boxes = re.findall(BOX, paragraph.text[slice(*span)])
    if sort is Sort.YES and re.fullmatch(r"(?i)if (?:yes|so|no)\b[^:?]*[:?][ _]*", paragraph.text[slice(*span)]):
        return Evidence(paragraph, *span, Sort.BLANK, FAINT)
    is_unticked = boxes and all(map(is_empty, re.findall(BOX, paragraph.text)))
    if is_unticked and (len(boxes) > 1 or re.match(rf"[\W\d]*?{BOX}", paragraph.text[span[0] :])):
        return Evidence(paragraph, *span, Sort.UNANSWERED, chance)
    return Evidence(paragraph, *span, sort, chance, value)
