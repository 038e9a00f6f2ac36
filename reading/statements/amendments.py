"""The amendments that a certificate names."""

import re
from collections.abc import Iterable

from reading.intake.pages import Pin
from reading.statements.records import NamedAmendment
from reading.values.figure import Shape
from reading.values.figures import find_figures
from reading.values.number_words import ORDINALS, any_of

_PAPER = r"(?:amendment|amdt\.?|addendum|modification|supplemental (?:lease )?agreement)"
NAMED = re.compile(
    rf"\b(?:(?:{any_of(ORDINALS)}|\d\d?(?:st|nd|rd|th)) (?:lease )?{_PAPER}|{_PAPER}s?:? (?:no\.? ?|#)\d\d?\b"
    rf"|(?P<dated_only>letter agreement|side letter|amended|amendment))(?![a-z])",
    re.IGNORECASE,
)
_LEADS_TO_DATE = re.compile(
    r"(?: (?:to|of)(?: the)? lease)?[ ,(]*(?:dated|of|signed|executed|made)?(?: as of| on)? ?", re.I
)
_LISTED = re.compile(rf"(?:(?<=; )|(?<=\t))({any_of(ORDINALS)})(?=,? (?:dated )?\w)", re.IGNORECASE)


def is_ordinary_amendment(words: str) -> bool:
    """Whether the words name a numbered amendment, and no agreement outside the lease's papers."""
    is_numbered = any(not match["dated_only"] for match in NAMED.finditer(words))
    return is_numbered and not re.search(r"(?i)\b(?:side|oral|verbal|letter|e-?mail|not|omit)", words)


def named_amendments(statements: Iterable[tuple[str, Pin]]) -> tuple[NamedAmendment, ...]:
    """Each statement is a sentence or row that may name some, with its pin."""
    found: dict[str, NamedAmendment] = {}
    for text, pin in statements:
        if re.match(r"(?i)[^\t]{0,20}amendments?\b[^\t]{0,20}\t", text):
            text = re.sub(r"(?i)Amendment Amendment", "Amendment", _LISTED.sub(r"\1 Amendment", text))
        for match in NAMED.finditer(text):
            after = text[match.end() : match.end() + 80]
            dates = (figure for figure in find_figures(after) if figure.shape is Shape.DATE)
            dated = next((figure.day for figure in dates if _LEADS_TO_DATE.fullmatch(after, 0, figure.start)), None)
            name = "amendment" if match[0].lower() == "amended" else match[0]
            key = f"{name} {dated}" if match["dated_only"] else name.casefold()
            if (dated or not match["dated_only"]) and (key not in found or found[key].dated is None):
                found[key] = NamedAmendment(name, dated, pin)
    return tuple(found.values())
