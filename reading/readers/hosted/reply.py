"""A model's reply, forgiven its syntax and never its content."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from reading.readers.hosted.prompt import ANSWER_FIELDS, DISCLOSURE_FIELDS, DISCLOSURES
from reading.readers.records import Basis

_THINKING = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)
_STRING_OR_TRAILING_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+")|,\s*(?=[}\]])')
MOST_OBJECTS_TRIED = 20


class Rubbish(Exception):
    """The reply answers for no item, or answers twice."""


@dataclass(frozen=True)
class Answer:
    entry: str
    remark: str
    basis: Basis
    value: str
    why: str


@dataclass(frozen=True)
class Disclosed:
    topic: str
    quote: str
    sum: str


def parse_reply(reply: str, keys: Sequence[str]) -> dict[str, Answer]:
    """The items that it answers in due form. Any other key, a verdict included, is ignored."""
    found = [answers for each in objects_in(reply) if (answers := _answers(each, keys))]
    if not found or any(answers != found[0] for answers in found):
        raise Rubbish
    return found[0]


def parse_disclosures(reply: str) -> tuple[Disclosed, ...]:
    """One that is not in due form is given with no quote, so that the gate sets it aside and says so."""
    holders = (each for found in objects_in(reply) for each in (found, found.get("items")) if isinstance(each, dict))
    lists = (given if isinstance(given, list) else [given] for each in holders if (given := each.get(DISCLOSURES)))
    return tuple(dict.fromkeys(_disclosed(given) for each in lists for given in each))


def _disclosed(given: object) -> Disclosed:
    fields = (given.get(name) if isinstance(given, dict) else None for name in DISCLOSURE_FIELDS)
    return Disclosed(*(words.strip() if isinstance(words, str) else "" for words in fields))


def objects_in(reply: str) -> list[dict[str, Any]]:
    """The JSON objects among whatever fences and prose surround them."""
    text = _THINKING.sub("", reply)
    text = _STRING_OR_TRAILING_COMMA.sub(lambda found: found[1] or "", text[max(text.find("{"), 0) :])
    # Numbers stay text, so that no amount passes through a float.
    decoder = json.JSONDecoder(object_pairs_hook=_once_each, parse_float=str, parse_int=str, strict=False)
    objects, at = [], 0
    for _ in range(MOST_OBJECTS_TRIED):
        if (start := text.find("{", at)) < 0:
            break
        at = start + 1
        with suppress(ValueError, RecursionError):
            found, at = decoder.raw_decode(text, start)
            objects.append(found)
    return objects


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) != len(pairs):
        raise Rubbish
    return found


def _answers(found: dict[str, Any], keys: Sequence[str]) -> dict[str, Answer]:
    if isinstance(found.get("items"), dict) and "items" not in keys:
        found = found["items"]
    return {key: answer for key in keys if (answer := _answer(found.get(key)))}


def _answer(given: object) -> Answer | None:
    if not isinstance(given, dict) or "value" not in given:
        return None
    if not all(isinstance(given.get(name), str | None) for name in ANSWER_FIELDS):
        return None
    words = {name: (given.get(name) or "").strip() for name in ANSWER_FIELDS}
    try:
        return Answer(words["entry"], words["remark"], Basis(words["basis"].lower()), words["value"], words["why"])
    except ValueError:
        return None
