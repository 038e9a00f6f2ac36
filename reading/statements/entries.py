"""Entries that give no figure, and the qualifiers that hedge one."""

import re

from reading.catalogue import Catalogue
from reading.names import plain_words
from reading.statements.records import BoxState

_FLAGS = re.IGNORECASE
_REFERS = re.compile(
    r"\b(?:see|per|refer\w*(?: \w+)? to|as|under|in accordance with|according to|whatever"
    r"|governed by|(?:stated|provided|set (?:forth|out)"
    r"|specified|contained|described|shown) in)(?: \S+){0,7}? (?:lease|rider|section|article"
    r"|addendum|agreement|exhibit|schedule)\b",
    _FLAGS,
)
_UNKNOWN = re.compile(
    r"\b(?:tb[acd]|to be (?:confirmed|determined|advised|verified)|not (?:known|sure)|unknown|unsure|no idea"
    r"|do(?: not|n['’]?t) know|pending)\b|(?:^|\s)\?+",
    _FLAGS,
)
_QUALIFIER = re.compile(
    r"\bto (?:the best of )?(?:[\w'’]+ ){1,4}?knowledge\b(?: of (?:the )?\w+)?|\b(?:none known"
    r"|knows? of no\w*|not aware)\b"
    r"|\b(?:as|so) far as \w+ (?:knows?|(?:is|are|am) aware)",
    _FLAGS,
)
_ONE_MONTH = re.compile(
    r"\b(?:more than|over|beyond|in excess of|exceeding|(?:further|earlier|greater) than)(?: \S+){0,4}? "
    r"\W*(?:one|1|a|thirty\S*|3[01])\W*(?: \(\w+\))?(?: calendar| full)? ?(?:month|days)",
    _FLAGS,
)


def non_answer(entry: str, catalogue: Catalogue) -> BoxState | None:
    """How a whole entry certifies nothing, if it does."""
    words = plain_words(entry)
    if not words:
        return BoxState.BLANK
    is_listed = words in map(plain_words, catalogue.non_answers)
    if is_listed or (
        len(words.split()) <= 5 and not re.search(r"\d", words) and why_unanswered(entry) is not BoxState.BLANK
    ):
        return BoxState.REFERS if _REFERS.search(entry) else BoxState.UNKNOWN
    return None


def why_unanswered(words: str) -> BoxState:
    """Of words already known to give no answer, the reason."""
    if _UNKNOWN.search(re.sub(r"\[ \][^\[]*", "", words)):
        return BoxState.UNKNOWN
    return BoxState.REFERS if _REFERS.search(words.rsplit("?", 1)[-1].rsplit("\t", 1)[-1]) else BoxState.BLANK


def qualifier_in(words: str) -> str:
    match = _QUALIFIER.search(words)
    return match[0] if match else ""


def without_qualifier(entry: str) -> str:
    return entry if entry.casefold().startswith("none known") else _QUALIFIER.sub("", entry).strip(" ,;()")


def allows_one_month(words: str) -> bool:
    return _ONE_MONTH.search(words) is not None
