"""A second opinion on a figure's role, from the bare words around it.

The encoder can be sure of a wrong role for a figure's place in its sentence. A linear model of the label is too simple
to make the same mistakes, so the two are added.
"""

import re
import zlib
from functools import cache
from itertools import pairwise

import numpy as np
from safetensors.numpy import load_file

from reading.encoder.runtime import adapter_path
from reading.encoder.weights import Array
from reading.statements.tagging import ROLES, Wording

TASK = "label-words"
BUCKETS = 2**14
WORDS_BEFORE, WORDS_AFTER, NEAREST, STEM = 20, 6, 3, 5
# Words that it has never met make a figure look like no item, which is ignorance and not evidence.
UNKNOWN_WORDS_ALLOWANCE = 1.5


def label_scores(wording: Wording, index: int) -> Array:
    """For one of the paragraph's figures, a score for each role."""
    scores = np.asarray(_weights()[buckets_of(wording, index)].sum(axis=0), np.float32)
    scores[ROLES.index("other")] -= UNKNOWN_WORDS_ALLOWANCE
    return scores


def buckets_of(wording: Wording, index: int) -> list[int]:
    figure, text = wording.figures[index], wording.text
    start, end = wording.sentence_at(figure.start)
    earlier = [each.end for each in wording.figures if start < each.end <= figure.start and each.shape is figure.shape]
    later = [each.start for each in wording.figures if figure.end <= each.start and each.shape is figure.shape]
    is_bare = len(_stems(text[start : figure.start])) < NEAREST or "\t" in text
    sentence = _stems(f"{wording.context} {text[: figure.start]}" if is_bare else text[start : figure.start])
    label = (_stems(text[max(earlier) : figure.start]) if earlier else sentence)[-WORDS_BEFORE:]
    after = _stems(text[figure.end : min([end, *later])])[:WORDS_AFTER]
    groups = {
        "label": [*label, *map(" ".join, pairwise(label))],
        "nearest": label[-NEAREST:],
        "sentence": sentence[-WORDS_BEFORE:] if earlier else [],
        "after": [*after, *map(" ".join, pairwise(after[:NEAREST]))],
        "shape": [figure.shape.name, f"{figure.shape.name} {bool(earlier)}"],
    }
    return sorted({zlib.crc32(f"{name} {each}".encode()) % BUCKETS for name, group in groups.items() for each in group})


def _stems(text: str) -> list[str]:
    return [word[:STEM] for word in re.findall(r"[a-z]{2,}", text.lower())]


@cache
def _weights() -> Array:
    return np.asarray(load_file(adapter_path(TASK))["weights"], np.float32)
