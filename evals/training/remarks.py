"""Train the remark adapter, and calibrate it on writers that it was not trained on."""

import math
import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from evals.training.form_remarks import form_wording_as_remarks, plausible_box
from evals.training.loop import TEMPERATURES, Plan, predict, train
from evals.training.network import Tagger, Trained
from evals.training.remark_data import LabelledRemark, LabelledText, load_texts
from evals.training.tags import ITEM_KEYS
from reading.catalogue import default_catalogue
from reading.readers.records import Basis
from reading.readers.remark_case import OUTPUTS
from reading.readers.remark_model import Outcome, rank_outcomes

ROUNDS = (
    Plan(layers=10, rate=7e-4, up_rate=1.5, passes=(1, 0.7, 0.5, 0.4, 0.3)),
    Plan(layers=10, rate=5e-4, passes=(1, 0.4), seed=1, is_averaged=True),
)
HELD_OUT = "sample-b"
# The share of paragraphs also shown against an item that they do not speak of, as a wrong routing would.
MISROUTED = 0.25


@dataclass(frozen=True)
class RemarkExample:
    labelled: LabelledRemark

    @property
    def ids(self) -> tuple[int, ...]:
        return self.labelled.case.tokens.ids


def train_remarks(plan: Plan, start: Path | None) -> Trained:
    chance = random.Random(plan.seed)
    remarks, paragraphs = list(load_texts("remarks")), list(load_texts("paragraphs"))
    seen = _examples([text for text in remarks + paragraphs if text.writer != HELD_OUT])
    seen += [RemarkExample(labelled) for labelled in form_wording_as_remarks(chance)]
    routable = [text for text in paragraphs if text.items]
    sources: list[Callable[[], RemarkExample]] = [
        *(partial(replace, example) for example in seen),
        *[lambda: _misrouted(chance.choice(routable), chance)] * round(MISROUTED * len(routable)),
    ]
    tagger = Tagger(len(OUTPUTS), plan.layers, start)
    train(tagger, sources, _loss, plan)
    unseen = _examples([text for text in remarks if text.writer == HELD_OUT])
    return Trained(tagger, _calibrate(tagger, unseen), [str(each) for each in OUTPUTS])


def _examples(texts: Sequence[LabelledText]) -> list[RemarkExample]:
    return [RemarkExample(labelled) for text in texts for labelled in text.items.values()]


def _misrouted(text: LabelledText, chance: random.Random) -> RemarkExample:
    item = default_catalogue().item(chance.choice([key for name, key in ITEM_KEYS.items() if name not in text.items]))
    case = next(iter(text.items.values())).case
    box = plausible_box(item, chance)
    return RemarkExample(LabelledRemark(replace(case, item=item, box=box), box, Basis.RECORDS))


def _loss(example: RemarkExample, scores: Tensor) -> Tensor:
    """The basis, plus the likelihood of every route to the right value taken together."""
    labelled, case = example.labelled, example.labelled.case
    pooled = torch.from_numpy(case.pooling) @ scores
    basis = torch.tensor(list(Basis).index(labelled.basis))
    loss = functional.cross_entropy(pooled[0, : len(Basis)], basis, label_smoothing=0.01)
    right = [index for index, candidate in enumerate(case.candidates) if candidate.value == labelled.certified]
    if labelled.basis is Basis.DECLINES or not right:
        return loss
    by_candidate = pooled.flatten()[torch.from_numpy(case.cells)].sum(1)
    return loss - by_candidate.log_softmax(0)[right].logsumexp(0)


def _calibrate(tagger: Tagger, unseen: Sequence[RemarkExample]) -> float:
    """The temperature under which the held-out labels are likeliest."""
    scored = list(zip((example.labelled for example in unseen), predict(tagger, unseen), strict=True))

    def ranked(temperature: float) -> list[tuple[LabelledRemark, list[Outcome]]]:
        return [(labelled, rank_outcomes(labelled.case, rows.numpy(), temperature)) for labelled, rows in scored]

    def likelihood(temperature: float) -> float:
        shares = (sum(o.probability for o in found if _is_right(label, o)) for label, found in ranked(temperature))
        return sum(math.log(share) for share in shares if share)

    best = max(TEMPERATURES, key=likelihood)
    right = sum(_is_right(labelled, outcomes[0]) for labelled, outcomes in ranked(best))
    print(f"held out: {right} of {len(unseen)} right, temperature {best:.1f}", file=sys.stderr, flush=True)
    return best


def _is_right(labelled: LabelledRemark, outcome: Outcome) -> bool:
    return (outcome.basis, outcome.value) == (labelled.basis, labelled.certified)
