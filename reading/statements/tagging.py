"""One paragraph, prepared for the statement model, and the tags that come back. Training shares it."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from reading.encoder.tokens import StandIn, Tokens, tokenize
from reading.statements.sentences import sentence_spans
from reading.statements.ticks import BOX, tick_stand_ins
from reading.values.counts import with_counting_words
from reading.values.figure import Figure, Shape
from reading.values.figures import find_figures

# The items that the model was trained on, under the short names of the training text.
ITEM_KEYS = {
    "rent": "base-rent",
    "dep": "security-deposit",
    "pre": "prepaid-rent",
    "exp": "lease-expiration",
    "opt": "renewal-options",
    "def": "landlord-default",
}
_TAGS = {key: tag for tag, key in ITEM_KEYS.items()} | {
    "commencement-date": "start",
    "monthly-cam": "cam",
    "unpaid-allowance": "ti",
}
# The head's outputs are the roles, then the flags. Their order is part of the trained file.
ROLES = (
    *("other", "rent", "annual", "dep", "pre", "thru", "exp", "opt", "granted", "used"),
    *("start", "cam", "ti", "area", "signed"),
)
SENTENCE_FLAGS = (
    *(f"{item}.{stance}" for stance in ("nil", "unanswered", "say") for item in ITEM_KEYS),
    *("def.yes", "own", "note", "open"),
)
NAME_FLAGS = ("suite", "tenant", "signer")
FLAGS = SENTENCE_FLAGS + NAME_FLAGS
MAYBE_TENANT = "maybe-tenant"  # too faint to print, but enough not to report another tenant's name

QUESTION_WORDS, LEAD_IN_WORDS = 22, 10
_CELL_BREAK = re.compile(r"\t|(?: ?[.…·]){4,} ?")  # a dot leader parts a label from its entry, as a column does
_LEANS_BACK = re.compile(rf"\W*(?:if (?:yes|so|no|not)\b|answer\b|response\b|a[.:] |yes\b|no[,.]|except\b|{BOX})", re.I)


@dataclass(frozen=True)
class Wording:
    text: str
    context: str = ""  # the words before it that it cannot be understood without
    day_first: bool = False

    @cached_property
    def figures(self) -> list[Figure]:
        return with_counting_words(self.text, find_figures(self.text, day_first=self.day_first))

    @cached_property
    def sentences(self) -> list[tuple[int, int]]:
        return sentence_spans(self.text)

    def sentence_at(self, offset: int) -> tuple[int, int]:
        return next(span for span in reversed(self.sentences) if span[0] <= offset)

    @cached_property
    def stand_ins(self) -> list[StandIn]:
        shown = [StandIn(f.start, f.end, words) for f in self.figures if (words := _shown(self.text, f))]
        tabs = [StandIn(*match.span(), " | ") for match in _CELL_BREAK.finditer(self.text)]
        return [*tick_stand_ins(self.text), *shown, *tabs]

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(_shown_context(self.context), self.text, self.stand_ins)


@dataclass(frozen=True)
class Name:
    flag: str
    start: int
    end: int
    probability: float


@dataclass(frozen=True)
class Tags:
    """What a paragraph's figures and sentences are, as probabilities. A missing key is nil."""

    roles: list[dict[str, float]]  # one for each figure
    flags: list[dict[str, float]]  # one for each sentence
    names: list[Name] = field(default_factory=list)
    own_words: list[tuple[int, int]] = field(default_factory=list)  # the tenant's, as against the form's


def tag_of(key: str) -> str:
    """The name of an item's role and the stem of its flags."""
    return _TAGS.get(key, key)


def context_for(text: str, before: str) -> str:
    """The end of the paragraph before, where this one is its answer, its continuation or a short line under it."""
    leads_on = before.rstrip().endswith((":", "?")) or (len(before.split()) <= 8 and not re.search(r"[\d\t]", before))
    leans_back = _LEANS_BACK.match(text) or (len(text.split()) <= 7 and not re.search(r"[:\t]", text))
    if before.startswith("Dear "):  # it differs on every return, and tells nothing
        return ""
    is_answer = "?" in before or _LEANS_BACK.match(text) or len(text.split()) <= 2
    words = QUESTION_WORDS if is_answer else LEAD_IN_WORDS
    return " ".join(before.split()[-words:]) if leads_on or leans_back else ""


def _shown_context(context: str) -> str:
    shown = context
    for stand_in in sorted(Wording(context).stand_ins, key=lambda each: -each.start):
        shown = shown[: stand_in.start] + stand_in.words + shown[stand_in.end :]
    return shown.lower() if shown.isupper() else shown


def _shown(text: str, figure: Figure) -> str:
    written = text[figure.start : figure.end]
    if figure.shape is Shape.BLANK:
        return "$___" if "$" in written else "___"
    if figure.shape is Shape.DATE or (figure.shape is Shape.GARBLED and re.search(r"[/-]|[A-Za-z]{3}.* \d", written)):
        return "June 30"
    if figure.shape is Shape.MONEY or (figure.shape is Shape.GARBLED and "$" in written):
        return "$500"
    if figure.shape is Shape.GARBLED or (figure.shape is Shape.NUMBER and re.search(r",\d{3}|\d{3}\.\d\d", written)):
        return "500"
    return ""
