"""Users' text on a printed page, where it must not disturb the words around it."""

import re

from foundation.direction import in_written_order

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LETTERS_FROM_RIGHT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
FROM_RIGHT = re.compile(f"[{_LETTERS_FROM_RIGHT}]+(?:[ .,'\"&\u200c\u200d0-9-]+[{_LETTERS_FROM_RIGHT}]+)*")


def without_controls(text: str) -> str:
    return _CONTROLS.sub(" ", in_written_order(text))
