"""The trained reader of remarks: a basis, and a choice among the values that code derived."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from reading.encoder.runtime import Scores, adapted_encoder
from reading.readers.candidates import Candidate, Step
from reading.readers.records import Basis
from reading.readers.remark_case import RemarkCase
from reading.values import Value

TASK = "remarks"
# The model scores a start and a change apart, so it overrates doing both: a stated figure is nearly always the result.
TWO_FIGURE_HANDICAP = 2.0


@dataclass(frozen=True)
class Outcome:
    basis: Basis
    candidate: Candidate | None  # None where the remark declines
    probability: float

    @property
    def value(self) -> Value | None:
        return self.candidate.value if self.candidate else None


def read_remarks(cases: Sequence[RemarkCase]) -> list[list[Outcome]]:
    """For each remark, its possible readings, likeliest first. Raises ModelUnavailable."""
    encoder = adapted_encoder(TASK)
    scores = encoder.scores([case.tokens for case in cases])
    return [rank_outcomes(case, rows, encoder.temperature) for case, rows in zip(cases, scores, strict=True)]


def rank_outcomes(case: RemarkCase, scores: Scores, temperature: float) -> list[Outcome]:
    pooled = np.einsum("mt,ts->ms", case.pooling, scores) / temperature
    bases = dict(zip(Basis, _softmax(pooled[0, : len(Basis)]), strict=True))
    routes: defaultdict[Value | None, list[tuple[float, Candidate]]] = defaultdict(list)
    handicaps = np.array([TWO_FIGURE_HANDICAP * _uses_two_figures(each) for each in case.candidates], np.float32)
    shares = _softmax(pooled.flatten()[case.cells].sum(axis=1) - handicaps)
    for share, candidate in zip(shares, case.candidates, strict=True):
        routes[candidate.value].append((share, candidate))
    outcomes = [Outcome(Basis.DECLINES, None, bases[Basis.DECLINES])]
    for ways in routes.values():
        likeliest = max(ways, key=lambda way: way[0])[1]
        share = sum(way[0] for way in ways)
        outcomes += [Outcome(basis, likeliest, bases[basis] * share) for basis in (Basis.ASSERTS, Basis.RECORDS)]
    return sorted(_with_asserted_default(outcomes), key=lambda outcome: -outcome.probability)


def _uses_two_figures(candidate: Candidate) -> bool:
    return candidate.start.mention is not None and candidate.step.how is not Step.NONE


def _with_asserted_default(outcomes: list[Outcome]) -> list[Outcome]:
    """To assert on a yes-or-no item is to say Yes. Where basis and value disagree, Yes takes No's rank."""
    asserted = {each.value: each for each in outcomes if each.basis is Basis.ASSERTS}
    yes, no = asserted.get(Value.of_answer(True)), asserted.get(Value.of_answer(False))
    if yes is None or no is None:
        return outcomes
    merged = replace(yes, probability=max(yes.probability, min(no.probability, 0.6)))
    return [merged if each is yes else each for each in outcomes if each is not no]


def _softmax(scores: Scores) -> list[float]:
    raised = np.exp(scores.astype(np.float64) - scores.max())
    return [float(share) for share in raised / raised.sum()]
