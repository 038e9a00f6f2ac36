"""What is on a page before it has a reading order. Lengths are in any one unit, from the top left."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from reading.intake.composing import BLANK, NO_MARKS, Marks

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def shared_width(self, other: "Box") -> float:
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def meets(self, other: "Box") -> bool:
        return self.shared_width(other) >= 0 and self.shared_height(other) >= 0

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def type_box(left: float, right: float, baseline: float, size: float) -> Box:
    return Box(left, baseline - 0.8 * size, right, baseline + 0.2 * size)


@dataclass(slots=True)
class Token:
    """A word, or the part of one that is marked alike."""

    text: str
    box: Box
    marks: Marks = NO_MARKS
    glued: bool = False  # no space before it
    bold: bool = False
    other_hand: bool = False


@dataclass(slots=True, eq=False)
class Run:
    """Words that were set down together. Whatever overlaps a run goes before or after it, never inside."""

    tokens: list[Token]
    left: float
    right: float
    baseline: float
    size: float
    entry: bool = False  # a blank, or what fills one

    @property
    def box(self) -> Box:
        return type_box(self.left, self.right, self.baseline, self.size)

    @property
    def text(self) -> str:
        return "".join([token.text if token.glued else f" {token.text}" for token in self.tokens]).strip()

    @property
    def is_blank(self) -> bool:
        return self.tokens[0].text == BLANK

    @property
    def other_hand(self) -> bool:
        return all(token.other_hand for token in self.tokens)


def blank_run(left: float, right: float, baseline: float, size: float) -> Run:
    return Run([Token(BLANK, type_box(left, right, baseline, size))], left, right, baseline, size, entry=True)


@dataclass(slots=True, eq=False)
class Overlay:
    """Something put on top of the page: a field's value, a typed-on box, a comment, a pen mark."""

    tokens: list[Token]
    box: Box
    aside: bool = False  # a comment, which belongs to a paragraph and not to a place in it

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)


@dataclass(slots=True)
class Sheet:
    width: float
    height: float
    runs: list[Run] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)  # drawn lines, level or upright
    overlays: list[Overlay] = field(default_factory=list)
    apart: list[Run] = field(default_factory=list)  # stamps and hidden text, which never join a sentence

    def type_size(self) -> float:
        sizes = sorted(run.size for run in self.runs for _ in run.tokens)
        return sizes[len(sizes) // 2] if sizes else self.height / 72
