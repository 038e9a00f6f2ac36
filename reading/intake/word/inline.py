"""The contents of one Word paragraph: runs, tracked changes, fields, controls, comments and text boxes."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from reading.intake.composing import BLANK, NO_MARKS, TICKED, UNTICKED, Marks, Piece
from reading.intake.lettering import BLACK, is_handwriting, is_other_ink, is_white, raised, spell, spell_all
from reading.intake.pages import ILLEGIBLE, MarkKind
from reading.intake.word.package import is_on, setting, whole_number
from reading.intake.word.styles import Look, Styles

PAGE_BREAK = Piece("\f")
LINE_BREAK = Piece("\n")
PICTURE = Piece(ILLEGIBLE, frozenset({MarkKind.UNREADABLE}))
# Where the page shows something that could not be read, or may not look as it was read. It flags the return.
UNSURE = Piece("[see original]", frozenset({MarkKind.UNREADABLE}))
UNSURE_TAG = "unsure"
TRACKED = {"ins": MarkKind.ADDED, "moveTo": MarkKind.ADDED, "del": MarkKind.STRUCK, "moveFrom": MarkKind.STRUCK}
_PROPERTIES = ("pPr", "rPr", "sdtPr", "sdtEndPr")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_NOTE_NUMBERS = re.compile(r"[\s(\[]*\d{1,2}(?:, ?\d{1,2})*[\s)\]]*")
_SYMBOL_FIELD = re.compile(r'SYMBOL (\d{1,4}|0x[0-9A-F]{1,4})\b(?:.*\\f "?([^"\\]+))?', re.IGNORECASE)


@dataclass
class _Field:
    start: int  # its first piece
    form_field: Element | None
    code: str = ""


@dataclass
class Inline:
    """Reads one paragraph. Text boxes and notes are collected for the caller, which knows their parts."""

    styles: Styles
    paragraph: Element
    shaded: bool
    pieces: list[Piece] = field(default_factory=list)
    text_boxes: list[tuple[Element, Marks]] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)  # the kind of note, and its id
    _fields: list[_Field] = field(default_factory=list)
    _is_lifted_entry: bool = False  # the last piece

    def read(self, parent: Element, marks: Marks = NO_MARKS) -> None:
        for child in parent:
            if child.tag == "r":
                self._run(child, marks)
            elif child.tag == "sdt":
                self._control(child, marks)
            elif child.tag == "fldSimple":
                whole = _Field(len(self.pieces), None, child.get("instr", ""))
                self.read(child, marks)
                self._end_field(whole, marks)
            elif child.tag in TRACKED:
                self.read(child, marks | {TRACKED[child.tag]})
            elif child.tag not in _PROPERTIES:
                self.read(child, marks)

    def _control(self, control: Element, marks: Marks) -> None:
        if control.find("sdtPr/checkbox") is not None:
            shown = "".join(control.itertext())
            ticked = is_on(control, "sdtPr/checkbox/checked") or TICKED in spell_all(shown)
            self.pieces.append(Piece(TICKED if ticked else UNTICKED, marks | {MarkKind.FIELD}))
        elif is_on(control, "sdtPr/showingPlcHdr"):
            self.pieces.append(Piece(BLANK, marks))
        else:
            self.read(control, marks | {MarkKind.FIELD})

    def _run(self, run: Element, marks: Marks) -> None:
        look = self.styles.look(run, setting(self.paragraph, "pPr/pStyle"))
        shaded = self.shaded or run.find("rPr/shd") is not None or is_on(run, "rPr/highlight")
        marks |= {MarkKind.STRUCK} if look.struck else set()
        marks |= {MarkKind.HIDDEN} if look.hidden or (is_white(look.colour) and not shaded) else set()
        marks |= UNSURE.marks if is_on(run, f"rPr/{UNSURE_TAG}") else set()
        for child in run:
            if text := self._characters(child, look):
                text = raised(text) if look.superscript or (look.lifted and self._is_note_number(text)) else text
                self._is_lifted_entry = look.lifted and text.isascii()
                self.pieces.append(Piece(text, marks, other_hand=_is_other_hand(look)))
            elif child.tag in ("br", "cr"):
                self.pieces.append(PAGE_BREAK if child.get("type") == "page" else LINE_BREAK)
            elif child.tag == "fldChar":
                self._field_character(child, marks)
            elif child.tag in ("instrText", "delInstrText") and self._fields:
                self._fields[-1].code += child.text or ""
            elif child.tag in ("commentReference", "footnoteReference", "endnoteReference"):
                self.notes.append((child.tag.removesuffix("Reference"), child.get("id", "")))
            elif child.tag not in _PROPERTIES:
                self._drawing(child, marks)

    def _is_note_number(self, text: str) -> bool:
        """An entry may be lifted whole, to clear its ruled line: that starts after a space or a blank."""
        before = "".join(piece.text for piece in self.pieces[-2:])
        return bool(_NOTE_NUMBERS.fullmatch(text)) and not (
            self._is_lifted_entry or before.endswith((" ", "_", "\t", "$"))
        )

    def _characters(self, child: Element, look: Look) -> str:
        if child.tag == "sym":
            code = child.get("char", "")
            is_code = len(code) in (2, 4) and all(digit in "0123456789abcdefABCDEF" for digit in code)
            return spell(chr(int(code, 16)), child.get("font", "")) if is_code else ""
        text = child.text or "" if child.tag in ("t", "delText") else _CHARACTERS.get(child.tag, "")
        is_ruled_tab = child.tag == "tab" and self.paragraph.find("pPr/tabs/tab[@leader='underscore']") is not None
        if is_ruled_tab or (look.underlined and text.isspace() and (text == "\t" or len(text) > 2)):
            return "___"
        return text if text == "\t" else spell_all(unicodedata.normalize("NFC", text), look.font)

    def _field_character(self, character: Element, marks: Marks) -> None:
        if character.get("fldCharType") == "begin":
            self._fields.append(_Field(len(self.pieces), character.find("ffData")))
        elif character.get("fldCharType") == "end" and self._fields:
            self._end_field(self._fields.pop(), marks)

    def _end_field(self, ended: _Field, marks: Marks) -> None:
        shown = self.pieces[ended.start :]
        if ended.form_field is not None:
            self.pieces[ended.start :] = _field_value(ended.form_field, shown, marks)
        elif not any(piece.text.strip() for piece in shown):
            self.pieces += _drawn_from_code(ended.code.strip(), marks)

    def _drawing(self, drawing: Element, marks: Marks) -> None:
        for child in drawing:
            if child.tag == "txbxContent":
                self.text_boxes.append((child, marks))
            elif child.tag in ("blip", "imagedata", "contentPart"):
                self.pieces.append(PICTURE)
            elif child.tag == UNSURE_TAG:
                self.pieces += [Piece(" "), UNSURE, Piece(" ")]
            else:
                self._drawing(child, marks)


def _field_value(form_field: Element, shown: list[Piece], marks: Marks) -> list[Piece]:
    box, choice = form_field.find("checkBox"), form_field.find("ddList")
    if box is not None:
        ticked = is_on(box, "checked" if box.find("checked") is not None else "default")
        shown = [Piece(TICKED if ticked else UNTICKED, marks)]
    elif choice is not None:
        entries = [entry.get("val", "") for entry in choice.findall("listEntry")]
        chosen = whole_number(setting(choice, "result") or setting(choice, "default"))
        shown = [Piece(spell_all(entry), marks) for entry in entries[chosen : chosen + 1]]
    if not any(piece.text.strip(" _") for piece in shown):
        return [Piece(BLANK, marks)]
    return [p if p in (LINE_BREAK, PAGE_BREAK) else replace(p, marks=p.marks | {MarkKind.FIELD}) for p in shown]


def _drawn_from_code(code: str, marks: Marks) -> list[Piece]:
    """Some fields store no result."""
    if symbol := _SYMBOL_FIELD.match(code):
        number = int(symbol[1], 16 if "x" in symbol[1].lower() else 10)
        return [Piece(spell(chr(number), symbol[2] or ""), marks)]
    return [UNSURE] if code.startswith(("FORMCHECKBOX", "FORMDROPDOWN")) else []


def _is_other_hand(look: Look) -> bool:
    if is_handwriting(look.font):
        return True
    return not (look.styled or look.bold) and (look.italic or is_other_ink(look.colour, BLACK))
