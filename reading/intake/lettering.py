"""What a glyph means in its font, and whether its ink is a pen's."""

import re
import unicodedata
from functools import lru_cache

from reading.intake.composing import TICKED, UNTICKED
from reading.intake.typography import RAISED

Colour = tuple[int, int, int]
BLACK: Colour = (0, 0, 0)
CHECK = "✓"
CHECKS = ("x", "X", "×", CHECK)

_UNICODE = (
    dict.fromkeys("☐□▢◻❏❐❑❒⬜", UNTICKED)
    | dict.fromkeys("☑☒⊠✅🗹🗷⮽◉", TICKED)
    | dict.fromkeys("✓✔✗✘✕✖√", CHECK)
    | dict.fromkeys("\xad\u200b\u200c\u200d\u2060\ufeff", "")
    | dict.fromkeys("\u2010\u2011", "-")
)
# Symbol fonts reuse the codes of ordinary letters, or of the private area at U+F000.
_WINGDINGS = dict.fromkeys("opqr¨¡m", UNTICKED) | dict.fromkeys("xýþ¤", TICKED) | dict.fromkeys("ûü", CHECK)
_WINGDINGS_2 = dict.fromkeys("£*0", UNTICKED) | dict.fromkeys("QRSTU", TICKED) | dict.fromkeys("OP", CHECK)
_DINGBATS = dict.fromkeys("opqr", UNTICKED) | dict.fromkeys("345678", CHECK)
_RAISED = str.maketrans("0123456789", RAISED)
_HANDWRITING = re.compile(r"(?<!post)script|handw|hand\b|comic|marker|brush|noteworthy|inkfree|segoe ?print", re.I)


@lru_cache(maxsize=4096)
def spell(letter: str, font: str = "") -> str:
    if letter in _UNICODE:
        return _UNICODE[letter]
    private = "\uf000" <= letter <= "\uf0ff"
    code = chr(ord(letter) - 0xF000) if private else letter
    if code.isspace():
        return " "
    family = font.lower().replace(" ", "")
    if "wingdings2" in family:
        return _WINGDINGS_2.get(code, "•")
    if "dingbats" in family:
        return _DINGBATS.get(code, "•")
    if "wingdings" in family or (private and not code.isascii()):
        return _WINGDINGS.get(code, "•")
    if "\ufb00" <= code <= "\ufb06" or "\uff01" <= code <= "\uff5e":  # ligatures and full-width forms
        return unicodedata.normalize("NFKC", code)
    return code if code.isprintable() else ""


def spell_all(text: str, font: str = "") -> str:
    if text.isascii() and text.isprintable() and not is_symbols(font):
        return text
    return "".join(spell(letter, font) for letter in text)


def raised(text: str) -> str:
    """Text that is set as a superscript. Its digits stay raised, so that they never join the figure before them."""
    return text.translate(_RAISED)


def is_symbols(font: str) -> bool:
    """Whether the font's glyphs are known by their codes."""
    return "ding" in font.lower()


def is_handwriting(font: str) -> bool:
    return bool(_HANDWRITING.search(font))


def is_other_ink(colour: Colour, form: Colour) -> bool:
    """Greys are the form's own small print."""
    return max(colour) - min(colour) > 50 and max(abs(a - b) for a, b in zip(colour, form, strict=True)) > 60


def is_white(colour: Colour) -> bool:
    return min(colour) >= 240


def is_typed_in(words: str, *, before: bool, after: bool) -> bool:
    """Whether words that touch underscores were typed into that blank, unlike the "20" of "____, 20__"."""
    if not re.match(r"[\w$✓(]", words) and before:
        return False
    if before and after:
        return bool(re.search(r"[\w.)✓]$", words)) and not re.search(r"\b20$", words)
    if before:
        return bool(re.match(r"\$?\d", words))
    return after and bool(re.search(r"(?:\d[.,/]\d+|\d{3}|\$\d+)$", words))
