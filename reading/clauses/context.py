"""The words above a paragraph that it cannot be understood without: its question, its heading, its list's lead-in."""

import re
from collections.abc import Sequence

from reading.clauses.ticks import BOX

QUESTION_WORDS, HEADING_WORDS = 22, 10
LONGEST_LIST = 14
LONGEST_ENTRY = 25  # words; a longer one that opens with a capital stands by itself

_LEANS_BACK = re.compile(rf"\W*(?:if (?:yes|so|no|not)\b|answer\b|response\b|a[.:] |yes\b|no[,.]|except\b|{BOX})", re.I)
_MARKERS = [re.compile(marker) for marker in (r"\(?[a-z]{1,4}\)|[a-z]\.", r"\(\d\d?\)", r"[-–•*·]", BOX)]


def context_for(text: str, above: Sequence[str]) -> str:
    """`above` holds the paragraphs before it, nearest last."""
    if not above or above[-1].startswith("Dear "):  # that differs on every return, and tells nothing
        return ""
    if lead_in := _lead_in(text, above):
        return _last_words(lead_in, QUESTION_WORDS)
    before, words = above[-1], len(text.split())
    if _LEANS_BACK.match(text) or words <= 2 or before.rstrip().endswith("?"):
        return _last_words(before, QUESTION_WORDS)
    is_short_line = words <= 7 and not re.search(r"[:\t]", text)
    if is_short_line or before.rstrip().endswith(":") or _is_heading(before):
        return _last_words(before, QUESTION_WORDS if "?" in before else HEADING_WORDS)
    return ""


def _lead_in(text: str, above: Sequence[str]) -> str:
    """For an entry of a list, the paragraph over the list's first entry."""
    marker, entry = next(((each, found) for each in _MARKERS if (found := each.match(text))), (None, None))
    if not (marker and entry):
        return ""
    if len(text.split()) > LONGEST_ENTRY and not text[entry.end() :].lstrip()[:1].islower():
        return ""
    over = next((each for each in reversed(above[-LONGEST_LIST:]) if not marker.match(each)), "")
    return over if _is_heading(over) or not over.rstrip().endswith(".") or over is above[-1] else ""


def _is_heading(text: str) -> bool:
    return len(text.split()) <= 8 and not re.search(r"[\d\t]", re.sub(r"^\w*\W*\d[\d.]*", "", text))


def _last_words(text: str, count: int) -> str:
    return " ".join(text.split()[-count:])
