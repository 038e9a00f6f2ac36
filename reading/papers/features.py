"""A page as the model sees it: hashes of its words and pairs of words, by where on the page they stand."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MOST_LETTERS = 24_000  # a text or Word file may be one page however long it is
OPENING_WORDS, CLOSING_WORDS = 60, 25
STEM_LETTERS = 6
LINES_FOR_A_TITLE, LONGEST_TITLE = 10, 14

_WORD = re.compile(r"[^\W\d_]+|\$|\d+(?:[,./-]\d+)*|_{3,}|[:?\t\[]")
_NOT_A_WORD = re.compile(r"\d+(?:[,./-]\d+)*|(_)_{2,}")
_MONTH = re.compile(r"\b(?:january|february|march|april|june|july|august|september|october|november|december)\b")
_SUBJECT = re.compile(r"(?:re|subject):", re.IGNORECASE)
_ENDS_A_SENTENCE = re.compile(r"[a-z]{2}[.;,]$")
_SELLER = r"(?:seller|landlord|owner|vendor|lessor)"
# A few words decide these, and in a long text they would weigh too little. The model learns what each is worth.
_CUES = {
    name: re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for name, pattern in {
        "seller's title": rf"^\W*{_SELLER}\S{{0,2}} (?:\w+ )?(?:estoppel|certificat|statement)",
        "seller speaks": rf"\b{_SELLER}\W{{0,3}}(?:hereby |\w+ly )?(?:certifies|gives this|makes this|delivers this)",
        "for the tenant": r"\bin (?:lieu|place) of (?:\w+ ){0,4}(?:tenant|lessee)|\bto seller\S{0,2} knowledge",
        "seller signs": rf"^(?:{_SELLER}[:,].*|.{{0,60}}\b{_SELLER}\b.{{0,12}})\nby\b(?![\s\S]*^(?:tenant|lessee)\b)",
        "tenant signs": r"^(?:tenant|lessee):(?! ?_).*\nby:? ?(?!_| _)",
        "asks for one": r"^(?:re|subject):.*\b(?:request|reminder)|\bfor (?:your )?signature\b",
        "estoppel's title": r"\A(?:.*\n){0,4}(?:\S+ ){0,3}estoppel(?: certificate)?\W*$",
    }.items()
}


class Features(NamedTuple):
    hashes: NDArray[np.uint32]
    values: NDArray[np.float32]


def kind_features(text: str) -> Features:
    lines, words = _lines(text), _words(text[:MOST_LETTERS])
    return joined(
        zone("body", _grams(words), 2.5),
        zone("opening", _grams(words[:OPENING_WORDS])),
        zone("title", [gram for line in _titles(lines) for gram in _grams(["^", *_words(line), "$"])]),
        zone("heading", [gram for line in _headings(lines) for gram in _grams(_words(line))], 1.2),
        zone("closing", _grams(_words(text[-400:])[-CLOSING_WORDS:]), 0.5),
        *(zone("cue", [name], 0.8) for name, cue in _CUES.items() if cue.search(text[:MOST_LETTERS])),
        zone("size", [str(len(words).bit_length())], 0.3),
    )


def opening_features(text: str, before: str) -> Features:
    """`before` is the page before it, or empty where that is not known."""
    lines, last = _lines(text), before.rstrip().rsplit("\n", 1)[-1]
    shapes = [f"{at} {_shape(line)}" for at, line in enumerate(lines[:3])]
    return joined(
        zone("first", _grams(["^", *_words(lines[0])[:8]]) if lines else []),
        zone("opening", _grams(_words(text[:1000])[:OPENING_WORDS])),
        zone("title", [gram for line in _titles(lines[:4]) for gram in _grams(["^", *_words(line), "$"])]),
        zone("shape", [*shapes, f"last {_shape(last)}"], 0.7),
        zone("before", _grams(_words(before[-400:])[-CLOSING_WORDS:])),
    )


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text[:4000].splitlines() if line.strip()]


def _titles(lines: Sequence[str]) -> list[str]:
    short = (line for line in lines[:LINES_FOR_A_TITLE] if len(line.split()) <= LONGEST_TITLE)
    return [line for line in short if not _ENDS_A_SENTENCE.search(line)]


def _headings(lines: Sequence[str]) -> list[str]:
    """The titles that may say what the paper is: those in capitals, a subject line, and else the first."""
    marked = [line for line in _titles(lines) if line.isupper()][:2]
    return [*marked, *filter(_SUBJECT.match, lines[:LINES_FOR_A_TITLE])] or _titles(lines[:1])


def _shape(line: str) -> str:
    case = "capitals" if line.isupper() else "lower" if line[:1].islower() else "mixed"
    return f"{case} {min(len(line.split()).bit_length(), 5)} {line.endswith('.')}"


def _words(text: str) -> list[str]:
    """Figures and months are all alike, and so are the forms of a long word."""
    plain = _NOT_A_WORD.sub(lambda match: "___" if match[1] else "0", _MONTH.sub("june", text.lower()))
    return [word[:STEM_LETTERS] for word in _WORD.findall(plain)]


def grams_of(text: str) -> list[str]:
    return _grams(_words(text))


def _grams(words: Sequence[str]) -> list[str]:
    return [*words, *map(" ".join, pairwise(words))]


def zone(name: str, grams: Iterable[str], length: float = 1.0) -> Features:
    """Words that the model never met count in the length too, so that it is less sure of strange wording."""
    seed = zlib.crc32(name.encode())
    counts = Counter(grams)
    hashes = np.array([zlib.crc32(gram.encode(errors="replace"), seed) for gram in counts], np.uint32)
    values = np.sqrt(np.array(list(counts.values()), np.float32) / max(counts.total(), 1))
    return Features(hashes, (length * values).astype(np.float32))


def joined(*zones: Features) -> Features:
    return Features(np.concatenate([zone.hashes for zone in zones]), np.concatenate([zone.values for zone in zones]))
