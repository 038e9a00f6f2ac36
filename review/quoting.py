"""Words that a person has selected or typed, found on the pages and pinned there."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from reading.clauses.paragraphs import paragraphs_of
from reading.clauses.sentences import sentence_spans
from reading.intake.pages import MarkKind, Page, Pin
from reading.values import Kind, Value
from reading.values.figures import find_figures

Quote = tuple[Pin, ...]  # one pin for each page that it stands on
_AS_TYPED = str.maketrans("‘’“”‐–—−", "''\"\"----")


class _Letter(NamedTuple):
    character: str
    page: int
    offset: int


def quotes_of(words: str, pages: Sequence[Page]) -> list[Quote]:
    """Every place that has them, whatever their spacing and case. A word is never cut, so nor is a figure."""
    wanted, by_number = _folded(words), {page.number: page for page in pages}
    if not wanted:
        return []
    # A sentence runs on past a page's footer, and yet a footer can say something.
    for skips_furniture in (True, False):
        letters = [letter for page in pages for letter in _letters(page, skips_furniture)]
        found = re.finditer(re.escape(wanted), "".join(letter.character for letter in letters))
        if quotes := [_pinned(letters[match.start() : match.end()], by_number) for match in found]:
            return list(dict.fromkeys(quotes))
    return []


def nearest(quotes: Sequence[Quote], page: int, start: int) -> Quote:
    return min(quotes, key=lambda quote: (abs(quote[0].page - page), abs(quote[0].start - start)))


def words_of(quote: Quote) -> str:
    return " ".join(word for pin in quote for word in pin.quote.split())


def sums_in(quote: Quote) -> list[Value]:
    """Whatever might be read as money."""
    figures = find_figures(" ".join(pin.quote for pin in quote))
    return list(dict.fromkeys(filter(None, (figure.as_value(Kind.MONEY) for figure in figures))))


def sentences_with(words: str, pages: Sequence[Page]) -> Iterator[Quote]:
    """Those that hold each of these words, for choosing one without a pointer."""
    wanted = [_folded(word) for word in words.split()]
    for passage in paragraphs_of(pages):
        for start, end in sentence_spans(passage.text):
            sentence = _folded(passage.text[start:end])
            if sentence and all(word in sentence for word in wanted):
                yield tuple(passage.pin(*span) for span in passage.by_page(start, end))


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKD", text).casefold().translate(_AS_TYPED).split())


def _letters(page: Page, skips_furniture: bool) -> Iterator[_Letter]:
    furniture = [mark for mark in page.marks if skips_furniture and mark.kind is MarkKind.FURNITURE]
    skipped = {offset for mark in furniture for offset in range(mark.start, mark.end)}
    for offset, character in enumerate(page.text):
        if offset not in skipped:
            yield from (_Letter(each, page.number, offset) for each in _folded(character))


def _pinned(letters: Sequence[_Letter], pages: dict[int, Page]) -> Quote:
    pins = []
    for number, on_the_page in groupby(letters, lambda letter: letter.page):
        offsets, text = [letter.offset for letter in on_the_page], pages[number].text
        start, end = offsets[0], offsets[-1] + 1
        while start > 0 and not text[start - 1].isspace():
            start -= 1
        while end < len(text) and not text[end].isspace():
            end += 1
        pins.append(pages[number].pin(start, end))
    return tuple(pins)
