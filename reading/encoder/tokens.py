"""Text as the encoder sees it: figures replaced by stand-ins, then cut into tokens that remember their place."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from reading.encoder.base_files import base_files

POSITION_BUCKETS = 256
FARTHEST_POSITION = 512


@dataclass(frozen=True, slots=True)
class StandIn:
    """Words that the model reads in place of `text[start:end]`. It judges a figure's role; code keeps its value."""

    start: int
    end: int
    words: str


@dataclass(frozen=True)
class Tokens:
    ids: tuple[int, ...]
    places: tuple[tuple[int, int], ...]  # in the original text; (0, 0) for the context and the separators

    def within(self, start: int, end: int) -> list[int]:
        return [index for index, (left, right) in enumerate(self.places) if left < end and right > start]


@cache
def _tokenizer() -> Tokenizer:
    with base_files().tokenizer.opened(lambda path: path.open("rb")) as file:
        tokenizer = Tokenizer.from_buffer(file.read())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # a "[SEP]" that a tenant types is only text
    return tokenizer


def tokenize(context: str, text: str, stand_ins: Iterable[StandIn]) -> Tokens:
    shown, origins = _with_stand_ins(text, stand_ins)
    encoding = _tokenizer().encode(context, shown)
    places = []
    for sequence, (left, right) in zip(encoding.sequence_ids, encoding.offsets, strict=True):
        letters = [origins[at] for at in range(left, right) if not shown[at].isspace()] if sequence == 1 else []
        places.append((letters[0][0], letters[-1][1]) if letters else (0, 0))
    return Tokens(tuple(encoding.ids), tuple(places))


def _with_stand_ins(text: str, stand_ins: Iterable[StandIn]) -> tuple[str, list[tuple[int, int]]]:
    shown: list[str] = []
    origins: list[tuple[int, int]] = []
    reached = 0
    for stand_in in [*sorted(stand_ins, key=lambda each: each.start), StandIn(len(text), len(text), "")]:
        if stand_in.start >= reached:
            shown += [_uncapitalised(text[reached : stand_in.start]), stand_in.words]
            origins += [(at, at + 1) for at in range(reached, stand_in.start)]
            origins += [(stand_in.start, stand_in.end)] * len(stand_in.words)
            reached = stand_in.end
    return "".join(shown), origins


def _uncapitalised(text: str) -> str:
    """The vocabulary has few words in capitals, so a shouted passage is read in lower case."""
    lowered = text.lower()
    return lowered if len(text) > 6 and text.isupper() and len(lowered) == len(text) else text


def distance_buckets(length: int) -> NDArray[np.int64]:
    """The encoder's position row for each distance from `length - 1` down to `1 - length`: near exact, far in logs."""
    distances = np.arange(length - 1, -length, -1)
    near = POSITION_BUCKETS // 2
    scaled = np.log(np.maximum(np.abs(distances), near) / near) / np.log((FARTHEST_POSITION - 1) / near)
    buckets = np.where(np.abs(distances) <= near, distances, np.sign(distances) * (np.ceil(scaled * (near - 1)) + near))
    return np.asarray(np.clip(buckets + POSITION_BUCKETS, 0, 2 * POSITION_BUCKETS - 1), np.int64)
