"""The training loop that both adapters share."""

import random
import sys
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

import torch
from torch import Tensor

from evals.training.network import Tagger
from reading.encoder.tokens import Tokens

TOKENS_A_STEP = 400
WARM_UP = 0.03
HEAD_RATE = 4  # the head starts from nothing, so it learns faster than the adapter
REPORT_EVERY = 50


class Example(Protocol):
    @property
    def tokens(self) -> Tokens: ...


AnyExample = TypeVar("AnyExample", bound=Example)


def train(
    tagger: Tagger,
    epochs: Sequence[Sequence[AnyExample]],
    loss_of: Callable[[AnyExample, Tensor], Tensor],
    rate: float,
    after_epoch: Callable[[], None],
) -> None:
    chance = random.Random(0)
    plan = [_batches(examples, chance) for examples in epochs]
    steps = sum(map(len, plan))
    groups = [
        {"params": [value], "lr": rate * (HEAD_RATE if name.startswith("head") else 1)}
        for name, value in tagger.adapter.items()
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps)
    )
    losses: list[float] = []
    for batches in plan:
        tagger.centre_on([batch[0].tokens for batch in batches[:30]])
        tagger.is_training = True
        for batch in batches:
            scores = tagger.scores([example.tokens for example in batch])
            loss = torch.stack([loss_of(*pair) for pair in zip(batch, scores, strict=True)]).mean()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(tagger.adapter.values(), 2.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            losses.append(loss.item())
            if len(losses) % REPORT_EVERY == 0:
                recent = sum(losses[-REPORT_EVERY:]) / REPORT_EVERY
                print(f"step {len(losses)} of {steps}: loss {recent:.3f}", file=sys.stderr, flush=True)
        after_epoch()


def predict(tagger: Tagger, examples: Sequence[Example]) -> list[Tensor]:
    tagger.is_training = False
    with torch.no_grad():
        return [tagger.scores([example.tokens])[0] for example in examples]


def _batches(examples: Sequence[AnyExample], chance: random.Random) -> list[list[AnyExample]]:
    """Passages of like length go together, since padding costs as much as text."""
    batches: list[list[AnyExample]] = [[]]
    for example in sorted(examples, key=lambda each: len(each.tokens.ids) + 3 * chance.random()):
        if len(example.tokens.ids) * len(batches[-1]) > TOKENS_A_STEP:
            batches.append([])
        batches[-1].append(example)
    chance.shuffle(batches)
    return batches
