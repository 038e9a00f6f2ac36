"""Roughly where Word sets each word, near enough to tell what a floating shape lies over."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from reading.intake.word.package import TWIPS_A_POINT, setting, signed_number
from reading.intake.word.shapes import DRAWINGS
from reading.intake.word.styles import Look, Styles

_WORD = re.compile(r"\s*(?:_+|[^\s_]*[^\s_.,;)]|[.,;)]+)\s*|\s+")
# Widths in ems, of a face like Arial, and what other faces are to it.
_EMS = dict.fromkeys("ijl'", 0.22) | dict.fromkeys(" .,:;ftI/", 0.28) | dict.fromkeys("r()-", 0.33)
_EMS |= dict.fromkeys("cksvxyz", 0.5) | dict.fromkeys("mwMW", 0.82)
_FACES = {"arial": 1.0, "helvetica": 1.0, "sans": 1.0, "tahoma": 1.0, "verdana": 1.14, "times": 0.89, "calibri": 0.9}
_OTHER_FACE = 0.94
_LINE_HEIGHT = 1.17
_TAB = 36


@dataclass
class SetWord:
    runs: list[tuple[Element, Element]]  # each with its parent
    text: str
    left: float
    right: float
    top: float
    bottom: float


class Column:
    """Paragraphs set one under another, in points from the top left. Their runs are cut into single words."""

    def __init__(self, styles: Styles, width: float) -> None:
        self._styles, self._width = styles, width
        self._x = self._y = 0.0
        self.anchors: dict[Element, tuple[float, float]] = {}  # where each drawing stands in the text

    def set(self, paragraph: Element) -> tuple[float, list[SetWord]]:
        """Its top, and its words."""
        style = setting(paragraph, "pPr/pStyle")
        indent = self._length(paragraph, "ind", "left") or _TAB * (paragraph.find("pPr/numPr") is not None)
        top, self._x = self._y, indent + self._length(paragraph, "ind", "firstLine")
        self._y += self._length(paragraph, "spacing", "before")
        runs = [(run, parent, self._styles.look(run, style)) for run, parent in _cut_runs(paragraph)]
        size = max((look.size for *_, look in runs), default=self._styles.look(paragraph, style).size)
        spacing = self._length(paragraph, "spacing", "line") / 12 or 1
        height = size * _LINE_HEIGHT
        words: list[SetWord] = []
        for run, parent, look in (each for each in runs if not each[2].hidden):
            self.anchors |= {each: (self._x, self._y) for each in run.iter() if each.tag in DRAWINGS}
            text = run.findtext("t", "")
            if run.find("br") is not None or self._x + _width(text.rstrip(), look) > self._width:
                self._x, self._y = indent, self._y + height * spacing
            if run.find("tab") is not None:
                self._x = self._next_stop(paragraph)
            left, right = (self._x + _width(part, look) for part in (text[: -len(text.lstrip())], text.rstrip()))
            if words and words[-1].right == left and re.search(r"\w", text) and "_" not in words[-1].text:
                words[-1].runs.append((run, parent))
                words[-1].text, words[-1].right = words[-1].text + text.strip(), right
            elif re.search(r"[\w$]", text):
                words.append(SetWord([(run, parent)], text.strip(), left, right, self._y, self._y + height))
            self._x += _width(text, look)
        self._y += height * spacing + self._length(paragraph, "spacing", "after")
        return top, words

    def skip(self, table: Element) -> None:
        self._y += 16 * len(table.findall("tr"))

    def _length(self, paragraph: Element, tag: str, name: str) -> float:
        found = (holder.find(f"pPr/{tag}[@{name}]") for holder in self._styles.holders(paragraph))
        return next((signed_number(each.get(name, "")) for each in found if each is not None), 0) / TWIPS_A_POINT

    def _next_stop(self, paragraph: Element) -> float:
        stops = (signed_number(each.get("pos", "")) / TWIPS_A_POINT for each in paragraph.findall("pPr/tabs/tab"))
        return min((stop for stop in stops if stop > self._x), default=(self._x // _TAB + 1) * _TAB)


def _cut_runs(parent: Element) -> list[tuple[Element, Element]]:
    found, children = [], []
    for child in parent:
        if child.tag == "r":
            runs = [_run(child, part) for whole in child if whole.tag != "rPr" for part in _words(whole)]
            found += [(run, parent) for run in runs]
            children += runs
        else:
            found += [] if child.tag in ("pPr", "sdtPr") else _cut_runs(child)
            children.append(child)
    parent[:] = children
    return found


def _words(content: Element) -> list[Element]:
    if content.tag != "t":
        return [content]
    parts = []
    for word in _WORD.findall(content.text or ""):
        parts.append(Element("t"))
        parts[-1].text = word
    return parts


def _run(whole: Element, content: Element) -> Element:
    run, look = Element("r"), Element("rPr")
    look.extend(whole.findall("rPr/*"))
    run.extend([look, content])
    return run


def _width(text: str, look: Look) -> float:
    font = look.font.lower()
    if "courier" in font or "mono" in font:
        return 0.6 * len(text) * look.size
    face = next((scale for name, scale in _FACES.items() if name in font), _OTHER_FACE)
    ems = sum(_EMS.get(letter, 0.68 if letter.isupper() else 0.556) for letter in text)
    return ems * look.size * face * (1.06 if look.bold else 1)
