"""What an OpenDocument's styles say of its text, lists and frames."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from reading.intake.converting.writer import Level, Style
from reading.intake.word.package import points, whole_number
from reading.intake.word.shapes import Shape

Properties = dict[str, str]
_NUMBERS = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman", "": "none"}
_CLEAR = ("", "transparent", "#ffffff")
_ACROSS = {"paragraph": "column", "paragraph-content": "column", "page-content": "margin", "char": "character"}


class Styles:
    """Those that one part of the file can name: the common ones, and the part's own automatic ones."""

    def __init__(self, common: Element, part: Element) -> None:
        self._automatic = part.findall("automatic-styles/*")
        every = [*common.findall("styles/*"), *self._automatic]
        self._styles = {(each.get("family", each.tag), each.get("name", "")): each for each in every}
        self._is_automatic = set(self._automatic).__contains__

    def properties(self, family: str, name: str | None) -> Properties:
        """Colour and slant are left out where a common style gives them: that is the form's doing, not a tenant's."""
        found: Properties = {}
        seen: list[Element] = []
        while (style := self._styles.get((family, name or ""))) is not None and style not in seen:
            seen.append(style)
            own = {key: value for holder in style.iter() for key, value in holder.attrib.items()}
            if not self._is_automatic(style):
                own = {k: v for k, v in own.items() if k not in ("color", "font-style") or v.lower() == "#ffffff"}
            found = own | found
            name = style.get("parent-style-name")
        return found

    def levels(self, name: str | None) -> list[Level]:
        style = self._styles.get(("list-style", name or ""))
        if name is None:
            style = next((each for each in self._styles.values() if each.tag == "outline-style"), None)
        return [] if style is None else [_level(each, depth) for depth, each in enumerate(style, 1)]


def _level(level: Element, depth: int) -> Level:
    if level.get("num-format") is None:
        return Level("bullet", level.get("bullet-char", "•"))
    first = max(depth - whole_number(level.get("display-levels", ""), 1), 0) + 1
    numbers = ".".join(f"%{each}" for each in range(first, depth + 1))
    pattern = level.get("num-prefix", "") + numbers + level.get("num-suffix", "")
    return Level(
        _NUMBERS.get(level.get("num-format", ""), "decimal"), pattern, whole_number(level.get("start-value", ""), 1)
    )


def styled(outer: Style, own: Properties) -> Style:
    def is_set(name: str, inherited: bool, *off: str) -> bool:
        return own[name].split(" ")[0] not in ("none", "normal", *off) if name in own else inherited

    is_struck = is_set("text-line-through-style", is_set("text-line-through-type", outer.struck))
    return replace(
        outer,
        font=own.get("font-name") or own.get("font-family") or outer.font,
        size=points(own.get("font-size", "")) or outer.size,
        colour=own.get("color", outer.colour).removeprefix("#") * (own.get("use-window-font-color") != "true"),
        bold=is_set("font-weight", outer.bold),
        italic=is_set("font-style", outer.italic),
        underlined=is_set("text-underline-style", outer.underlined),
        struck=is_struck,
        hidden=outer.hidden or own.get("display") == "none",
        superscript=is_set("text-position", outer.superscript, "sub", "0%") and own.get("text-position", "")[:1] != "-",
        shaded=outer.shaded or own.get("background-color", "").lower() not in _CLEAR or own.get("fill") == "solid",
    )


def shape_of(element: Element, own: Properties) -> Shape:
    left, top, width, height = (points(element.get(side, "")) for side in ("x", "y", "width", "height"))
    if is_line := element.get("x1") is not None:
        (left, right), (top, bottom) = (sorted(points(element.get(axis + end, "")) for end in "12") for axis in "xy")
        width, height = right - left, bottom - top
    floats = element.get("anchor-type") != "as-char" and own.get("wrap", "run-through") == "run-through"
    is_behind = floats and own.get("run-through") == "background"
    fill = own.get("fill") or ("none" if own.get("background-color") == "transparent" else "solid")
    across, down = own.get("horizontal-rel", "paragraph"), own.get("vertical-rel", "paragraph")
    return Shape(
        width,
        height,
        is_behind=is_behind,
        is_over_text=floats and not is_behind,
        is_opaque=fill != "none"
        and own.get("opacity", "100%") == "100%"
        and not is_line
        and element.find("image") is None,
        is_line=is_line,
        left=left,
        top=top,
        across=_ACROSS.get(across, across) if own.get("horizontal-pos", "from-left") == "from-left" else "aligned",
        down=down.removesuffix("-content") if own.get("vertical-pos", "from-top") == "from-top" else "aligned",
    )
