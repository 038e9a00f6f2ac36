"""RTF's pictures and shapes."""

from reading.intake.converting.rtf_syntax import Group
from reading.intake.word.package import TWIPS_A_POINT, points, signed_number
from reading.intake.word.shapes import Shape

_LINES, _PICTURE_FRAME = (20, 32), 75
_ACROSS, _DOWN = ("margin", "page", "column", "character"), ("margin", "page", "paragraph", "line")


def picture_of(picture: Group) -> tuple[Shape, bytes]:
    words = picture.controls
    width, height = (
        (words.get(f"pic{side}goal", 0) / TWIPS_A_POINT or points(f"{words.get(f'pic{side}', 0)}px"))
        * (words.get(f"picscale{axis}", 100) / 100)
        for side, axis in (("w", "x"), ("h", "y"))
    )
    digits = b"".join(item for item in picture.items if isinstance(item, bytes))
    return Shape(width, height), picture.binary or bytes.fromhex(digits.decode("ascii"))


def shape_of(group: Group) -> Shape:
    drawn = next(group.groups("shpinst"), group)
    words = group.controls | drawn.controls
    named = {
        name.text().strip(): signed_number(value.text().strip())
        for each in drawn.items
        if isinstance(each, Group) and each.name == "sp"
        for name, value in zip(each.groups("sn"), each.groups("sv"), strict=False)
    }
    left, top, right, bottom = (
        words.get(f"shp{side}", 0) / TWIPS_A_POINT for side in ("left", "top", "right", "bottom")
    )
    is_behind = bool(words.get("shpfblwtxt") or named.get("fBehindDocument"))
    kind = named.get("shapeType", _PICTURE_FRAME)
    across = named.get("posrelh", 1 if "shpbxpage" in words else 2)
    down = named.get("posrelv", 1 if "shpbypage" in words else 0 if "shpbymargin" in words else 2)
    return Shape(
        right - left,
        bottom - top,
        is_behind=is_behind,
        is_over_text=words.get("shpwr") == 3 and not is_behind and not named.get("fPseudoInline"),
        is_opaque=kind not in (*_LINES, _PICTURE_FRAME) and bool(named.get("fFilled", 1)),
        is_line=kind in _LINES,
        left=left,
        top=top,
        across="aligned" if named.get("posh") else _ACROSS[across % 4],
        down="aligned" if named.get("posv") else _DOWN[down % 4],
    )
