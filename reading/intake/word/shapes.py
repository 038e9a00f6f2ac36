"""Where a picture or a shape stands and how it is drawn, whether DrawingML or the older VML says so."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from reading.intake.word.package import EMUS_A_POINT, points, signed_number

DRAWINGS = ("drawing", "pict", "object")
_VML_SHAPES = ("shape", "rect", "roundrect", "oval", "line", "image", "group")


@dataclass(frozen=True)
class Shape:
    """Lengths are in points. `across` and `down` name what `left` and `top` are measured from."""

    width: float = 0
    height: float = 0
    is_behind: bool = False
    is_over_text: bool = False  # it floats in front, and the text does not make way for it
    is_opaque: bool = False
    is_line: bool = False
    left: float = 0
    top: float = 0
    across: str = "column"
    down: str = "paragraph"


def shape_of(drawing: Element) -> Shape:
    if (frame := drawing.find("*[extent]")) is not None:
        return _drawing_ml(frame)
    return next((_vml(child) for child in drawing if child.tag in _VML_SHAPES), Shape())


def picture_link(drawing: Element) -> str | None:
    pictures = (each for each in drawing.iter() if each.tag in ("blip", "imagedata"))
    return next((each.get("embed") or each.get("id") or each.get("relid") or "" for each in pictures), None)


def _drawing_ml(frame: Element) -> Shape:
    width, height = (signed_number(frame.findall("extent")[0].get(side, "")) / EMUS_A_POINT for side in ("cx", "cy"))
    across, down = frame.find("positionH"), frame.find("positionV")
    if across is None or down is None:
        return Shape(width, height)
    is_behind = frame.get("behindDoc") in ("1", "true")
    geometry = frame.find(".//wsp/spPr/prstGeom")
    fills = [each for each in frame.findall("graphic/graphicData/wsp/spPr/*") if each.tag.endswith("Fill")]
    theme = frame.find("graphic/graphicData/wsp/style/fillRef")
    is_filled = fills[0].tag != "noFill" if fills else theme is not None and theme.get("idx") != "0"
    is_line = geometry is not None and geometry.get("prst", "").startswith(("line", "straightConnector"))
    return Shape(
        width,
        height,
        is_behind=is_behind,
        is_over_text=not is_behind and frame.find("wrapNone") is not None,
        is_opaque=is_filled and not is_line and not any(_is_see_through(fill) for fill in fills),
        is_line=is_line or frame.find(".//contentPart") is not None,
        left=signed_number(across.findtext("posOffset", "").strip()) / EMUS_A_POINT,
        top=signed_number(down.findtext("posOffset", "").strip()) / EMUS_A_POINT,
        across=across.get("relativeFrom", "column") if across.find("align") is None else "aligned",
        down=down.get("relativeFrom", "paragraph") if down.find("align") is None else "aligned",
    )


def _is_see_through(fill: Element) -> bool:
    return any(signed_number(alpha.get("val", "")) < 90_000 for alpha in fill.iter("alpha"))


def _vml(shape: Element) -> Shape:
    pairs = (each.partition(":") for each in shape.get("style", "").lower().split(";"))
    style = {name.strip(): value.strip() for name, _, value in pairs}
    left, top = (points(style.get(f"margin-{side}", "")) + points(style.get(side, "")) for side in ("left", "top"))
    width, height = points(style.get("width", "")), points(style.get("height", ""))
    if shape.tag == "line":
        xs, ys = zip(*(shape.get(end, "").partition(",")[::2] for end in ("from", "to")), strict=True)
        (left, right), (top, bottom) = sorted(map(points, xs)), sorted(map(points, ys))
        width, height = right - left, bottom - top
    floats, is_behind = style.get("position") == "absolute", style.get("z-index", "").startswith("-")
    is_line = shape.tag == "line" or bool(shape.get("connectortype"))
    is_clear = shape.get("filled") in ("f", "false") or shape.find("fill[@opacity]") is not None
    across, down = (style.get(f"mso-position-{axis}-relative", "text") for axis in ("horizontal", "vertical"))
    is_placed_across, is_placed_down = (
        style.get(f"mso-position-{axis}", "absolute") == "absolute" for axis in ("horizontal", "vertical")
    )
    return Shape(
        width,
        height,
        is_behind=floats and is_behind,
        is_over_text=floats and not is_behind and all(w.get("type", "none") == "none" for w in shape.findall("wrap")),
        is_opaque=not (is_clear or is_line or shape.tag == "group") and shape.find("imagedata") is None,
        is_line=is_line,
        left=left,
        top=top,
        across={"text": "column", "char": "character"}.get(across, across) if is_placed_across else "aligned",
        down={"text": "paragraph"}.get(down, down) if is_placed_down else "aligned",
    )
