"""How a run of Word text looks, once its styles are applied, and how its paragraph is numbered."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from reading.intake.lettering import BLACK, Colour, spell_all
from reading.intake.word.package import Package, is_on, setting, signed_number, whole_number

_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


@dataclass(frozen=True)
class Look:
    font: str
    size: float  # in points
    colour: Colour
    bold: bool
    italic: bool
    underlined: bool
    struck: bool
    hidden: bool
    superscript: bool
    lifted: bool  # set above the line by hand
    styled: bool  # its colour and slant come from a named style, which is the form's doing


class Styles:
    def __init__(self, package: Package) -> None:
        self._styles = {style.get("styleId", ""): style for style in package.entries("styles", "style")}
        self._defaults = package.entries("styles", "rPrDefault") + package.entries("styles", "pPrDefault")
        usual = (name for name, style in self._styles.items() if style.get("default") in ("1", "true"))
        self._usual = next((name for name in usual if self._styles[name].get("type") == "paragraph"), "")

    def chain(self, name: str) -> list[Element]:
        styles: list[Element] = []
        while name in self._styles and self._styles[name] not in styles:
            styles.append(self._styles[name])
            name = setting(styles[-1], "basedOn")
        return styles

    def holders(self, paragraph: Element) -> list[Element]:
        """Where a paragraph's settings come from, the strongest first."""
        return [paragraph, *self.chain(setting(paragraph, "pPr/pStyle") or self._usual), *self._defaults]

    def look(self, run: Element, paragraph_style: str) -> Look:
        holders = [
            run,
            *self.chain(setting(run, "rPr/rStyle")),
            *self.chain(paragraph_style or self._usual),
            *self._defaults,
        ]
        merged = Element("rPr")
        merged.extend(child for holder in holders for child in holder.findall("rPr/*"))
        fonts = merged.find("rFonts")
        size = whole_number(setting(merged, "sz"), 20) / 2
        return Look(
            font="" if fonts is None else fonts.get("ascii", ""),
            size=size,
            colour=_colour(setting(merged, "color")),
            bold=is_on(merged, "b"),
            italic=is_on(merged, "i"),
            underlined=is_on(merged, "u"),
            struck=is_on(merged, "strike") or is_on(merged, "dstrike"),
            hidden=is_on(merged, "vanish") or size < 2.5,
            superscript=setting(merged, "vertAlign") == "superscript",
            lifted=signed_number(setting(merged, "position")) >= 4,
            styled=run.find("rPr/color") is None and run.find("rPr/i") is None,
        )


def _colour(code: str) -> Colour:
    return (int(code[:2], 16), int(code[2:4], 16), int(code[4:], 16)) if re.fullmatch("[0-9A-Fa-f]{6}", code) else BLACK


class Numbering:
    """Word stores no paragraph numbers, but tenants cite them, so they are counted here as Word counts them."""

    def __init__(self, package: Package, styles: Styles) -> None:
        self._styles = styles
        self._schemes = {each.get("abstractNumId", ""): each for each in package.entries("numbering", "abstractNum")}
        self._lists = {each.get("numId", ""): each for each in package.entries("numbering", "num")}
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def label(self, paragraph: Element) -> str:
        holders = self._styles.holders(paragraph)
        name = next(filter(None, (setting(holder, "pPr/numPr/numId") for holder in holders)), "")
        depth = min(whole_number(next(filter(None, (setting(each, "pPr/numPr/ilvl") for each in holders)), "")), 8)
        level = self._level(name, depth)
        if level is None:
            return ""
        counts = self._count(name, depth, level)
        pattern = setting(level, "lvlText")
        if setting(level, "numFmt") == "bullet":
            fonts = level.find("rPr/rFonts")
            return spell_all(pattern, "" if fonts is None else fonts.get("ascii", ""))
        return re.sub(r"%([1-9])", lambda slot: self._spell(name, int(slot[1]) - 1, counts), pattern)

    def _level(self, name: str, depth: int) -> Element | None:
        if name not in self._lists:
            return None
        own = self._lists[name].find(f"lvlOverride[@ilvl='{depth}']/lvl")
        scheme = self._schemes.get(setting(self._lists[name], "abstractNumId"))
        return own if own is not None or scheme is None else scheme.find(f"lvl[@ilvl='{depth}']")

    def _count(self, name: str, depth: int, level: Element) -> dict[int, int]:
        counts = self._counts.setdefault(setting(self._lists[name], "abstractNumId"), {})
        restart = setting(self._lists[name], f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (name, depth) not in self._begun:
            counts[depth] = whole_number(restart, 1)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else whole_number(setting(level, "start"), 1)
        self._begun.add((name, depth))
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]
        return counts

    def _spell(self, name: str, depth: int, counts: dict[int, int]) -> str:
        count, scheme = counts.get(depth, 1), setting(self._level(name, depth), "numFmt")
        if scheme.endswith("Letter") and 0 < count < 100:
            label = chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
        elif scheme.endswith("Roman") and count < 400:
            label = _roman(count)
        else:
            label = "" if scheme == "none" else str(count)
        return label.upper() if scheme.startswith("upper") else label


def _roman(count: int) -> str:
    numeral = ""
    for value, letters in _ROMAN:
        times, count = divmod(count, value)
        numeral += letters * times
    return numeral
