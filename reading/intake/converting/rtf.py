"""Rich Text, as word processors save it and Outlook sends it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from reading.intake.converting.rtf_drawings import picture_of, shape_of
from reading.intake.converting.rtf_syntax import Control, Group, code_page, parse
from reading.intake.converting.web import from_markup
from reading.intake.converting.writer import Flow, Style, Writer, put

_SWITCHES = {"b": "bold", "i": "italic", "ul": "underlined", "strike": "struck", "striked": "struck", "v": "hidden"}
_SWITCHES |= {"super": "superscript", "deleted": "deleted", "mvf": "deleted", "revised": "inserted", "mvt": "inserted"}
_SWITCHES |= dict.fromkeys(("highlight", "cb", "chcbpat"), "shaded")
_OFF = {"ulnone": "underlined", "nosupersub": "superscript", "sub": "superscript"}
_SPACING = {"li": ("ind", "left"), "fi": ("ind", "firstLine"), "sb": ("spacing", "before"), "sa": ("spacing", "after")}
_SPACING |= {"sl": ("spacing", "line")}
_PAGE = {"paperw": ("pgSz", "w"), "margl": ("pgMar", "left"), "margr": ("pgMar", "right")}
_RUNNING = {"": "default", "r": "default", "l": "even", "f": "first"}
_NOT_TEXT = {"fonttbl", "colortbl", "stylesheet", "info", "nonshppict", "nonesttables", "shprslt", "xe", "tc", "revtbl"}
_NOT_TEXT |= {"listtable", "listoverridetable", "ftnsep", "ftnsepc", "aftnsep", "aftnsepc", "objdata", "sp"}
_CHARACTER_SETS = {77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 204: 1251, 238: 1250}


def from_rtf(data: bytes) -> bytes:
    root = parse(data)
    encoding = code_page(root.controls.get("ansicpg", 10000 if "mac" in root.controls else 1252))
    if root.controls.get("fromhtml"):
        return from_markup("".join(_wrapped_html(root, encoding, is_rtf_only=False)), {})
    return _Document(root, encoding).docx()


def _wrapped_html(group: Group, encoding: str, *, is_rtf_only: bool) -> Iterator[str]:
    """Outlook stores an HTML mail as RTF with the tags set aside in it, and brackets the RTF that stands for them."""
    for item in group.items:
        if isinstance(item, Control) and item.word == "htmlrtf":
            is_rtf_only = item.number != 0
        elif isinstance(item, Group) and item.name == "htmltag":
            yield item.text(encoding)
        elif isinstance(item, Group):
            if not (item.is_optional or item.name in _NOT_TEXT):
                yield from _wrapped_html(item, encoding, is_rtf_only=is_rtf_only)
        elif not is_rtf_only:
            yield Group([item]).text(encoding)


@dataclass
class _State:
    """What a group inherits, and gives back as it was."""

    style: Style
    encoding: str
    paragraph: dict[str, int]


class _Story(Flow):
    """RTF says that a paragraph was in a table only as it ends it."""

    def __init__(self, parent: Element) -> None:
        super().__init__(parent)
        self._cell, self._row = Element("tc"), Element("tr")
        self.is_row_shaded = False

    def end(self, settings: dict[str, int], *, in_table: bool) -> None:
        paragraph = self.paragraph
        for word in settings.keys() & _SPACING:
            put(paragraph, f"pPr/{_SPACING[word][0]}", **{_SPACING[word][1]: settings[word]})
        if settings.get("pagebb"):
            put(paragraph, "pPr/pageBreakBefore")
        if settings.get("cbpat") or (in_table and self.is_row_shaded):
            put(paragraph, "pPr/shd", fill="808080")
        if in_table:
            self._cell.append(self.parent[-1])
            del self.parent[-1]
        else:
            self._keep_unended_row()
        self.end_paragraph()

    def end_nested_row(self) -> None:
        self.end({}, in_table=True)
        put(self._cell, "tbl")

    def end_cell(self) -> None:
        self._row.append(self._cell)
        self._cell = Element("tc")

    def end_row(self) -> None:
        table = Element("tbl")
        table.append(self._row)
        self.parent.insert(len(self.parent) - self.is_open, table)
        self._row = Element("tr")

    def _keep_unended_row(self) -> None:
        if len(self._cell):
            self.end_cell()
        if len(self._row):
            self.end_row()


class _Document:
    def __init__(self, root: Group, encoding: str) -> None:
        self._root, self._writer, self._section = root, Writer(), Element("sectPr")
        self._fonts = dict(_fonts(root, encoding))
        self._colours = list(_colours(root))
        font, self._encoding = self._fonts.get(root.controls.get("deff", 0), ("", encoding))[0], encoding
        self._plain = Style(font, size=12)

    def docx(self) -> bytes:
        self._story(self._root, self._writer.body)
        for word in self._root.controls.keys() & _PAGE:
            put(self._section, _PAGE[word][0], **{_PAGE[word][1]: self._root.controls[word]})
        self._writer.body.append(self._section)
        return self._writer.docx()

    def _story(self, group: Group, parent: Element) -> None:
        story = _Story(parent)
        self._read(group, story, _State(self._plain, self._encoding, {}))
        story.end({}, in_table=False)

    def _read(self, group: Group, story: _Story, outer: _State) -> None:
        state = replace(outer)
        for item in group.items:
            if isinstance(item, Group):
                self._group(item, story, state)
            elif isinstance(item, Control):
                self._letters(item, state)
                self._layout(item, story, state)
            else:
                story.write(item if isinstance(item, str) else item.decode(state.encoding, "replace"), state.style)

    def _group(self, group: Group, story: _Story, state: _State) -> None:
        name = group.name
        if name[:6] in ("header", "footer") and name[6:] in _RUNNING:
            self._story(group, self._writer.running(self._section, name[:6], _RUNNING[name[6:]]).parent)
        elif name in ("annotation", "footnote"):
            note = self._writer.note("footnote" if name == "footnote" else "comment", story, state.style)
            self._story(group, note.parent)
        elif name == "field":
            self._field(group, story, state)
        elif name == "pict":
            size, data = picture_of(group)
            self._writer.picture(story.shape(size, state.style), data)
        elif name in ("shp", "shpgrp", "do"):
            self._shape(group, story, state)
        elif name == "nesttableprops":
            story.end_nested_row()
        elif name in ("listtext", "pntext"):
            label = " ".join(group.text(state.encoding).split())
            font = self._fonts.get(group.controls.get("f", -1), ("", ""))[0]  # a bullet may be a tick box
            story.write(f"{label} ", replace(self._plain, font=font))
        elif name == "shppict" or not (group.is_optional or name in _NOT_TEXT):
            self._read(group, story, state)

    def _letters(self, control: Control, state: _State) -> None:
        word, number = control
        if word in _SWITCHES or word in _OFF:
            changes: dict[str, Any] = {_SWITCHES.get(word) or _OFF[word]: word in _SWITCHES and number != 0}
            state.style = replace(state.style, **changes)
        elif word == "plain":
            state.style, state.encoding = self._plain, self._encoding
        elif word == "f":
            font, state.encoding = self._fonts.get(number or 0, ("", self._encoding))
            state.style = replace(state.style, font=font)
        elif word == "fs":
            state.style = replace(state.style, size=(number or 24) / 2)
        elif word == "up":
            state.style = replace(state.style, lifted=number is None or number >= 4)
        elif word == "cf":
            state.style = replace(state.style, colour="".join(self._colours[number or 0 :][:1]))

    def _layout(self, control: Control, story: _Story, state: _State) -> None:
        word, number = control.word, 1 if control.number is None else control.number
        if word in _SPACING or word in ("intbl", "pagebb", "cbpat"):
            state.paragraph = state.paragraph | {word: number}
        elif word == "pard":
            state.paragraph = {}
        elif word in ("par", "cell"):
            story.end(state.paragraph, in_table=word == "cell" or "intbl" in state.paragraph)
            if word == "cell":
                story.end_cell()
        elif word == "row":
            story.end_row()
        elif word in ("trowd", "clcbpat"):
            story.is_row_shaded = word == "clcbpat"
        elif word == "nestcell":
            story.write("\t", state.style)
        elif word == "page":
            story.add("br", state.style, type="page")
        elif word == "titlepg":
            put(self._section, "titlePg")
        elif word == "facingp":
            put(self._writer.settings, "evenAndOddHeaders")
        elif word == "sbknone":
            put(self._section, "type", val="continuous")
        elif word == "sect":
            put(story.paragraph, "pPr").append(self._section)
            story.end(state.paragraph, in_table=False)
            self._section = Element("sectPr")

    def _field(self, field: Group, story: _Story, state: _State) -> None:
        begin = story.begin_field(state.style)
        for code in list(field.groups("fldinst"))[:1]:
            story.add("instrText", state.style).text = code.text()
            for form_field in code.groups("formfield"):
                _describe(form_field, put(begin, "ffData"), state.encoding)
        for result in field.groups("fldrslt"):
            self._read(result, story, state)
        story.end_field(state.style)

    def _shape(self, group: Group, story: _Story, state: _State) -> None:
        shape = story.shape(shape_of(group), state.style)
        drawn = next(group.groups("shpinst"), group)
        for box in (*drawn.groups("shptxt"), *drawn.groups("dptxbxtext")):
            self._story(box, SubElement(shape, "txbxContent"))
        if shape.find("txbxContent") is None and (picture := next(drawn.groups("pict"), None)):
            self._writer.picture(shape, picture_of(picture)[1])


def _describe(form_field: Group, settings: Element, encoding: str) -> None:
    """A result of 25 means that the field was never touched."""
    words = form_field.controls | next((g.controls for g in form_field.items if isinstance(g, Group)), {})
    result = words.get("ffdefres", 0) if words.get("ffres", 25) == 25 else words["ffres"]
    if words.get("fftype") == 1:
        put(settings, "checkBox/checked", val=result)
    elif words.get("fftype") == 2:
        put(settings, "ddList/result", val=result)
        put(settings, "ddList").extend([Element("listEntry", val=g.text(encoding)) for g in form_field.groups("ffl")])


def _fonts(root: Group, encoding: str) -> Iterator[tuple[int, tuple[str, str]]]:
    """Each font's name and code page. Some programs give a font a group of its own, and some do not."""
    entry = Group()
    for table in root.groups("fonttbl"):
        for item in (part for each in table.items for part in (each.items if isinstance(each, Group) else [each])):
            entry.items.append(item)
            if isinstance(item, bytes) and b";" in item:
                letters = entry.controls.get("fcharset", 0)
                page = code_page(_CHARACTER_SETS[letters]) if letters in _CHARACTER_SETS else encoding
                yield entry.controls.get("f", 0), (entry.text().strip("; "), "latin-1" if letters == 2 else page)
                entry = Group()


def _colours(root: Group) -> Iterator[str]:
    levels: dict[str, int] = {}
    for item in next(root.groups("colortbl"), Group()).items:
        if isinstance(item, Control):
            levels[item.word] = (item.number or 0) % 256
        for _ in range(item.count(b";") if isinstance(item, bytes) else 0):
            yield bytes(levels.pop(name, 0) for name in ("red", "green", "blue")).hex()
