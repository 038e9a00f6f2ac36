"""Runs of words and how each is inked, whatever sets them."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from certificates.rows import Row
from review.reports.exception_table import quote_parts


class Ink(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    QUIET = "quiet"
    STRUCK = "struck"
    ADDED = "added"


class Words(NamedTuple):
    text: str
    ink: Ink = Ink.PLAIN


def on_one_line(runs: Iterable[Words]) -> tuple[Words, ...]:
    """A page's line breaks and tabs are no part of its words."""
    spaced = [Words(re.sub(r"\s+", " ", text), ink) for text, ink in runs if text]
    if spaced:
        spaced[0] = spaced[0]._replace(text=spaced[0].text.lstrip())
        spaced[-1] = spaced[-1]._replace(text=spaced[-1].text.rstrip())
    return tuple(spaced)


def quote_of(row: Row) -> tuple[Words, ...]:
    """Words that a paper leaves out are on no page, so the notice of them holds them."""
    if row.code == "left-out":
        return (Words(row.message.partition('"')[2].removesuffix('"'), Ink.STRUCK),)
    return on_one_line(Words(text, Ink.STRUCK if struck else Ink.PLAIN) for text, struck in quote_parts(row))


def is_removal(row: Row) -> bool:
    """Its words are the form's, which the paper strikes or leaves out. Quoted bare, they would say the opposite."""
    quote = quote_of(row)
    return bool(quote) and all(ink is Ink.STRUCK for text, ink in quote if re.search(r"[^\W\d]", text))
