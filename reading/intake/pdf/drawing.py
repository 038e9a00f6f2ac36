"""What a PDF page draws besides text: lines, filled areas and pictures."""

import ctypes
import operator
import sys
from dataclasses import dataclass, field
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reading.intake.layout.pen import Stroke
from reading.intake.layout.sheet import Box, Point
from reading.intake.lettering import Colour, is_white
from reading.intake.pdf.opening import Frame
from reading.intake.refusal import check_pixels

_MAX_SEGMENTS = 30_000  # beyond this a page is a floor plan, or text drawn as outlines
_MAX_DEPTH = 12


@dataclass
class Drawing:
    strokes: list[Stroke] = field(default_factory=list)
    fills: list[Stroke] = field(default_factory=list)  # the outlines of dark shapes
    pictures: list[Box] = field(default_factory=list)
    texts: dict[int, Any] = field(default_factory=dict)  # the text objects, by address
    segments: int = 0
    curves: int = 0  # text that was turned into outlines is made of these


def address(handle: Any) -> int:
    return int.from_bytes(handle, sys.byteorder)


def read_paint(getter: Any, *subject: Any) -> tuple[Colour, int]:
    red, green, blue, alpha = (ctypes.c_uint(value) for value in (0, 0, 0, 255))
    getter(*subject, red, green, blue, alpha)
    return (red.value, green.value, blue.value), alpha.value


def read_drawing(page: pdfium.PdfPage, frame: Frame) -> Drawing:
    drawing = Drawing()
    for index in range(raw.FPDFPage_CountObjects(page)):
        _visit(raw.FPDFPage_GetObject(page, index), pdfium.PdfMatrix(), frame, drawing, 0)
    return drawing


def _visit(handle: Any, outer: pdfium.PdfMatrix, frame: Frame, drawing: Drawing, depth: int) -> None:
    kind = raw.FPDFPageObj_GetType(handle)
    if kind == raw.FPDF_PAGEOBJ_TEXT:
        drawing.texts[address(handle)] = handle
        return
    own = raw.FS_MATRIX(1, 0, 0, 1, 0, 0)
    raw.FPDFPageObj_GetMatrix(handle, own)
    matrix = pdfium.PdfMatrix.from_raw(own).multiply(outer)
    if kind == raw.FPDF_PAGEOBJ_FORM and depth < _MAX_DEPTH:
        for index in range(raw.FPDFFormObj_CountObjects(handle)):
            _visit(raw.FPDFFormObj_GetObject(handle, index), matrix, frame, drawing, depth + 1)
    elif kind == raw.FPDF_PAGEOBJ_IMAGE:
        width, height = ctypes.c_uint(), ctypes.c_uint()
        raw.FPDFImageObj_GetImagePixelSize(handle, width, height)
        check_pixels(width.value, height.value)
        drawing.pictures.append(frame.box(*matrix.on_rect(0, 0, 1, 1)))
    elif kind == raw.FPDF_PAGEOBJ_PATH:
        drawing.segments += raw.FPDFPath_CountSegments(handle)
        if drawing.segments <= _MAX_SEGMENTS:
            _add_path(handle, _subpaths(handle, matrix, frame), drawing)


def _subpaths(handle: Any, matrix: pdfium.PdfMatrix, frame: Frame) -> list[Stroke]:
    strokes: list[Stroke] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    bends = 0
    for index in range(raw.FPDFPath_CountSegments(handle)):
        segment = raw.FPDFPath_GetPathSegment(handle, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not strokes:
            strokes.append(Stroke([]))
        elif kind == raw.FPDF_SEGMENT_BEZIERTO:
            strokes[-1] = Stroke(strokes[-1].points, curved=True)
        strokes[-1].points.append(frame.point(*matrix.on_point(x.value, y.value)))
        bends = bends + 1 if kind == raw.FPDF_SEGMENT_BEZIERTO else 0
        if bends and bends % 3 == 0 and len(points := strokes[-1].points) > 3:
            points[-3:-1] = [_on_curve(points[-4:], share) for share in (0.25, 0.5, 0.75)]
    return [stroke for stroke in strokes if len(stroke.points) > 1]


def _on_curve(controls: list[Point], share: float) -> Point:
    weights = [(1 - share) ** 3, 3 * (1 - share) ** 2 * share, 3 * (1 - share) * share**2, share**3]
    x, y = (sum(map(operator.mul, weights, axis)) for axis in zip(*controls, strict=True))
    return x, y


def _add_path(handle: Any, strokes: list[Stroke], drawing: Drawing) -> None:
    drawing.curves += sum(stroke.curved for stroke in strokes)
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(handle, filled, stroked)
    if stroked.value and not is_white(read_paint(raw.FPDFPageObj_GetStrokeColor, handle)[0]):
        drawing.strokes += strokes
    colour, alpha = read_paint(raw.FPDFPageObj_GetFillColor, handle)
    for stroke in strokes if filled.value else ():
        box = stroke.box
        x, y = box.centre
        if min(box.width, box.height) <= 2.5:  # Word draws every line as a thin rectangle
            ends = [(box.left, y), (box.right, y)] if box.width > box.height else [(x, box.top), (x, box.bottom)]
            drawing.strokes += [] if is_white(colour) else [Stroke(ends)]
        elif alpha == 255 and sum(colour) < 480:
            drawing.fills.append(stroke)
