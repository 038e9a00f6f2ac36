"""Train the remark adapter, and calibrate it on writers that it was not trained on."""

import math
import random
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from evals.training.form_remarks import form_wording_as_remarks, plausible_box
from evals.training.loop import predict, train
from evals.training.network import Tagger
from evals.training.remark_data import LabelledRemark, LabelledText, load_texts
from reading.catalogue import default_catalogue
from reading.encoder.tokens import Tokens
from reading.readers.records import Basis
from reading.readers.remark_case import OUTPUTS
from reading.readers.remark_model import Outcome, rank_outcomes
from reading.statements.tagging import ITEM_KEYS

LAYERS = 10
TEMPERATURES = [1 + step / 10 for step in range(16)]
# The share of paragraphs also shown against an item that they do not speak of, as a wrong routing would.
MISROUTED = 0.25


@dataclass(frozen=True)
class RemarkExample:
    labelled: LabelledRemark

    @property
    def tokens(self) -> Tokens:
        return self.labelled.case.tokens


def train_remarks(out: Path, epochs: int, rate: float, held_out: Collection[str], start_from: Path | None) -> None:
    chance = random.Random(0)
    remarks, paragraphs = list(load_texts("remarks")), list(load_texts("paragraphs"))
    seen = _examples([text for text in remarks + paragraphs if text.writer not in held_out])
    unseen = _examples([text for text in remarks + paragraphs if text.writer in held_out])
    seen += [RemarkExample(labelled) for labelled in form_wording_as_remarks(chance)]
    routable = [text for text in paragraphs if text.items and text.writer not in held_out]
    plan = [
        seen + [_misrouted(text, chance) for text in routable if chance.random() < MISROUTED] for _ in range(epochs)
    ]
    tagger = Tagger(len(OUTPUTS), LAYERS, start_from)
    train(tagger, plan, _loss, rate, lambda: tagger.save(out, _calibrate(tagger, unseen)))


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
    if not unseen:
        return 1.0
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
