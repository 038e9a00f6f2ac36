"""Superscripts and combining strokes, which change what the characters beside them say."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

STRIKING = "\u0334\u0335\u0336\u0337\u0338\u20d2\u20d3\u20e5\u20e6\u20eb"  # each strikes the character before it
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(RAISED, "0123456789")
_ANY = re.compile(f"[{STRIKING}{RAISED}]")
_SUPERSCRIPT = re.compile(f"(?<=[^\\s{RAISED}])[{RAISED}]+(?:,[{RAISED}]+)*")
_NOTE_HEAD = re.compile(f"\\s*(?:([{RAISED}]+)|(\\d\\d?)(?=[ \\t]?[A-Z]))\\s*")
_STRUCK = re.compile(f"(?:[^{STRIKING}\\n][{STRIKING}]+)+")
_FIGURE = re.compile(f"(?:[$€£][{STRIKING}]*)?\\d[{STRIKING}]*(?:(?:[,./-][{STRIKING}]*)?\\d[{STRIKING}]*)*")


class Superscript(NamedTuple):
    start: int
    end: int
    reads: str  # what stands in its place
    notes: list[str]  # the numbers of the notes that it cites


def has_typography(text: str) -> bool:
    return not text.isascii() and bool(_ANY.search(text))


def superscripts(text: str, notes: Container[str]) -> Iterator[Superscript]:
    """Those that touch the word before them, and so could be taken for part of it. `notes` are the page's."""
    for found in _SUPERSCRIPT.finditer(text):
        digits, before = found[0].translate(_LOWERED), text[max(found.start() - 20, 0) : found.start()]
        if len(digits) == 2 and digits not in notes and re.search(r"[$€£] ?\d[\d,]*\.?$", before):
            yield Superscript(*found.span(), digits if before.endswith(".") else f".{digits}", [])
        elif text.startswith(("/", "⁄"), found.end()) and text[found.end() + 1 : found.end() + 2].isdigit():
            yield Superscript(*found.span(), f" {digits}", [])  # a fraction
        elif not (digits == "2" and re.search(r"(?:\b|\d)(?:ft|m)$", before)):
            yield Superscript(*found.span(), "", digits.split(","))


def note_head(text: str, *, at_foot: bool) -> tuple[str, int] | None:
    """The number that opens a note, and where its words start. At the foot of a page it need not be raised."""
    found = _NOTE_HEAD.match(text)
    if not found or not (found[1] or at_foot):
        return None
    return (found[1] or found[2]).translate(_LOWERED), found.end()


def struck_offsets(text: str) -> set[int]:
    """One struck digit strikes its whole figure, so that the digits left over are never read as another."""
    spans = [found.span() for found in _FIGURE.finditer(text) if _STRUCK.search(found[0])]
    for found in _STRUCK.finditer(text):
        # Some tools put the stroke between the letters, and none after the last.
        last = re.match(r"[^\W\d](?!\w)", text[found.end() : found.end() + 2])
        spans.append((found.start(), found.end() + bool(last)))
    return {offset for span in spans for offset in range(*span)}
