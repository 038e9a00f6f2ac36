"""Shapes that float over a Word file's text: a box with a new figure, a white patch, a drawn line.

Only Word knows exactly what they cover. Whatever is changed here on an estimate is marked unsure, and so is read by a
person.
"""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement

from reading.intake.word.inline import UNSURE_TAG
from reading.intake.word.package import TWIPS_A_POINT, Package, signed_number
from reading.intake.word.shapes import DRAWINGS, Shape, picture_link, shape_of
from reading.intake.word.styles import Styles
from reading.intake.word.typesetting import Column, SetWord

_NEAR = 4  # paragraphs on each side of a shape's anchor that it may lie over
_LONGEST_ENTRY = 6  # words
_WIDEST_TICK_BOX, _HIGHEST_PATCH = 20, 32  # points
_WEIGHTY = re.compile(r"\d|^(?:no|not|none)$", re.IGNORECASE)


def settle_floating_shapes(package: Package, styles: Styles) -> None:
    left, right = (_page_length(package.body, "pgMar", side, 72) for side in ("left", "right"))
    page_width = _page_length(package.body, "pgSz", "w", 612) - left - right
    for parent in [package.body, *package.body.iter("tc"), *package.body.iter("sdtContent")]:
        shapes = [
            (index, drawing, shape)
            for index, block in enumerate(parent)
            if block.tag == "p"
            for drawing in block.iter()
            if drawing.tag in DRAWINGS and (shape := shape_of(drawing)).is_over_text
        ]
        if shapes:
            cell = parent.find("tcPr/tcW[@type='dxa']")
            width = page_width if cell is None else signed_number(cell.get("w", "")) / TWIPS_A_POINT
            _settle(parent, shapes, Column(styles, width or page_width), left)


def _page_length(body: Element, tag: str, name: str, default: float) -> float:
    found = body.find(f"sectPr/{tag}[@{name}]")
    return default if found is None else signed_number(found.get(name, "")) / TWIPS_A_POINT


def _settle(parent: Element, shapes: list[tuple[int, Element, Shape]], column: Column, margin: float) -> None:
    blocks: list[tuple[float, list[SetWord]]] = []
    for block in parent:
        blocks.append(column.set(block) if block.tag == "p" else (0, []))
        column.skip(block)
    for index, drawing, shape in (each for each in shapes if each[1] in column.anchors):
        x, y = column.anchors[drawing]
        left = {"column": 0, "margin": 0, "page": -margin, "leftMargin": -margin, "character": x}.get(shape.across)
        top = {"paragraph": blocks[index][0], "line": y}.get(shape.down)
        reach = _NEAR if top is not None else 1
        near = [word for _, words in blocks[max(index - reach, 0) : index + reach + 1] for word in words]
        placed = replace(shape, left=shape.left + (left or 0), top=y if top is None else shape.top + top)
        _cover(drawing, placed, near if left is not None else [], is_level_known=top is not None)


def _cover(drawing: Element, shape: Shape, near: list[SetWord], *, is_level_known: bool) -> None:
    typed = " ".join("".join(text.text or "" for text in line.iter("t")) for line in drawing.iter("p")).strip()
    is_entry = len(typed.split()) <= _LONGEST_ENTRY and re.search(r"\d", typed) is not None
    first = _replaced(typed, shape, near, is_level_known=is_level_known) if is_entry else None
    if first:
        shape = replace(shape, left=first.left, top=first.top, height=first.bottom - first.top)
    under = [word for word in near if word is first or _is_under(word, shape)] if first or is_level_known else []
    if not (first or is_level_known) and shape.height <= _HIGHEST_PATCH and (shape.is_opaque or shape.is_line):
        in_line = [
            word for word in near if _is_under(word, replace(shape, top=word.top, height=word.bottom - word.top))
        ]
        _mark([word for word in in_line if _WEIGHTY.search(word.text)], UNSURE_TAG)
    printed = [word for word in under if word.text.strip("$_")]
    if shape.is_opaque and (typed or shape.width > _WIDEST_TICK_BOX):
        _mark(printed, "vanish", UNSURE_TAG)
    elif shape.is_line or typed:
        _mark(printed, UNSURE_TAG)
    elif picture_link(drawing) is not None and shape.height <= _HIGHEST_PATCH:
        _mark([word for word in printed if _WEIGHTY.search(word.text)], UNSURE_TAG)
    if typed and under:
        _type_in(drawing, under)
    elif is_entry and shape.is_opaque:
        SubElement(drawing, UNSURE_TAG)


def _replaced(typed: str, shape: Shape, near: list[SetWord], *, is_level_known: bool) -> SetWord | None:
    """A box with a figure was put over a figure or a blank, so the nearest of those corrects the estimate."""

    def distance(word: SetWord) -> float:
        return max(word.left - shape.left, shape.left - (word.right if "_" in word.text else word.left), 0)

    def rise(word: SetWord) -> float:
        return abs(word.top - shape.top)

    alike = [
        word
        for word, after in zip(near, [*near[1:], *near[-1:]], strict=True)
        if re.search(r"[\d_]", word.text) or (typed[0].isupper() and word.text.istitle() and after.text[0].isdigit())
        if distance(word) <= 12 + shape.left / 10 and (not is_level_known or rise(word) < word.bottom - word.top)
    ]
    return min(alike, key=lambda word: distance(word) + rise(word), default=None)


def _is_under(word: SetWord, shape: Shape) -> bool:
    overlap = min(word.right, shape.left + shape.width) - max(word.left, shape.left)
    middle, slack = (word.top + word.bottom) / 2, (word.bottom - word.top) / 4 if shape.is_line else 0
    is_level = shape.top - slack <= middle <= shape.top + shape.height + slack
    return is_level and overlap > min(word.right - word.left, shape.width) / 2


def _mark(words: list[SetWord], *tags: str) -> None:
    for run, _ in (each for word in words for each in word.runs):
        run[0][:0] = [Element(tag) for tag in tags]


def _type_in(drawing: Element, under: list[SetWord]) -> None:
    """The box's words take the place of what it lies over, as an insertion."""
    for run, _ in (each for word in under if not word.text.strip("_") for each in word.runs):
        run[1].text = (run[1].text or "").replace("_", "")
    insertion = Element("ins")
    for line in [each for each in drawing.iter("p") if each.find(".//t") is not None]:
        insertion.extend([_space(), *line])
    drawing.clear()
    run, parent = under[-1].runs[-1]
    insertion.extend([_space()] if (run[1].text or "").endswith(" ") else [])
    parent.insert(list(parent).index(run) + 1, insertion)


def _space() -> Element:
    run = Element("r")
    SubElement(run, "t").text = " "
    return run
