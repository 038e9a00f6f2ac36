"""One paragraph as the model is shown it. Training and reading share this, so that they cannot drift apart."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from reading.clauses.sentences import sentence_spans
from reading.clauses.ticks import tick_stand_ins
from reading.encoder.tokens import StandIn, Tokens, tokenize
from reading.values.counts import with_counting_words
from reading.values.figure import Figure, Shape
from reading.values.figures import find_figures

_CELL_BREAK = re.compile(r"\t|(?: ?[.…·]){4,} ?")  # a dot leader parts a label from its entry, as a column does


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

    def tokens_without(self, spans: Iterable[tuple[int, int]], *, with_context: bool) -> Tokens:
        left_out = [StandIn(start, end, "") for start, end in spans if start < end]
        return tokenize(_shown_context(self.context) * with_context, self.text, [*left_out, *self.stand_ins])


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
