"""A sentence that the model is unsure of is read again without its neighbours, and the two readings are averaged.

Much of that doubt comes from the words around it, such as a prompt for exceptions or a column's heading.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from reading.claims.outputs import DISCLOSES, Output, Stance
from reading.clauses.records import Clause, Paragraph
from reading.encoder.runtime import AdaptedEncoder, Scores
from reading.encoder.tokens import Tokens

UNSURE_WITHIN = 2.2  # a score this near nought, or this near its rival's, is a chance between 10% and 90%


def scores_of(paragraphs: Sequence[Paragraph], outputs: Sequence[Output], encoder: AdaptedEncoder) -> list[Scores]:
    """For each paragraph, a row of calibrated scores for each token."""
    scores = [raw / encoder.temperature for raw in encoder.scores([each.wording.tokens for each in paragraphs])]
    items = {output.topic for output in outputs if output.stance is Stance.REMARKS}
    roles = np.array([output.stance is Stance.GIVES for output in outputs])
    deciding = np.array([output.topic in items or output == DISCLOSES for output in outputs]) & ~roles
    again: list[tuple[Tokens, Scores, Tokens]] = []
    for paragraph, rows in zip(paragraphs, scores, strict=True):
        of_roles, of_flags = rows[:, roles], rows[:, deciding]
        for sentence in paragraph.clauses:
            if _is_unsure(sentence, of_roles, of_flags) and (alone := sentence.tokens_alone()):
                again.append((paragraph.wording.tokens, rows, alone))
    for (tokens, rows, alone), raw in zip(again, encoder.scores([alone for _, _, alone in again]), strict=True):
        _average_into(rows, tokens, raw / encoder.temperature, alone)
    return scores


def _is_unsure(sentence: Clause, roles: Scores, flags: Scores) -> bool:
    wording = sentence.paragraph.wording
    figures = (each for each in wording.figures if sentence.start <= each.start < sentence.end)
    ranked = (np.sort(roles[wording.tokens.within(each.start, each.end) or [0]].mean(axis=0)) for each in figures)
    strongest = flags[wording.tokens.within(sentence.start, sentence.end)].max(axis=0, initial=-np.inf)
    return bool((abs(strongest) < UNSURE_WITHIN).any()) or any(each[-1] - each[-2] < UNSURE_WITHIN for each in ranked)


def _average_into(rows: Scores, tokens: Tokens, other_rows: Scores, other: Tokens) -> None:
    by_place: defaultdict[tuple[int, int], list[Scores]] = defaultdict(list)
    for place, row in zip(other.places, other_rows, strict=True):
        by_place[place].append(row)
    for at, place in enumerate(tokens.places):
        if place != (0, 0) and by_place[place]:
            rows[at] = (rows[at] + by_place[place].pop(0)) / 2
