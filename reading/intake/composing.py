"""Paragraphs of marked pieces, from any format, to the stored text of a page."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from operator import attrgetter

from reading.intake.pages import Mark, MarkKind, Origin, Page, Word
from reading.intake.typography import STRIKING, has_typography, note_head, struck_offsets, superscripts

BLANK = "________"
TICKED = "[X]"
UNTICKED = "[ ]"

Marks = frozenset[MarkKind]
NO_MARKS: Marks = frozenset()
_CHANGES = frozenset({MarkKind.STRUCK, MarkKind.ADDED})
_APART = frozenset({MarkKind.FURNITURE, MarkKind.HIDDEN})

# What a form itself sets in italics or colour: instructions, captions, defined terms, addresses and Latin.
_FORM_VOICE = re.compile(
    r"\W*$|\([^()]*\)\W*$|\[.*\]\W*$|[\"“][^\"”]*[\"”]\W*$|\S+@\S+$|(?:https?://|www\.)\S+$"
    r"|(?:please )?(?:check|tick|circle|initial|complete|insert|attach|print|strike|describe|list)\b|instructions?\b"
    r"|if (?:yes|no|none|any|so|applicable)\b|(?:signatures?|remainder of)\b.*\b(?:page|follows?)\b"
    r"|(?:provided|however|provided, however|i\.e|e\.g|et seq|inter alia|pro rata|bona fide|force majeure)\W*$",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"\s*(?:(?:Section )?\(?\w{1,3}[.)])?\s*")
_CAPTION = re.compile(r"(?:[A-Z][\w'’]*[,;]? ){0,3}(?:(?:of|and|to|in) )?[A-Z][\w'’]*[.:]")


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    marks: Marks = NO_MARKS
    place: tuple[float, float, float, float] | None = None  # left, top, right, bottom, in fractions of the page
    other_hand: bool = False  # in an ink or a slant that is not the form's


def compose_page(number: int, paragraphs: Iterable[Sequence[Piece]], origin: Origin, rotation: float = 0.0) -> Page:
    pieces: list[Piece] = []
    for paragraph in _with_notes(list(paragraphs)):
        if any(piece.text.strip() for piece in paragraph):
            pieces += [Piece("\n")] if pieces else []
            pieces += _whole_words(_mark_written_in(paragraph), exact=origin is Origin.WORD)
    return _page(number, pieces, origin, rotation)


def typed_page(number: int, text: str) -> Page:
    """Plain text, which keeps its own lines."""
    lines = (_as_printed([Piece(line)], ())[0] for line in text.splitlines(keepends=True))
    return _page(number, [piece for line in lines for piece in line], Origin.PLAIN, 0.0)


def _page(number: int, pieces: Sequence[Piece], origin: Origin, rotation: float) -> Page:
    words, spans, offset = [], [], 0
    edge = cache(_edge)  # a line's words share their top and bottom
    for piece in pieces:
        text, end = piece.text, offset + len(piece.text)
        if piece.place:
            left, top, right, bottom = piece.place
            words.append(Word(offset, end, _edge(left), edge(top), _edge(right), edge(bottom)))
        if text != " " and text.strip(" "):
            spans.append((end - len(text.lstrip(" ")), offset + len(text.rstrip(" ")), piece.marks))
        offset = end
    return Page(number, _text(pieces), origin, _marks(spans), tuple(words), rotation)


def _edge(share: float) -> float:
    return 0.0 if share < 0 else 1.0 if share > 1 else round(share, 4)


def _marks(spans: list[tuple[int, int, Marks]]) -> tuple[Mark, ...]:
    """One mark for each stretch of a kind, running on over the spaces between its words."""
    marks, present = [], NO_MARKS.union(*{span[2] for span in spans})
    for kind in (kind for kind in MarkKind if kind in present):
        for marked, group in groupby(spans, key=lambda span: kind in span[2]):
            if marked:
                stretch = list(group)
                marks.append(Mark(kind, stretch[0][0], stretch[-1][1]))
    return tuple(sorted(marks, key=lambda mark: mark.start))


def _with_notes(paragraphs: list[Sequence[Piece]]) -> list[Sequence[Piece]]:
    """A note moves to the end of the paragraph that cites it, where a word processor's footnotes are read too."""
    texts = [_text(paragraph) for paragraph in paragraphs]
    if not any(map(has_typography, texts)):
        return paragraphs
    notes: dict[str, tuple[int, int]] = {}
    at_foot = True
    for index in reversed(range(len(texts))):
        if head := note_head(texts[index], at_foot=at_foot):
            notes[head[0]] = index, head[1]
        elif not any(piece.marks & _APART for piece in paragraphs[index]):
            at_foot = at_foot and not texts[index].strip()
    for index, paragraph in enumerate(paragraphs):
        pieces, cited = _as_printed(paragraph, notes)
        for place, start in (notes.pop(number) for number in cited if notes.get(number, (0,))[0] > index):
            pieces += [Piece(" "), *_as_printed(_joined(_letters(paragraphs[place])[start:]), notes)[0]]
            paragraphs[place] = []
        paragraphs[index] = pieces
    return paragraphs


def _as_printed(paragraph: Sequence[Piece], notes: Container[str]) -> tuple[list[Piece], list[str]]:
    """The paragraph with its superscripts and combining strokes read, and the numbers of the notes that it cites."""
    text = _text(paragraph)
    if not has_typography(text):
        return list(paragraph), []
    letters, cited = _letters(paragraph), []
    for offset in struck_offsets(text):
        letter = letters[offset]
        letters[offset] = replace(letter, text=letter.text.strip(STRIKING), marks=letter.marks | {MarkKind.STRUCK})
    for start, end, reads, numbers in superscripts(text, notes):
        letters[start:end] = [replace(letters[start], text=reads), *[Piece("")] * (end - start - 1)]
        cited += numbers
    return _joined(letters), cited


def _text(pieces: Iterable[Piece]) -> str:
    return "".join([piece.text for piece in pieces])


def _letters(pieces: Iterable[Piece]) -> list[Piece]:
    return [replace(piece, text=letter) for piece in pieces for letter in piece.text]


def _joined(pieces: Iterable[Piece]) -> list[Piece]:
    groups = groupby((piece for piece in pieces if piece.text), key=lambda piece: replace(piece, text=""))
    return [replace(look, text=_text(group)) for look, group in groups]


def _mark_written_in(paragraph: Sequence[Piece]) -> list[Piece]:
    pieces = list(paragraph)
    if not any(map(attrgetter("other_hand"), pieces)):
        return pieces
    inked = [index for index, piece in enumerate(pieces) if piece.text.strip(" ")]
    for other_hand, group in groupby(
        inked, key=lambda index: pieces[index].other_hand and MarkKind.STRUCK not in pieces[index].marks
    ):
        stretch = list(group)
        if other_hand and not _is_form_voice(pieces, stretch[0], stretch[-1] + 1):
            for index in stretch:
                pieces[index] = replace(pieces[index], marks=pieces[index].marks | {MarkKind.ADDED})
    return pieces


def _whole_words(pieces: list[Piece], *, exact: bool) -> list[Piece]:
    """A change inside a word, such as one digit of a figure, becomes the whole old word and the whole new one."""
    if all(map(_CHANGES.isdisjoint, map(attrgetter("marks"), pieces))):
        return pieces
    parts = [replace(p, text=text) for p in pieces for text in re.findall(r"\s+|\w+|\S", p.text)]
    words = [list(word) for _, word in groupby(parts, key=lambda part: part.text.isspace())]
    return _joined(part for word in words for part in _old_and_new(word, exact=exact))


def _old_and_new(word: list[Piece], *, exact: bool) -> list[Piece]:
    letters = [index for index, part in enumerate(word) if part.text[0].isalnum() or part.text == "$"]
    changes = {word[index].marks & _CHANGES for index in letters if word[index].text != "$"}
    is_replaced = {frozenset({MarkKind.STRUCK}), frozenset({MarkKind.ADDED})} <= changes
    is_figure = exact and len(changes) > 1 and all(word[index].text.strip("$0123456789") == "" for index in letters)
    if not (is_replaced or is_figure):
        return word
    core = word[letters[0] : letters[-1] + 1]
    old = [replace(part, marks=part.marks | {MarkKind.STRUCK}) for part in core if MarkKind.ADDED not in part.marks]
    new = [replace(part, marks=part.marks | {MarkKind.ADDED}) for part in core if MarkKind.STRUCK not in part.marks]
    return [*word[: letters[0]], *old, *([Piece(" ")] if old and new else []), *new, *word[letters[-1] + 1 :]]


def _is_form_voice(pieces: list[Piece], start: int, end: int) -> bool:
    before, words, after = map(_text, (pieces[:start], pieces[start:end], pieces[end:]))
    is_caption = after.strip() and _NUMBERING.fullmatch(before) and _CAPTION.fullmatch(words.strip())
    return bool(is_caption or _FORM_VOICE.match(words.strip()))
