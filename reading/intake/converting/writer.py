"""As much of a DOCX as the Word reader looks at. It reads names without their namespaces, so none are written."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

from reading.intake.word.package import TWIPS_A_POINT
from reading.intake.word.shapes import Shape

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_VML_ORIGINS = {"column": "text", "paragraph": "text", "character": "char"}


@dataclass(frozen=True)
class Style:
    font: str = ""
    size: float = 11
    colour: str = ""  # six hexadecimal digits
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False
    hidden: bool = False
    superscript: bool = False
    lifted: bool = False
    shaded: bool = False
    inserted: bool = False
    deleted: bool = False


@dataclass(frozen=True)
class Level:
    """One level of a list, in Word's terms: "decimal" and "%1." give 1., 2., 3."""

    format: str
    pattern: str
    start: int = 1


def put(parent: Element, path: str, **settings: object) -> Element:
    """The element at a path, which is made where it is missing."""
    for tag in path.split("/"):
        found = parent.find(tag)
        parent = SubElement(parent, tag) if found is None else found
    parent.attrib |= {name: str(value) for name, value in settings.items()}
    return parent


def twips(points: float) -> int:
    return round(points * TWIPS_A_POINT)


class Flow:
    """Paragraphs being written into a body, a cell, a box or a note."""

    def __init__(self, parent: Element) -> None:
        self.parent = parent
        self._open: Element | None = None
        self._last: tuple[Style, Element] | None = None

    @property
    def paragraph(self) -> Element:
        if self._open is None:
            self._open = SubElement(self.parent, "p")
        return self._open

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def end_paragraph(self) -> None:
        self._open = self._last = None

    def write(self, text: str, style: Style) -> None:
        for part in filter(None, re.split(r"([\t\n])", text)):
            if part in "\t\n":
                self.add("tab" if part == "\t" else "br", style)
                continue
            if self._last is None or self._last[0] != style:
                self._last = style, self.add("t", style)
            self._last[1].text = (self._last[1].text or "") + part

    def add(self, tag: str, style: Style, **settings: object) -> Element:
        """A run of its own, holding this element."""
        self._last = None
        is_tracked = style.deleted or style.inserted
        holder = SubElement(self.paragraph, "del" if style.deleted else "ins") if is_tracked else self.paragraph
        run = SubElement(holder, "r")
        look = put(run, "rPr")
        put(look, "rFonts", ascii=style.font)
        put(look, "sz", val=round(2 * style.size))
        switches = {"b": style.bold, "i": style.italic, "u": style.underlined, "strike": style.struck}
        switches |= {"vanish": style.hidden, "shd": style.shaded}
        values = {"color": style.colour, "vertAlign": "superscript" * style.superscript, "position": "6" * style.lifted}
        look.extend([Element(name) for name, is_on in switches.items() if is_on])
        look.extend([Element(name, val=value) for name, value in values.items() if value])
        return put(run, tag, **settings)

    def block(self, tag: str) -> Element:
        self.end_paragraph()
        return SubElement(self.parent, tag)

    def number(self, numbering: str, depth: int) -> None:
        put(self.paragraph, "pPr/numPr/numId", val=numbering)
        put(self.paragraph, "pPr/numPr/ilvl", val=depth)

    def tick_box(self, style: Style, *, ticked: bool) -> None:
        put(self.begin_field(style), "ffData/checkBox/checked", val=int(ticked))
        self.end_field(style)

    def entry(self, value: str, style: Style) -> None:
        put(self.begin_field(style), "ffData")
        self.write(value, style)
        self.end_field(style)

    def begin_field(self, style: Style) -> Element:
        return self.add("fldChar", style, fldCharType="begin")

    def end_field(self, style: Style) -> None:
        self.add("fldChar", style, fldCharType="end")

    def shape(self, shape: Shape, style: Style) -> Element:
        css = {
            "position": "absolute" if shape.is_over_text or shape.is_behind else "static",
            "z-index": -1 if shape.is_behind else 1,
            "mso-position-horizontal-relative": _VML_ORIGINS.get(shape.across, shape.across),
            "mso-position-vertical-relative": _VML_ORIGINS.get(shape.down, shape.down),
            **{side: f"{getattr(shape, side):.1f}pt" for side in ("left", "top", "width", "height")},
        }
        return put(
            self.add("pict", style),
            "shape",
            style=";".join(f"{name}:{value}" for name, value in css.items()),
            filled="t" if shape.is_opaque else "f",
            connectortype="straight" * shape.is_line,
        )


class Writer:
    def __init__(self) -> None:
        self._parts: list[tuple[str, Element | bytes]] = []
        self._document = Element("document")
        self.body = put(self._document, "body")
        self.settings, self._numbering = Element("settings"), Element("numbering")
        self._notes = {kind: Element(f"{kind}s") for kind in ("comment", "footnote")}
        for part in (self.settings, self._numbering, *self._notes.values()):
            self._link(part.tag, part)

    def picture(self, shape: Element, data: bytes) -> None:
        put(shape, "imagedata", id=self._link("image", data))

    def note(self, kind: str, flow: Flow, style: Style) -> Flow:
        """A comment or a footnote, cited where the flow stands."""
        name = str(len(self._notes[kind]))
        flow.add(f"{kind}Reference", style, id=name)
        return Flow(SubElement(self._notes[kind], kind, id=name))

    def running(self, section: Element, kind: str, pages: str) -> Flow:
        """A section's header or footer, for its "first", "even" or "default" pages."""
        part = Element(kind)
        SubElement(section, f"{kind}Reference", type=pages, id=self._link(kind, part))
        return Flow(part)

    def numbering(self, levels: Sequence[Level]) -> str:
        name = str(len(self._numbering) + 1)
        scheme = SubElement(self._numbering, "abstractNum", abstractNumId=name)
        for depth, level in enumerate(levels):
            settings = {"numFmt": level.format, "lvlText": level.pattern, "start": str(level.start)}
            SubElement(scheme, "lvl", ilvl=str(depth)).extend([Element(t, val=v) for t, v in settings.items()])
        put(SubElement(self._numbering, "num", numId=name), "abstractNumId", val=name)
        return name

    def docx(self) -> bytes:
        links = Element("Relationships")
        for number, (kind, _) in enumerate(self._parts):
            SubElement(links, "Relationship", Id=str(number), Type=kind, Target=str(number))
        parts = [(f"word/{number}", part) for number, (_, part) in enumerate(self._parts)]
        parts += [("word/document.xml", self._document), ("word/_rels/document.xml.rels", links)]
        return zipped((name, part if isinstance(part, bytes) else _xml(part)) for name, part in parts)

    def _link(self, kind: str, part: Element | bytes) -> str:
        self._parts.append((kind, part))
        return str(len(self._parts) - 1)


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in files:
            archive.writestr(name, content)
    return stream.getvalue()


def _xml(root: Element) -> bytes:
    """RTF spells a rare character as two halves, which UTF-16 joins."""
    text = _NOT_XML.sub("", tostring(root, encoding="unicode"))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()
