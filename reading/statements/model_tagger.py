"""Tag paragraphs with the trained statement model."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from reading.encoder.runtime import Scores, adapted_encoder
from reading.statements.label_words import label_scores
from reading.statements.tagging import FLAGS, MAYBE_TENANT, NAME_FLAGS, ROLES, Name, Tags, Wording

TASK = "statements"
# Set on the test buildings that docs/figures.md names as used for development.
ENCODER_WEIGHT = LABEL_WEIGHT = 0.6


def tag_with_model(wordings: Sequence[Wording]) -> list[Tags]:
    """Raises ModelUnavailable."""
    scores = adapted_encoder(TASK).scores([wording.tokens for wording in wordings])
    return [tags_from_scores(*pair) for pair in zip(wordings, scores, strict=True)]


def tags_from_scores(wording: Wording, scores: Scores) -> Tags:
    within = wording.tokens.within
    roles = []
    for index, figure in enumerate(wording.figures):
        encoded = scores[within(figure.start, figure.end) or [0], : len(ROLES)].mean(axis=0)
        raised = np.exp(ENCODER_WEIGHT * encoded + LABEL_WEIGHT * label_scores(wording, index))
        roles.append(dict(zip(ROLES, (raised / raised.sum()).tolist(), strict=True)))
    chances = (1 / (1 + np.exp(-scores[:, len(ROLES) :]))).astype(np.float32)
    flags = [
        dict(zip(FLAGS, chances[within(*span) or [0]].max(axis=0).tolist(), strict=True)) for span in wording.sentences
    ]
    names = [Name(flag, *run) for flag in NAME_FLAGS for run in _runs(wording, chances[:, FLAGS.index(flag)], 0.3)]
    names += [Name(MAYBE_TENANT, *run) for run in _runs(wording, chances[:, FLAGS.index("tenant")], 0.04)]
    own_words = [(start, end) for start, end, _ in _runs(wording, chances[:, FLAGS.index("own")], 0.4)]
    return Tags(roles, flags, names, own_words)


def _runs(wording: Wording, chances: Scores, least: float) -> Iterator[tuple[int, int, float]]:
    """Stretches of consecutive tokens at or over `least`, each with its mean probability."""
    placed = [(place, float(chance)) for place, chance in zip(wording.tokens.places, chances, strict=True) if place[1]]
    for is_in, group in groupby(placed, key=lambda token: token[1] >= least):
        if is_in:
            run = list(group)
            yield run[0][0][0], run[-1][0][1], sum(chance for _, chance in run) / len(run)
