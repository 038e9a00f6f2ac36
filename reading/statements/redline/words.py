"""Pages as the words that a redline compares. Case, punctuation, wrapping and numbering are no difference."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from reading.clauses.sentences import sentence_spans
from reading.intake.pages import MarkKind, Origin, Page
from reading.visible_text import blanked

BLANK = "___"
TICK_BOX = "[]"

_UNSEEN = (MarkKind.HIDDEN, MarkKind.FURNITURE, MarkKind.SIGNATURE)
_NUMBERING = (
    r"^[ \t]*(?:(?i:section|paragraph|article|item|q) ?)?"
    r"(?:\d{1,2}(?:\.\d{1,2})*[.)]|\(\d{1,2}\)|\d{1,2}\.\d(?= [A-Z])|[A-Za-z][.)]|[IVXivx]{2,4}[.)])[ \t]+(?=\S)"
    r"|(?<!\S)\((?:[a-z]|[ivx]{2,4})\)\s+"
)
_WORD = re.compile(
    rf"(?:{_NUMBERING})?[(\"“$]*"
    r"(?:(?P<tick>\[[ Xx]\])"
    r"|(?P<blank>_{2,}|\.{5,}|\[(?!illegible)[^\[\]\d\n]{1,60}\]|\{\{?[^{}\n]{1,60}\}\}?|«[^»\n]{1,60}»)"
    r"|(?P<word>\d[^\W_]*(?:[,./-]\d[^\W_]*)*|[^\W_]+(?:['’][^\W_]+)*))",
    re.MULTILINE,
)
_LINE = re.compile(r"[^\n]+")
_WRAPPED_LINES = re.compile(r"(?:[^\n]{40,}[^\n.:_\]]\n(?![ \t]*(?:\n|\(?\w{1,2}[.)] )))*[^\n]+")
_DATE = re.compile(r"\b(?:[A-Z][a-z]{2,8}\.?\s\d{1,2},?|\d{1,2}\s[A-Z][a-z]{2,8},?)\s\d{4}\b")
_ASKS_FOR_ENTRY = re.compile(r"[.)]?(?:[:?][ $]*\t?|[ \t]*\$|\t) *(?:\t|\n|$)")


@dataclass(slots=True, eq=False)
class Token:
    """A word, figure, blank or tick box, with its numbering before it and its punctuation and space after it."""

    key: str  # equal for two that are the same word
    page: Page
    start: int
    end: int
    paragraph: int
    sentence: int
    opens_paragraph: bool = False
    struck: bool = False
    ticked: bool = False
    asks_for_entry: bool = False  # a label with nothing after it, which is a blank without the line
    date: int | None = None  # the same for the words of one date

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]

    @property
    def is_blank(self) -> bool:
        return self.key == BLANK

    @property
    def scanned(self) -> bool:
        return self.page.origin is Origin.OCR


def words_of(pages: Sequence[Page], *, keep_struck: bool) -> list[Token]:
    numbers = count()
    tokens = [token for page in pages for token in _page_words(page, numbers)]
    return tokens if keep_struck else [token for token in tokens if not token.struck]


def _page_words(page: Page, numbers: Iterator[int]) -> list[Token]:
    text = blanked(page, _UNSEEN)
    live = blanked(page, (MarkKind.STRUCK,))
    tokens: list[Token] = []
    for paragraph in (_WRAPPED_LINES if page.origin is Origin.PLAIN else _LINE).finditer(text):
        number, first = next(numbers), len(tokens)
        for start, end in sentence_spans(paragraph[0]):
            sentence = next(numbers)
            for found in _WORD.finditer(text, paragraph.start() + start, paragraph.start() + end):
                token = Token(_key(found), page, found.start(), found.end(), number, sentence, len(tokens) == first)
                token.struck = live[found.end() - 1] == " "
                token.ticked = (found["tick"] or "").upper() == "[X]"
                token.asks_for_entry = _ASKS_FOR_ENTRY.match(text, found.end()) is not None
                tokens.append(token)
    _number_dates(tokens, text, numbers)
    _close_gaps(tokens, page, text)
    return tokens


def _number_dates(tokens: list[Token], text: str, numbers: Iterator[int]) -> None:
    ends = [token.end for token in tokens]
    for found in _DATE.finditer(text):
        number = next(numbers)
        for token in tokens[bisect_right(ends, found.start()) : bisect_right(ends, found.end())]:
            token.date = number


def _close_gaps(tokens: list[Token], page: Page, seen: str) -> None:
    """Each word takes what follows it, as far as the next word or anything unseen."""
    if tokens:
        opening = tokens[0].start
        while opening and seen[opening - 1] == page.text[opening - 1]:
            opening -= 1
        tokens[0].start = opening
    for token, limit in zip(tokens, [*(each.start for each in tokens[1:]), len(seen)], strict=False):
        while token.end < limit and seen[token.end] == page.text[token.end]:
            token.end += 1


def _key(found: re.Match[str]) -> str:
    if not found["word"]:
        return TICK_BOX if found["tick"] else BLANK
    word = unicodedata.normalize("NFKC", found["word"]).casefold()
    return re.sub(r"['’]|,(?=\d{3})|\.00$", "", word)
