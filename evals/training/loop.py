"""The training loop that both adapters share."""

import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

import torch
from torch import Tensor

from evals.training.network import Tagger

TOKENS_A_STEP = 400
WARM_UP = 0.03
HEAD_RATE = 4  # it starts from nothing, so it learns faster
LEAST_WEIGHT = 0.3  # of the mean loss, added to each line's
REPORT_EVERY = 200
TEMPERATURES = [1 + step / 10 for step in range(16)]  # those tried in calibration


@dataclass(frozen=True)
class Plan:
    layers: int
    rate: float
    # The share of the text in each pass. Most lines are learned at once, so later passes favour the rest.
    passes: tuple[float, ...]
    up_rate: float = 1.0  # times the rate, for each adapter's second matrix, which also starts from nothing
    seed: int = 0
    turns_denials: bool = False  # also teach each plain denial with its "not" taken out
    without: tuple[str, ...] = ()  # writers whose text joins in a later round, which then need not start afresh
    is_averaged: bool = False  # with the round before


class Example(Protocol):
    @property
    def ids(self) -> tuple[int, ...]: ...


AnyExample = TypeVar("AnyExample", bound=Example)


def train(
    tagger: Tagger,
    sources: Sequence[Callable[[], AnyExample]],
    loss_of: Callable[[AnyExample, Tensor], Tensor],
    plan: Plan,
) -> None:
    """A source gives a fresh variant of one line each time that it is called."""
    chance = random.Random(plan.seed)
    trained = {name: value for name, value in tagger.named_parameters() if value.requires_grad}
    rates = [plan.rate * (HEAD_RATE if "head" in name else plan.up_rate if "lora_B" in name else 1) for name in trained]
    groups = [{"params": [value]} for value in trained.values()]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    losses = dict.fromkeys(range(len(sources)), 1.0)
    for number, share in enumerate(plan.passes):
        examples = {at: sources[at]() for at in _hardest(losses, share, chance)}
        tagger.prepare([example.ids for example in examples.values()])
        tagger.centre_on([example.ids for example in list(examples.values())[:30]])
        tagger.train()
        batches = _batches(examples, chance)
        for step, batch in enumerate(batches):
            done = (sum(plan.passes[:number]) + share * (step + 0.5) / len(batches)) / sum(plan.passes)
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * min(done / WARM_UP, 1 - done)
            scores = tagger([examples[at].ids for at in batch])
            each = torch.stack([loss_of(examples[at], rows) for at, rows in zip(batch, scores, strict=True)])
            each.mean().backward()
            torch.nn.utils.clip_grad_norm_(trained.values(), 2.0)
            optimiser.step()
            optimiser.zero_grad()
            losses.update(zip(batch, each.tolist(), strict=True))
            if step % REPORT_EVERY == 0:
                print(f"{done:.0%}: loss {sum(losses.values()) / len(losses):.3f}", file=sys.stderr, flush=True)


def predict(tagger: Tagger, examples: Sequence[Example]) -> list[Tensor]:
    tagger.eval()
    tagger.prepare([example.ids for example in examples])
    with torch.no_grad():
        return [tagger([example.ids])[0] for example in examples]


def _hardest(losses: dict[int, float], share: float, chance: random.Random) -> list[int]:
    """A sample without replacement, weighted by each line's last loss. None is ever out of the draw."""
    least = LEAST_WEIGHT * sum(losses.values()) / len(losses)
    waits = {at: chance.expovariate(loss + least) for at, loss in losses.items()}
    return sorted(waits, key=waits.__getitem__)[: round(share * len(waits))]


def _batches(examples: dict[int, AnyExample], chance: random.Random) -> list[list[int]]:
    """Passages of like length go together, since padding costs as much as text."""
    batches: list[list[int]] = [[]]
    for at in sorted(examples, key=lambda at: len(examples[at].ids) + 3 * chance.random()):
        if len(examples[at].ids) * len(batches[-1]) > TOKENS_A_STEP:
            batches.append([])
        batches[-1].append(at)
    chance.shuffle(batches)
    return batches
