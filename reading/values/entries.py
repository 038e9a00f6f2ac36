"""One whole entry (a box, a cell, a typed reading) as a value."""

import re
from functools import lru_cache

from reading.values.figure import Shape
from reading.values.figures import find_figures
from reading.values.typed import Kind, Value

LONGEST_ENTRY = 300
KIND_NAMES = {
    Kind.MONEY: "an amount of money",
    Kind.DATE: "a date",
    Kind.COUNT: "a whole number",
    Kind.YES_NO: "yes or no",
}

_NIL = re.compile(r"(?:none|nil|no|nothing|zero|-0-)(?: (?:known|held|paid|left|remaining))?")
_YES = re.compile(r"yes|y|true")
_NO = re.compile(r"n|false|no defaults?")
_NEGATIVE = re.compile(r"[-−–] ?(?P<lead>[$\d].*)|\$ ?[-−–] ?(?P<inner>[\d.,]+)|\$? ?\((?P<bracketed>[$\d][^()]*)\)")
_AROUND = {
    Kind.MONEY: re.compile(r"(?:only|usd|(?:/|per |a )? ?(?:mo|month)|monthly)?"),
    Kind.DATE: re.compile(
        r"(?:the|(?:mon|tues|wednes|thurs|fri|satur|sun)day,?(?: the)?)? ?(?:t?\d\d?:\d\d\S*(?: [ap]m)?)?"
    ),
    Kind.COUNT: re.compile(r"(?:options?|renewals?)? ?(?:remaining|left)?"),
}


class UnreadableValue(ValueError):
    """The entry is not one value of its kind. The message names the cause."""


@lru_cache(maxsize=4096)
def parse_value(kind: Kind, entry: str, *, day_first: bool = False) -> Value:
    """The value that the whole entry spells. Numeric dates are month first unless `day_first` or impossible."""
    words = " ".join(entry.split()).removesuffix(".")
    value = (
        None if len(words) > LONGEST_ENTRY else _from_words(kind, words.casefold()) or _signed(kind, words, day_first)
    )
    if value is None:
        raise UnreadableValue(f'"{words[:60]}" is not {KIND_NAMES[kind]}')
    return value


def _from_words(kind: Kind, words: str) -> Value | None:
    if _NIL.fullmatch(words):
        return Value.nil(kind)
    if kind is Kind.YES_NO and (_YES.fullmatch(words) or _NO.fullmatch(words)):
        return Value.of_answer(bool(_YES.fullmatch(words)))
    return None


def _signed(kind: Kind, words: str, day_first: bool) -> Value | None:
    if kind is Kind.MONEY and (match := _NEGATIVE.fullmatch(words)):
        size = _from_figure(kind, match["lead"] or match["inner"] or match["bracketed"], day_first)
        return size and Value.of_cents(-size.cents)
    return _from_figure(kind, words, day_first)


def _from_figure(kind: Kind, words: str, day_first: bool) -> Value | None:
    figures = find_figures(words, day_first=day_first)
    if kind is Kind.YES_NO or not figures:
        return None
    figure = figures[0]
    around = f"{words[: figure.start]}{words[figure.end :]}".strip().casefold()
    if figure.shape is Shape.GARBLED or not _AROUND[kind].fullmatch(" ".join(around.split())):
        return None
    if figure.conflict:
        raise UnreadableValue(f'the words and the digits of "{words[:80]}" differ')
    return figure.as_value(kind)
