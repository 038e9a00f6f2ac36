"""Form fields and annotations, which a PDF's page text leaves out."""

import ctypes
import re
from dataclasses import dataclass, field
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reading.intake.composing import BLANK, TICKED, UNTICKED
from reading.intake.layout.pen import Stroke, ellipse, illegible
from reading.intake.layout.sheet import Box, Overlay, Token
from reading.intake.lettering import spell_all
from reading.intake.pages import MarkKind
from reading.intake.pdf.opening import Frame

SIGNED = "[digitally signed]"
_SILENT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_OFFICE_STAMP = re.compile(r"Approved|Confidential|Draft|Final|Received|Reviewed|Completed|SignHere|InitialHere")


@dataclass
class Markup:
    overlays: list[Overlay] = field(default_factory=list)
    strikes: list[Box] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    frames: list[Box] = field(default_factory=list)
    apart: list[Overlay] = field(default_factory=list)
    worded: list[int] = field(default_factory=list)  # the annotations whose words are known without OCR
    icons: list[int] = field(default_factory=list)  # notes and paper clips, which a person would move aside
    typed_on: list[Box] = field(default_factory=list)  # where the worded ones stand
    drawn: list[Overlay] = field(default_factory=list)  # those of them that come with a picture of their words


def read_markup(page: pdfium.PdfPage, frame: Frame) -> Markup:
    markup = Markup()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            kind, known = raw.FPDFAnnot_GetSubtype(annotation), len(markup.overlays)
            if annotation and kind not in _SILENT:
                _read_annotation(annotation, page.formenv, frame, markup)
            if kind in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT):
                markup.worded.append(index)
                markup.typed_on.append(_box(annotation, frame))
                for overlay in markup.overlays[known:]:
                    _compare_appearance(annotation, overlay, markup)
            elif kind in (raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_FILEATTACHMENT):
                markup.icons.append(index)
        finally:
            raw.FPDFPage_CloseAnnot(annotation)
    return markup


def hide_annotations(page: pdfium.PdfPage, indexes: list[int]) -> None:
    """Only in the copy in memory, so that what is already known exactly is not read again from the picture."""
    for index in indexes:
        annotation = raw.FPDFPage_GetAnnot(page, index)
        raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
        raw.FPDFPage_CloseAnnot(annotation)


def _box(annotation: Any, frame: Frame) -> Box:
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, rect)
    return frame.box(rect.left, rect.bottom, rect.right, rect.top)


def _read_annotation(annotation: Any, form: Any, frame: Frame, markup: Markup) -> None:
    box, kind = _box(annotation, frame), raw.FPDFAnnot_GetSubtype(annotation)
    is_field = kind == raw.FPDF_ANNOT_WIDGET
    words = _field_value(annotation, form) if is_field else _contents(annotation)
    if words == SIGNED and is_field:
        (markup.overlays if box.width > 1 else markup.apart).append(_overlay(words, box, MarkKind.SIGNATURE))
    elif raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        markup.apart += [_overlay(words, box, MarkKind.HIDDEN)] if words not in ("", BLANK, UNTICKED) else []
    elif is_field:
        markup.overlays += [_overlay(words, box, None if words == BLANK else MarkKind.FIELD)] if words else []
    elif kind == raw.FPDF_ANNOT_STAMP and (stamp := _OFFICE_STAMP.search(_entry(annotation, b"Name"))):
        markup.apart.append(_overlay(words or stamp[0], box, MarkKind.FURNITURE))
    else:
        _read_shape(annotation, box, frame, markup)
        if words:
            markup.overlays.append(_overlay(words, box, MarkKind.ADDED))
            markup.overlays[-1].aside = kind not in (
                raw.FPDF_ANNOT_FREETEXT,
                raw.FPDF_ANNOT_CARET,
                raw.FPDF_ANNOT_STRIKEOUT,
            )
        elif kind == raw.FPDF_ANNOT_STAMP:
            markup.overlays.append(illegible(box))


def _compare_appearance(annotation: Any, overlay: Overlay, markup: Markup) -> None:
    """Some tools change a field's value and leave its old picture. Viewers then differ on which they show."""
    appearance = wide_text(raw.FPDFAnnot_GetAP, annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL)
    if overlay.text in (BLANK, TICKED, UNTICKED, SIGNED) or not re.search(r"[^(<\s][)>]\s*\]?\s*T[jJ]", appearance):
        return
    markup.drawn.append(overlay)
    shown = " ".join(re.findall(r"\(([ -'*-\[\]-~]+)\)\s*Tj", appearance)).replace(",", "").lower()
    value = overlay.text.replace(",", "").lower()
    if any(word.lstrip("0") not in value for word in re.findall(r"(?<![.\d])\d+|\b(?:yes|no|none)\b", shown)):
        overlay.tokens[0].marks |= {MarkKind.UNREADABLE}


def _read_shape(annotation: Any, box: Box, frame: Frame, markup: Markup) -> None:
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if kind in (raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_REDACT):
        markup.strikes += _quads(annotation, frame) or [box]
    elif kind == raw.FPDF_ANNOT_LINE:
        start, end = raw.FS_POINTF(), raw.FS_POINTF()
        if raw.FPDFAnnot_GetLine(annotation, start, end):
            markup.strokes.append(Stroke([frame.point(start.x, start.y), frame.point(end.x, end.y)]))
    elif kind == raw.FPDF_ANNOT_INK:
        for path in range(raw.FPDFAnnot_GetInkListCount(annotation)):
            markup.strokes += _polyline(raw.FPDFAnnot_GetInkListPath, frame, annotation, path)
    elif kind in (raw.FPDF_ANNOT_POLYLINE, raw.FPDF_ANNOT_POLYGON):
        markup.strokes += _polyline(raw.FPDFAnnot_GetVertices, frame, annotation)
    elif kind == raw.FPDF_ANNOT_CIRCLE:
        markup.strokes.append(ellipse(box))
    elif kind == raw.FPDF_ANNOT_SQUARE:
        markup.frames.append(box)


def _polyline(getter: Any, frame: Frame, *subject: Any) -> list[Stroke]:
    points = (raw.FS_POINTF * getter(*subject, None, 0))()
    getter(*subject, points, len(points))
    return [Stroke([frame.point(point.x, point.y) for point in points], curved=True)] if len(points) > 1 else []


def _quads(annotation: Any, frame: Frame) -> list[Box]:
    boxes, quad = [], raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append(frame.box(min(xs), min(ys), max(xs), max(ys)))
    return boxes


def _field_value(annotation: Any, form: Any) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(form, annotation) if form else -1
    own_kind, state = _entry(annotation, b"FT"), _entry(annotation, b"AS")
    if kind == raw.FPDF_FORMFIELD_PUSHBUTTON:
        return ""
    if kind == raw.FPDF_FORMFIELD_SIGNATURE or own_kind == "Sig":
        return SIGNED if raw.FPDFAnnot_HasKey(annotation, b"V") else BLANK
    if kind in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON) or own_kind == "Btn":
        by_value = kind != raw.FPDF_FORMFIELD_RADIOBUTTON and _entry(annotation, b"V") not in ("", "Off")
        return TICKED if state not in ("", "Off") or by_value else UNTICKED
    # Merging PDFs often drops the form's own table of fields, and leaves the value on the widget.
    value = wide_text(raw.FPDFAnnot_GetFormFieldValue, form, annotation) if kind > 0 else ""
    if kind in (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX):
        options = range(raw.FPDFAnnot_GetOptionCount(form, annotation))
        chosen = [index for index in options if raw.FPDFAnnot_IsOptionSelected(form, annotation, index)]
        value = ", ".join(wide_text(raw.FPDFAnnot_GetOptionLabel, form, annotation, i) for i in chosen) or value
    return spell_all(value or _entry(annotation, b"V")).strip() or BLANK


def _contents(annotation: Any) -> str:
    words = _entry(annotation, b"Contents") or re.sub(r"<[^>]*>", " ", _entry(annotation, b"RC"))
    return spell_all(words).strip()


def _entry(annotation: Any, key: bytes) -> str:
    return wide_text(raw.FPDFAnnot_GetStringValue, annotation, key)


def wide_text(getter: Any, *subject: Any) -> str:
    size = getter(*subject, None, 0)
    buffer = ctypes.create_string_buffer(max(size, 2))
    getter(*subject, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw[:-2].decode("utf-16-le", errors="replace")


def _overlay(words: str, box: Box, mark: MarkKind | None) -> Overlay:
    return Overlay([Token(" ".join(words.split()), box, frozenset({mark} if mark else ()))], box)
