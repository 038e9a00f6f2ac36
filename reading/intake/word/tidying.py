"""Word's raw characters to the forms that every page uses: one kind of blank, of tick box and of space."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from reading.intake.composing import BLANK, TICKED, UNTICKED, Piece
from reading.intake.lettering import CHECK, is_typed_in

_Rewrite = Callable[[re.Match[str]], str | None]


def _stub(found: re.Match[str]) -> str | None:
    """Typing into `______` leaves `__$500___`: those underscores are no longer a blank."""
    if len(found[0]) == 1 and "__" not in found.string:
        return None
    before, after = found.string[: found.start()], found.string[found.end() :]
    left, right = re.split(r"[_\t]", before)[-1], re.split(r"[_\t]", after)[0]
    opened, closed = before.removesuffix(left).endswith("_"), after.removeprefix(right).startswith("_")
    if left[-1:].strip() and is_typed_in(left, before=opened and bool(left[:1].strip()), after=True):
        return " " if right[:1].isalnum() else ""
    if right[:1].strip() and is_typed_in(right, before=True, after=closed and bool(right[-1:].strip())):
        return " " if left[-1:].isalnum() or left.endswith(":") else ""
    return BLANK if len(found[0]) > 1 else None


_REWRITES: list[tuple[re.Pattern[str], _Rewrite]] = [
    (re.compile(rf"\[[ _]*[xX{CHECK}][ _]*\]|_+[xX{CHECK}]_+|{CHECK}"), lambda _: TICKED),
    (re.compile(r"\[[ _]{0,4}\]"), lambda _: UNTICKED),
    (re.compile(r"_+"), _stub),
    (re.compile(r"\[[X ]\](?=[\w\[])"), lambda found: f"{found[0]} "),
    (re.compile(r"(?<=\w)\[[X ]\]"), lambda found: f" {found[0]}"),
    (re.compile(r"^\s+|\s+$"), lambda _: ""),
    (re.compile(r"(?<=^\S[.)])\s*\t\s*|(?<=^\S\S[.)])\s*\t\s*|(?<=\[[X ]\])\s*\t\s*"), lambda _: " "),
    (re.compile(r" *\t\s*"), lambda _: "\t"),
    (re.compile(r"  +(?=[.,;)](?!\d))"), lambda _: ""),
    (re.compile(r"  +"), lambda _: " "),
]


def tidy(pieces: list[Piece]) -> list[Piece]:
    text = "".join(piece.text for piece in pieces)
    owners = [piece for piece in pieces for _ in piece.text]
    for pattern, rewrite in _REWRITES:
        for found in reversed(list(pattern.finditer(text))):
            new = rewrite(found)
            if new is not None and new != found[0]:
                text = text[: found.start()] + new + text[found.end() :]
                owners[found.start() : found.end()] = [owners[found.start()]] * len(new)
    letters = zip(owners, text, strict=True)
    return [
        replace(owner, text="".join(letter for _, letter in group))
        for owner, group in groupby(letters, key=lambda pair: pair[0])
    ]
