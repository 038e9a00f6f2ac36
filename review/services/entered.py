"""The words and values that a person types into an annotation."""

import re

from foundation.records.stored import storable
from reading.values import Kind, UnreadableValue, Value, parse_value

LONGEST_NOTE = 10_000
_DIGITS = re.compile(r"\.?\d(?:[\d.,]*\d)?")
_AS_DOLLARS = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d\d?)?")


class AnnotationRefused(ValueError):
    """The message names the cause, in words for the person who typed it."""


class ChangedMeanwhile(AnnotationRefused):
    """Saving would replace what a colleague saved while the form was open."""


def typed_value(kind: Kind, typed: str) -> Value | None:
    """A scan's figures are read with allowance for its faults. A person's slip is refused, since they can mend it."""
    if not typed.strip():
        return None
    try:
        value = parse_value(kind, typed)
    except UnreadableValue as unreadable:
        raise AnnotationRefused(f"{storable(str(unreadable))}.") from None
    if kind is Kind.MONEY and value.cents < 0:
        raise AnnotationRefused("An amount that a tenant states is never below zero. Give it as the page does.")
    if kind is Kind.MONEY and any(not _AS_DOLLARS.fullmatch(figure) for figure in _DIGITS.findall(typed)):
        raise AnnotationRefused(
            f'"{storable(typed.strip(), 60)}" could be read in two ways. '
            "Write a point before the cents and commas only between thousands, as in 1,600.50."
        )
    return value


def typed_words(text: str, if_empty: str) -> str:
    if not text.strip():
        raise AnnotationRefused(if_empty)
    if len(text) > LONGEST_NOTE:
        raise AnnotationRefused(f"That is {len(text):,} characters, and the most is {LONGEST_NOTE:,}.")
    return storable(text.strip())
