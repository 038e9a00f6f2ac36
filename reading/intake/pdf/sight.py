"""A PDF page drawn with its text and without, which tells what ink each letter really leaves."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, groupby
from operator import attrgetter
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from reading.intake.layout.sheet import Box, Point
from reading.intake.pdf.letters import Letter
from reading.intake.pdf.opening import Frame

Pixels = NDArray[np.uint8]
Boxes = NDArray[np.float64]  # a row of left, top, right and bottom for each
Indexes = NDArray[np.intp]
FAINT = 16  # grey levels of 255: less than this cannot be seen
PLAIN = 80  # as much as a pen makes, and a watermark does not
_PIXELS_TO_THE_TYPE_SIZE = 18
_MAX_PIXELS = 16_000_000
_MAX_LAYERS = 6
_STYLE, _INK = attrgetter("style"), attrgetter("ink")
_TOUCH = 1.5  # pixels by which neighbours may overlap


@dataclass(frozen=True)
class Sight:
    scale: float  # pixels to the point
    ground: Pixels  # the page in grey, with all that is on it but its text
    written: Pixels  # that picture with one layer of the text: layer, row, column
    layers: Indexes  # each letter's layer; the letters of one layer never overlap
    boxes: Boxes  # where each letter's ink belongs

    @property
    def size(self) -> Point:
        return self.ground.shape[1] / self.scale, self.ground.shape[0] / self.scale

    def window(self, pixels: Pixels, box: Iterable[float]) -> Pixels:
        left, top, right, bottom = (edge * self.scale for edge in box)
        return pixels[..., max(int(top), 0) : max(math.ceil(bottom), 0), max(int(left), 0) : max(math.ceil(right), 0)]

    def letters_in(self, box: Box) -> NDArray[np.bool_]:
        xs, ys = ((self.boxes[:, :2] + self.boxes[:, 2:]) / 2).T
        return np.asarray((box.left < xs) & (xs < box.right) & (box.top < ys) & (ys < box.bottom))

    def ink_in(self, box: Iterable[float]) -> Pixels:
        """By how much any text changes the picture there."""
        ink: Pixels = _difference(self.window(self.written, box), self.window(self.ground, box)).max(axis=0)
        return ink

    def ink_of(self, letter: int, margin: int = 0) -> Pixels:
        box = Box(*self.boxes[letter].tolist()).grown(margin / self.scale)
        return _difference(self.window(self.written[self.layers[letter]], box), self.window(self.ground, box))

    def ink_at(self, letters: Indexes, xs: Indexes, ys: Indexes) -> Pixels:
        """The ink of these letters' layers at these pixels. The last axis of each is the letter."""
        height, width = self.ground.shape
        places = ys.clip(0, height - 1) * width + xs.clip(0, width - 1)
        return _difference(self.written.take(places + self.layers[letters] * height * width), self.ground.take(places))

    def is_inked(self, letters: Indexes, steps: list[float]) -> NDArray[np.bool_]:
        """At each point of a grid over each letter's box, given in shares of its sides: row, column, letter."""
        left, top, right, bottom = self.boxes[letters].T * self.scale
        xs, ys = ((a + np.array(steps)[:, None] * (b - a)).astype(np.intp) for a, b in ((left, right), (top, bottom)))
        return self.ink_at(letters, xs, ys[:, None]) >= FAINT

    def cut_out(self, letters: Indexes, side: int) -> Pixels:
        """Each letter's ink alone in a square, shrunk if it would not fit: letter, row, column."""
        left, top, right, bottom = self.boxes[letters].T * self.scale
        steps = np.arange(side)[:, None] * np.maximum((np.maximum(right - left, bottom - top) + 2) / side, 1)
        xs, ys = (np.floor(edge + steps).astype(np.intp) for edge in (left, top))
        ink: Pixels = self.ink_at(letters, xs, ys[:, None]) * ((xs < right) & (ys < bottom)[:, None])
        return ink.transpose(2, 0, 1)

    def has_figure(self, box: Box, contrast: int) -> bool:
        """Whether anything but text, flat colour and level rules is drawn there."""
        ground = self.window(self.ground, box)[2:-2, 2:-2]
        return bool(ground.size) and int(np.ptp(ground, axis=1).max()) > contrast

    def has_line(self, points: list[Point]) -> bool:
        """Whether a line through these points can be seen, or most of it."""
        seen = 0
        for x, y in points:
            column, row = max(int(x * self.scale) - 2, 0), max(int(y * self.scale) - 2, 0)
            spot = self.ground[row : row + 5, column : column + 5].tobytes() or b"\xff"
            seen += min(spot) < 200 or max(spot) - min(spot) >= FAINT
        return seen > len(points) / 2


def look_at(page: pdfium.PdfPage, frame: Frame, letters: list[Letter], texts: dict[int, Any]) -> Sight:
    """`texts` are all the page's text objects, by address."""
    size = sorted(letter.style.size for letter in letters[::8])[len(letters) // 16]
    scale = min(_PIXELS_TO_THE_TYPE_SIZE / max(size, 5), math.sqrt(_MAX_PIXELS / math.prod(frame.size)))
    scale = min(scale, math.sqrt(_MAX_PIXELS) * 2 / max(frame.size))
    boxes = _turned(np.fromiter(chain.from_iterable(map(_INK, letters)), float, 4 * len(letters)).reshape(-1, 4), frame)
    owners, counts = zip(*((style.owner, len(list(run))) for style, run in groupby(map(_STYLE, letters))), strict=True)
    layer_of = dict(zip(owners, _layers(boxes * scale, np.cumsum([0, *counts[:-1]])), strict=True))
    layers = np.repeat([layer_of[owner] for owner in owners], counts)
    width, height = (max(round(side * scale), 1) for side in frame.size)
    pictures = np.full((max(layer_of.values()) + 2, height, width), 255, np.uint8)
    for layer, picture in enumerate(pictures, -1):
        for owner, text in texts.items():
            raw.FPDFPageObj_SetIsActive(text, layer_of.get(owner, 0) == layer)
        draw(page, frame, picture)
    for text in texts.values() if len(pictures) > 2 else ():
        raw.FPDFPageObj_SetIsActive(text, True)
    return Sight(scale, pictures[0], pictures[1:], layers.astype(np.intp), boxes)


def draw(page: pdfium.PdfPage, frame: Frame, paper: Pixels) -> None:
    height, width = paper.shape
    bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_Gray, paper.ctypes.data, width)
    view = (bitmap, page, 0, 0, width, height, (frame.turns - page.get_rotation() // 90) % 4, raw.FPDF_ANNOT)
    raw.FPDF_RenderPageBitmap(*view)
    if page.formenv:
        raw.FPDF_RemoveFormFieldHighlight(page.formenv)
        raw.FPDF_FFLDraw(page.formenv, *view)
    raw.FPDFBitmap_Destroy(bitmap)


def _difference(one: Pixels, other: Pixels) -> Pixels:
    greater: Pixels = np.maximum(one, other)
    greater -= np.minimum(one, other)
    return greater


def _turned(rects: Boxes, frame: Frame) -> Boxes:
    corner: Any = rects.T
    (x0, y0), (x1, y1) = frame.point(corner[0], corner[1]), frame.point(corner[2], corner[3])
    return np.column_stack([np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)])


def _layers(boxes: Boxes, starts: Indexes) -> list[int]:
    """A layer for each text object, such that a figure and the one typed over it are drawn apart."""
    objects = _around(boxes, starts)
    left, top, right, bottom = objects.T
    runs_on = (left[1:] > right[:-1] - _TOUCH) & (top[1:] < bottom[:-1]) & (bottom[1:] > top[:-1])
    firsts = np.flatnonzero(np.append(True, ~runs_on))
    left, top, right, bottom = (_around(objects, firsts) + np.array([1, 1, -1, -1]) * _TOUCH / 2).T
    layers = np.full(len(firsts), -1)
    for line in np.argsort(left - right).tolist():
        meets = (left < right[line]) & (right > left[line]) & (top < bottom[line]) & (bottom > top[line])
        taken = set(layers[meets].tolist())
        layers[line] = next((layer for layer in range(_MAX_LAYERS) if layer not in taken), _MAX_LAYERS - 1)
    return list(np.repeat(layers, np.diff(firsts, append=len(starts))).tolist())


def _around(boxes: Boxes, starts: Indexes) -> Boxes:
    return np.hstack([np.minimum.reduceat(boxes[:, :2], starts), np.maximum.reduceat(boxes[:, 2:], starts)])
