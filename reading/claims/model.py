"""Claims from the trained model, which scores every token of a paragraph for every output."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from reading.claims.outputs import NO_TOPIC, Output, Stance
from reading.claims.records import FAINT, Claim
from reading.claims.second_look import scores_of
from reading.clauses.records import Clause, Paragraph
from reading.encoder.runtime import Scores, adapted_encoder

TASK = "claims"
# A claim's words are the tokens that score at least this share of its strongest.
CARRIES = 0.4


def model_claims(paragraphs: Sequence[Paragraph]) -> tuple[list[Claim], list[Output]]:
    """The claims, and all that the model can claim. Raises ModelUnavailable."""
    encoder = adapted_encoder(TASK)
    outputs = [Output(Stance(stance), topic) for stance, topic in encoder.record["outputs"]]
    roles = [output for output in outputs if output.stance is Stance.GIVES]
    claims: list[Claim] = []
    for paragraph, scores in zip(paragraphs, scores_of(paragraphs, outputs, encoder), strict=True):
        claims += _of_figures(paragraph, roles, scores[:, : len(roles)])
        claims += _of_sentences(paragraph, outputs[len(roles) :], 1 / (1 + np.exp(-scores[:, len(roles) :].clip(-30))))
    return claims, outputs


def _of_figures(paragraph: Paragraph, roles: Sequence[Output], scores: Scores) -> Iterator[Claim]:
    for figure in paragraph.wording.figures:
        pooled = scores[paragraph.wording.tokens.within(figure.start, figure.end) or [0]].mean(axis=0)
        raised = np.exp(pooled - pooled.max())
        for role, chance in zip(roles, (raised / raised.sum()).tolist(), strict=True):
            if chance >= FAINT and role != NO_TOPIC:
                yield Claim(role.stance, role.topic, Clause(paragraph, figure.start, figure.end), chance, figure)


def _of_sentences(paragraph: Paragraph, outputs: Sequence[Output], chances: Scores) -> Iterator[Claim]:
    """A sentence has its strongest token's probability, so a short exception is not drowned by a long denial."""
    tokens = paragraph.wording.tokens
    for sentence in paragraph.clauses:
        within = tokens.within(sentence.start, sentence.end)
        for column in np.flatnonzero(chances[within].max(axis=0, initial=0) >= FAINT).tolist():
            output = outputs[column]
            runs = _runs([tokens.places[at] for at in within], chances[within, column].tolist())
            if output.stance is not Stance.NAMES:
                runs = [(runs[0][0], runs[-1][1], max(chance for _, _, chance in runs))]
            for start, end, chance in runs:
                yield Claim(output.stance, output.topic, Clause(paragraph, max(start, sentence.start), end), chance)


def _runs(places: Sequence[tuple[int, int]], chances: Sequence[float]) -> list[tuple[int, int, float]]:
    least = CARRIES * max(chances)
    groups = groupby(zip(places, chances, strict=True), key=lambda token: token[1] >= least)
    runs = [list(group) for carries, group in groups if carries]
    return [(run[0][0][0], run[-1][0][1], max(chance for _, chance in run)) for run in runs]
