"""A page as every later stage sees it: immutable text, with where it stands and how it was marked.

In the text of a PDF, a scan or a Word file, each paragraph or table row is one line, in reading order, with its
wrapped lines joined by a space. Cells are separated by a tab, tick boxes read `[X]` and `[ ]`, and an empty blank
reads `________`. Struck words stay in place, marked. Plain text keeps its own line breaks.
"""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Protocol


class Origin(StrEnum):
    PLAIN = "plain"
    PDF = "pdf"
    WORD = "word"
    OCR = "ocr"


class MarkKind(StrEnum):
    STRUCK = "struck"  # struck through, or a tracked deletion
    ADDED = "added"  # put on top of the form: an annotation, a comment, a tracked insertion, another ink
    FIELD = "field"  # the value of a form field
    HIDDEN = "hidden"  # in the file but not visible on the page
    FURNITURE = "furniture"  # a page number, running header or stamp; always a line of its own
    UNREADABLE = "unreadable"  # ink that OCR could not read (the text is ILLEGIBLE), or read without confidence
    BLACKED_OUT = "blacked-out"  # a solid patch in the text's place (the text is ILLEGIBLE)
    SIGNATURE = "signature"  # a digital signature or an e-signature stamp


ILLEGIBLE = "[illegible]"


@dataclass(frozen=True, slots=True)
class Mark:
    kind: MarkKind
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Word:
    """Where `text[start:end]` stands on the upright page image, in fractions of its size from the top left."""

    start: int
    end: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, slots=True)
class Pin:
    """A verbatim quote, and the place in a page's stored text where it can be found again."""

    page: int
    start: int
    end: int
    sha256: str
    quote: str

    def overlaps(self, other: "Pin") -> bool:
        return self.page == other.page and self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Page:
    number: int  # from 1, within the document
    text: str
    origin: Origin
    marks: tuple[Mark, ...] = ()
    words: tuple[Word, ...] = ()  # empty where there is no page image
    rotation: float = 0.0  # degrees counter-clockwise that stood a scan upright

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    def pin(self, start: int, end: int) -> Pin:
        return Pin(self.number, start, end, self.sha256, self.text[start:end])

    def holds(self, pin: Pin) -> bool:
        return 0 <= pin.start < pin.end and pin == self.pin(pin.start, pin.end)


class PageStore(Protocol):
    """Where OCR saves one document's pages as it goes, so that an interrupted reading repeats none of them."""

    def get(self, number: int) -> Page | None: ...

    def put(self, page: Page) -> None: ...
