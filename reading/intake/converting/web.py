"""HTML, as mails and merged letters hold it."""

import email
import email.policy
import re
from base64 import b64decode
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from urllib.parse import unquote

from lxml import etree, html
from PIL import ImageColor

from foundation.text import decode
from reading.intake.converting.writer import Flow, Level, Style, Writer
from reading.intake.css import Declared, declared_styles, is_struck
from reading.intake.mail.mime import DATA_URI, text_of
from reading.intake.scan.pictures import pixel_size
from reading.intake.word.package import points, whole_number
from reading.intake.word.shapes import Shape

_CLOSING_TAGS = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)
_UNSEEN = {"title", "style", "script", "template", "xml", "option"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "div", "dl", "dt", "fieldset"),
    *("figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "legend", "li"),
    *("main", "nav", "ol", "p", "pre", "section", "table", "td", "th", "tr", "ul"),
}
_LIST_TYPES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_LIST_STYLES = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}


def from_html(data: bytes) -> bytes:
    return from_markup(decode(data), {})


def from_text(data: bytes) -> bytes:
    return from_markup("".join(f"<pre>{escape(part)}</pre>" for part in re.split(r"\n\s*\n", decode(data))), {})


def from_web_archive(data: bytes) -> bytes:
    """An MHT file is a page and its pictures, packed as a mail is."""
    parts = list(email.message_from_bytes(data.lstrip(b"\xef\xbb\xbf\r\n "), policy=email.policy.default).walk())
    pictures = {
        _file_name(str(name)): content
        for part in parts
        for name in (part["Content-Location"], part["Content-ID"])
        if name and isinstance(content := part.get_payload(decode=True), bytes)
    }
    return from_markup("".join(text_of(part) for part in parts if part.get_content_type() == "text/html"), pictures)


def from_markup(text: str, pictures: Mapping[str, bytes]) -> bytes:
    """The parser would drop what follows </html>, where relays add words."""
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(b"<html>" + _CLOSING_TAGS.sub("", text).encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise ValueError("The parser gave up before the end.")
    return _Page(root, pictures).docx()


def _file_name(address: str) -> str:
    return re.split(r"[/\\:]", unquote(address).strip("<> "))[-1]


class _Page:
    def __init__(self, root: etree._Element, pictures: Mapping[str, bytes]) -> None:
        self._writer, self._styles, self._pictures = Writer(), declared_styles(root), pictures
        self._lists: dict[etree._Element, str] = {}
        self._root = root

    def docx(self) -> bytes:
        """Walked without recursion, since a long thread of replies nests hundreds deep."""
        stack = [(Flow(self._writer.body), Style(), False)]
        walk = etree.iterwalk(self._root, events=("start", "end"))
        for event, element in walk:
            flow, style, is_literal = stack[-1]
            if event == "start":
                css = self._styles[element]
                style = _style(element, css, style)
                is_literal |= element.tag in ("pre", "textarea") or css.get("white-space", "").startswith("pre")
                stack.append((self._open(element, flow, style), style, is_literal))
                if element.tag in _UNSEEN:
                    walk.skip_subtree()
                else:
                    _write(element.text, *stack[-1])
            else:
                inner, *_ = stack.pop()
                if self._is_block(element):
                    inner.end_paragraph()
                _write(element.tail, *stack[-1])
        return self._writer.docx()

    def _is_block(self, element: etree._Element) -> bool:
        display = self._styles[element].get("display", "")
        return display == "block" or (element.tag in _BLOCKS and not display.startswith("inline"))

    def _open(self, element: etree._Element, flow: Flow, style: Style) -> Flow:
        """Where the element's contents go."""
        tag, parent = element.tag, element.getparent()
        if (inner := {"table": "tbl", "tr": "tr", "td": "tc", "th": "tc"}.get(tag)) and _fits(inner, flow):
            return Flow(flow.block(inner))
        if self._is_block(element) and not _is_only_numbered(flow):
            flow.end_paragraph()
        if "always" in self._styles[element].get("page-break-before", ""):
            flow.add("br", style, type="page")
        if tag == "br":
            flow.write("\n", style)
        elif tag == "li" and parent is not None and parent.tag == "ol":
            flow.number(self._numbering(parent), 0)
        elif tag == "img":
            self._picture(element, flow, style)
        elif tag == "input":
            _input(element, flow, style)
        elif tag == "select":
            chosen = element.findall(".//option[@selected]") or element.findall(".//option")
            flow.entry((chosen[0].text or "") if chosen else "", style)
        return flow

    def _numbering(self, items: etree._Element) -> str:
        if items not in self._lists:
            kind = _LIST_STYLES.get(self._styles[items].get("list-style-type", "")) or items.get("type") or ""
            level = Level(_LIST_TYPES.get(kind, "decimal"), "%1.", whole_number(items.get("start", ""), 1))
            self._lists[items] = self._writer.numbering([level])
        return self._lists[items]

    def _picture(self, element: etree._Element, flow: Flow, style: Style) -> None:
        source = element.get("src", "")
        held = DATA_URI.match(source)
        data = b64decode(unquote(held[2]) + "==") if held else self._pictures.get(_file_name(source), b"")
        width, height = (points(self._styles[element].get(s) or element.get(s) or "") for s in ("width", "height"))
        if data and not (width and height):
            width, height = _natural_size(data, width)
        self._writer.picture(flow.shape(Shape(width, height), style), data)


def _natural_size(data: bytes, width: float) -> tuple[float, float]:
    across, down = pixel_size(data)
    width = width or points(f"{across}px")
    return width, width * down / max(across, 1)


def _fits(tag: str, flow: Flow) -> bool:
    """A row or a cell outside a table is a plain block."""
    return tag == "tbl" or flow.parent.tag == {"tr": "tbl", "tc": "tr"}[tag]


def _is_only_numbered(flow: Flow) -> bool:
    """A list's item often holds a paragraph, which takes its number."""
    return flow.is_open and flow.paragraph.find("r") is None and flow.paragraph.find("*/r") is None


def _write(text: str | None, flow: Flow, style: Style, is_literal: bool) -> None:
    if text and ((flow.is_open and not _is_only_numbered(flow)) or text.strip()):
        flow.write(text if is_literal else re.sub(r"[ \t\r\n\f]+", " ", text), style)


def _input(element: etree._Element, flow: Flow, style: Style) -> None:
    kind = element.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        flow.tick_box(style, ticked=element.get("checked") is not None)
    elif kind in ("text", "number", "date"):
        flow.entry(element.get("value", ""), style)


def _style(element: etree._Element, css: Declared, outer: Style) -> Style:
    tag, size = element.tag, css.get("font-size", "")
    is_unseen = css.get("display") == "none" or css.get("visibility") == "hidden" or css.get("opacity") == "0"
    backgrounds = (
        css.get("background"),
        css.get("background-color"),
        element.get("bgcolor"),
        element.get("background"),
    )
    return replace(
        outer,
        font=css.get("font-family") or element.get("face") or outer.font,
        size=0 if size.rstrip("ptxem%") == "0" else points(size) or (outer.size or 11 if size else outer.size),
        colour=_colour(css.get("color") or element.get("color") or "") or outer.colour,
        bold=outer.bold or bool(re.fullmatch(r"b|strong|th|h\d", tag)) or css.get("font-weight") in ("bold", "700"),
        italic=outer.italic or tag in ("i", "em") or css.get("font-style") == "italic",
        underlined=outer.underlined or tag == "u" or "underline" in css.get("text-decoration", ""),
        struck=outer.struck or tag in ("s", "strike") or is_struck(css),
        hidden=outer.hidden or is_unseen or element.get("hidden") is not None,
        superscript=outer.superscript or tag == "sup" or css.get("vertical-align") == "super",
        shaded=outer.shaded or any(each and _colour(each) != "FFFFFF" for each in backgrounds),
        inserted=outer.inserted or tag == "ins",
        deleted=outer.deleted or tag == "del",
    )


def _colour(name: str) -> str:
    try:
        return bytes(ImageColor.getrgb(name)[:3]).hex().upper()
    except ValueError:
        return "000000" if name == "windowtext" else ""
