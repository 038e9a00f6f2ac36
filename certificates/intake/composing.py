"""Paragraphs of marked pieces, from any format, to the stored text of a page."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from certificates.intake.pages import Mark, MarkKind, Origin, Page, Word

BLANK = "________"
TICKED = "[X]"
UNTICKED = "[ ]"

Marks = frozenset[MarkKind]
NO_MARKS: Marks = frozenset()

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
    for paragraph in paragraphs:
        if any(piece.text.strip() for piece in paragraph):
            pieces += [Piece("\n")] if pieces else []
            pieces += _mark_written_in(paragraph)
    words, spans, offset = [], [], 0
    for piece in pieces:
        end = offset + len(piece.text)
        if piece.place:
            words.append(Word(offset, end, *(round(min(max(edge, 0.0), 1.0), 4) for edge in piece.place)))
        if piece.text.strip(" "):
            spans.append((end - len(piece.text.lstrip(" ")), offset + len(piece.text.rstrip(" ")), piece.marks))
        offset = end
    return Page(number, "".join(piece.text for piece in pieces), origin, _marks(spans), tuple(words), rotation)


def _marks(spans: list[tuple[int, int, Marks]]) -> tuple[Mark, ...]:
    """One mark for each stretch of a kind, running on over the spaces between its words."""
    marks = []
    for kind in MarkKind:
        for marked, group in groupby(spans, key=lambda span: kind in span[2]):
            if marked:
                stretch = list(group)
                marks.append(Mark(kind, stretch[0][0], stretch[-1][1]))
    return tuple(sorted(marks, key=lambda mark: mark.start))


def _mark_written_in(paragraph: Sequence[Piece]) -> list[Piece]:
    pieces = list(paragraph)
    inked = [index for index, piece in enumerate(pieces) if piece.text.strip(" ")]
    for other_hand, group in groupby(inked, key=lambda index: pieces[index].other_hand):
        stretch = list(group)
        if other_hand and not _is_form_voice(pieces, stretch[0], stretch[-1] + 1):
            for index in stretch:
                pieces[index] = replace(pieces[index], marks=pieces[index].marks | {MarkKind.ADDED})
    return pieces


def _is_form_voice(pieces: list[Piece], start: int, end: int) -> bool:
    before, words, after = ("".join(p.text for p in part) for part in (pieces[:start], pieces[start:end], pieces[end:]))
    is_caption = after.strip() and _NUMBERING.fullmatch(before) and _CAPTION.fullmatch(words.strip())
    return bool(is_caption or _FORM_VOICE.match(words.strip()))
