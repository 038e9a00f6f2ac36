"""The memo's fonts, and what is printed for a letter that none of them has."""

import json
import re
from functools import cache
from importlib.metadata import distributions

import typst

PACKAGES = ("manimgx_fonts", "manimgx_fonts_cjk")  # the second comes with the `cjk` extra
_BEYOND_LATIN = re.compile("[^\x00-\u017f]")
# Typst draws an empty box without a word of warning. A letter is missing if its ink measures the same as that box.
_FIND_MISSING = b"""
#set text(font: "Noto Sans", top-edge: "bounds", bottom-edge: "bounds")
#context [#metadata(
  json(bytes(sys.inputs.letters)).filter(letter => measure(letter) == measure("\\u{10FFFD}"))
) <missing>]
"""


@cache
def fonts() -> typst.Fonts:
    """The machine's own fonts come last, for a script that the packages lack. The packages are never imported."""
    folders = [str(found.locate_file(name)) for name in PACKAGES for found in distributions(name=name)]
    return typst.Fonts(font_paths=list(folders))


def legible_inputs(memo: object) -> dict[str, str]:
    """The template's inputs, with each letter that no font has spelled as its Unicode number."""
    text = json.dumps(memo, ensure_ascii=False)
    letters = {"letters": json.dumps(list(set(_BEYOND_LATIN.findall(text))))}
    found = typst.query(_FIND_MISSING, "<missing>", field="value", one=True, font_paths=fonts(), sys_inputs=letters)
    numbers = {ord(letter): f"[U+{ord(letter):04X}]\u200b" for letter in json.loads(found)}
    return {"memo": text.translate(numbers), "lacks-letters": json.dumps(bool(numbers))}
