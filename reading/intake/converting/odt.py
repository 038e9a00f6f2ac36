"""OpenDocument text."""

import re
from base64 import b64decode
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement

from reading.intake.converting.odt_styles import Styles, shape_of, styled
from reading.intake.converting.writer import Flow, Style, Writer, put, twips
from reading.intake.refusal import Refused
from reading.intake.word.archive import DAMAGED, Allowance, Archive
from reading.intake.word.inline import UNSURE_TAG
from reading.intake.word.package import points, whole_number

_NOT_TEXT = {"tracked-changes", "forms", "change-info", "note-citation", "number", "binary-data"}
_NOT_TEXT |= {"covered-table-cell", "table-of-content-source", "hidden-paragraph", "script", "ruby-text"}
_SHAPES = {"frame", "custom-shape", "rect", "ellipse", "circle", "line", "connector", "caption", "polygon", "path"}
_TABLE = {"table": "tbl", "table-row": "tr", "table-cell": "tc"}
_SPACING = {"margin-left": ("ind", "left"), "text-indent": ("ind", "firstLine")}
_SPACING |= {"margin-top": ("spacing", "before"), "margin-bottom": ("spacing", "after")}
_RUNNING = {"-first": "first", "": "default", "-left": "even"}


def from_odt(data: bytes) -> bytes:
    archive = Archive(data, Allowance())
    if archive.xml("META-INF/manifest.xml").find(".//encryption-data") is not None:
        raise Refused("This OpenDocument file is locked with a password. Save a copy without the password.")
    common, content, writer = archive.xml("styles.xml"), archive.xml("content.xml"), Writer()
    if (text := content.find("body/text")) is None:
        raise Refused(DAMAGED)
    body = _Part(archive, writer, Styles(common, content), text)
    body.read(text, Flow(writer.body), Style(size=12))
    masters = {each.get("name", ""): each for each in common.iter("master-page")}
    used = [masters[name] for name in body.masters if name in masters]
    used += [masters[name] for each in used if (name := each.get("next-style-name", "")) in masters]
    for master in used:
        _Part(archive, writer, Styles(common, common), master).running(master, common)
    return writer.docx()


class _Part:
    def __init__(self, archive: Archive, writer: Writer, styles: Styles, root: Element) -> None:
        self._archive, self._writer, self._styles = archive, writer, styles
        self._changes = {each.get("id", ""): each[0] for each in root.iter("changed-region") if len(each)}
        self._controls = {each.get("id", ""): each for each in root.iterfind(".//forms//*[@id]")}
        self._open_changes: dict[str, str] = {}
        self._lists: dict[str | None, str] = {}  # the latest numbering of each list style
        self._list_style: str | None = None
        self._list_depth = -1
        self.masters: list[str] = []  # the page styles that the text uses

    def running(self, master: Element, common: Element) -> None:
        section = Flow(self._writer.body).block("sectPr")
        put(section, "titlePg")
        put(self._writer.settings, "evenAndOddHeaders")
        for layout in common.iter("page-layout"):
            page = layout.find("page-layout-properties")
            if page is not None and layout.get("name") == master.get("page-layout-name"):
                put(section, "pgSz", w=twips(points(page.get("page-width", "8.5in"))))
                put(section, "pgMar", **{s: twips(points(page.get(f"margin-{s}", ""))) for s in ("left", "right")})
        for each in master:
            if each.tag[:6] in ("header", "footer") and each.get("display") != "false":
                flow = self._writer.running(section, each.tag[:6], _RUNNING.get(each.tag[6:], "default"))
                self.read(each, flow, Style(size=12))

    def read(self, parent: Element, flow: Flow, style: Style) -> None:
        """The children of an element, and the text between them where that is inside a paragraph."""
        self._write(parent.text, flow, style)
        for child in parent:
            self._element(child, flow, self._tracked(style))
            self._write(child.tail, flow, style)

    def _write(self, text: str | None, flow: Flow, style: Style) -> None:
        if text and flow.is_open:
            flow.write(re.sub(r"[ \t\r\n]+", " ", text), self._tracked(style))

    def _tracked(self, style: Style) -> Style:
        kinds = self._open_changes.values()
        return replace(style, inserted="insertion" in kinds, deleted=style.deleted or "deletion" in kinds)

    def _element(self, element: Element, flow: Flow, style: Style) -> None:
        tag, name = element.tag, element.get("style-name")
        if tag in ("p", "h"):
            self._paragraph(element, flow, style)
        elif tag in ("span", "a"):
            self.read(element, flow, styled(style, self._styles.properties("text", name)))
        elif tag in ("s", "tab", "line-break"):
            flow.write(
                {"tab": "\t", "line-break": "\n"}.get(tag) or " " * min(whole_number(element.get("c", "1")), 9), style
            )
        elif tag in _TABLE:
            self.read(element, Flow(flow.block(_TABLE[tag])), styled(style, self._styles.properties(tag, name)))
        elif tag == "list":
            self._list(element, flow, style)
        elif tag.startswith("change") and tag != "change-info":
            self._change(element, flow, style)
        elif tag in ("annotation", "note"):
            note = self._writer.note("comment" if tag == "annotation" else "footnote", flow, style)
            for block in element.iterfind("*" if tag == "annotation" else "note-body/*"):
                self._element(block, note, Style())
        elif tag in _SHAPES:
            self._shape(element, flow, style)
        elif tag in ("fieldmark", "control", "content-control"):
            self._field(element, flow, style)
        elif tag not in _NOT_TEXT:
            is_hidden = element.get("display") == "none" or element.get("is-hidden") == "true"
            self.read(element, flow, replace(style, hidden=style.hidden or is_hidden))

    def _paragraph(self, element: Element, flow: Flow, style: Style) -> None:
        own = self._styles.properties("paragraph", element.get("style-name"))
        if flow.parent.tag == "body" and (own.get("master-page-name") or not self.masters):
            self.masters.append(own.get("master-page-name") or "Standard")
        paragraph = flow.paragraph
        if element.tag == "h" and self._list_depth < 0 and element.get("is-list-header") != "true":
            numbering = self._lists.get(None) or self._writer.numbering(self._styles.levels(None))
            flow.number(self._lists.setdefault(None, numbering), whole_number(element.get("outline-level", ""), 1) - 1)
        for name in own.keys() & _SPACING:
            put(paragraph, f"pPr/{_SPACING[name][0]}", **{_SPACING[name][1]: twips(points(own[name]))})
        if own.get("break-before") == "page" or own.get("master-page-name"):
            put(paragraph, "pPr/pageBreakBefore")
        self.read(element, flow, styled(style, own))
        if own.get("break-after") == "page":
            flow.add("br", style, type="page")
        flow.end_paragraph()

    def _list(self, element: Element, flow: Flow, style: Style) -> None:
        if self._list_depth < 0:
            self._list_style = element.get("style-name", "")
            goes_on = element.get("continue-numbering") == "true" or element.get("continue-list")
            if not (goes_on and self._list_style in self._lists):
                self._lists[self._list_style] = self._writer.numbering(self._styles.levels(self._list_style))
        self._list_depth += 1
        for item in element:
            if item.tag == "list-item" and len(item) and item[0].tag != "list":
                flow.number(self._lists[self._list_style], self._list_depth)
            for block in item:
                self._element(block, flow, self._tracked(style))
        self._list_depth -= 1

    def _change(self, element: Element, flow: Flow, style: Style) -> None:
        """Deleted words are kept apart from the text, with a point where they stood; or in it, between two marks."""
        name = element.get("change-id", "")
        if element.tag == "change-end":
            self._open_changes.pop(name, None)
        elif element.tag == "change-start" and name in self._changes:
            self._open_changes[name] = self._changes[name].tag
        elif name in self._changes:
            was_open, deleted = flow.is_open, replace(style, deleted=True)
            for number, line in enumerate(each for each in self._changes.pop(name).iter() if each.tag in ("p", "h")):
                flow.add("br" if number else "t", deleted)
                self.read(line, flow, deleted)
            if not was_open:
                flow.end_paragraph()

    def _shape(self, element: Element, flow: Flow, style: Style) -> None:
        was_open = flow.is_open
        shape = flow.shape(shape_of(element, self._styles.properties("graphic", element.get("style-name"))), style)
        box = element.find("text-box")
        blocks = [each for each in (element if box is None else box) if box is not None or each.tag in ("p", "list")]
        inner = Flow(SubElement(shape, "txbxContent"))
        for block in blocks:
            self._element(block, inner, Style(deleted=style.deleted))
        for image in element.findall("image")[-1:]:  # the last is the bitmap that stands in for a drawing
            held = b64decode(image.findtext("binary-data", ""))
            self._writer.picture(shape, held or self._archive.content(image.get("href", "").removeprefix("./")))
        if not was_open:
            flow.end_paragraph()

    def _field(self, element: Element, flow: Flow, style: Style) -> None:
        settings = [(each.get("name"), each.get("value", "")) for each in element.iter("param")]
        control = self._controls.get(element.get("control", ""), element)
        if element.get("showing-place-holder") == "true":
            flow.entry("", style)
        elif element.tag == "content-control":
            self.read(element, flow, style)
        elif control.tag in ("checkbox", "radio") or element.get("type", "").endswith("FORMCHECKBOX"):
            is_ticked = control.get("current-state") == "checked" or control.get("current-selected") == "true"
            flow.tick_box(style, ticked=is_ticked or ("Checkbox_Checked", "true") in settings)
            flow.write(f" {control.get('label', '')}", style)
        elif element.get("type", "").endswith("FORMDROPDOWN"):
            entries = [value for name, value in settings if name == "Dropdown_ListEntry"]
            flow.entry("".join(entries[whole_number(dict(settings).get("Dropdown_Selected", "")) :][:1]), style)
        elif control.tag in ("text", "textarea", "formatted-text", "number", "date", "combobox", "listbox"):
            chosen = (each.get("label", "") for each in control.iterfind("option[@current-selected='true']"))
            flow.entry(control.get("current-value") or ", ".join(chosen), style)
        elif control.tag == "fixed-text":
            flow.write(control.get("label", ""), style)
        elif control.tag != "button":
            put(flow.add("pict", style), UNSURE_TAG)
