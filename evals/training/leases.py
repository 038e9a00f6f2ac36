"""Train the lease adapter: the role of each figure and how it is meant, what each sentence grants, and the names."""

import random
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from evals.training.lease_data import TaggedPaper, load_tagged_papers, tagged_passages
from evals.training.lease_layouts import laid_out
from evals.training.loop import TEMPERATURES, Plan, predict, train
from evals.training.network import Tagger, Trained
from reading.claims.model import TASK as CLAIMS
from reading.encoder.runtime import adapter_path
from reading.leases.facts import Found
from reading.leases.outputs import (
    FIRST_MODE,
    FIRST_NAME,
    FIRST_STATEMENT,
    MODES,
    NO_ROLE,
    OUTPUTS,
    ROLES,
    fitting_roles,
)
from reading.leases.passages import LONGEST_PASSAGE, Passage

_LAST = ("tables", "confirmations", "plain-rights")
_WHOLE_PAPERS = ("as-filed", "later-papers", "offices", "shops-and-sheds", "space-amendments")
_FIGURES = ("boilerplate", "changes", "confirmations", "key-clauses", "tables", *_WHOLE_PAPERS)
_LATE = ("look-alikes", "changes", "key-clauses", *_LAST)
ROUNDS = (
    Plan(9, 8e-4, (1, 0.6, 0.5, 0.4), up_rate=2.0, without=("as-filed", *_LATE)),
    Plan(9, 6e-4, (0.9, 0.4, 0.3), up_rate=1.5, seed=1, without=_LATE),
    Plan(9, 5e-4, (1, 0.45, 0.35, 0.25), up_rate=1.5, seed=2, without=_LAST),
    Plan(9, 3.5e-4, (1, 0.4, 0.3, 0.2), up_rate=1.2, seed=3, without=("plain-rights",)),
    Plan(9, 2.5e-4, (1, 0.25, 0.2, 0.15), up_rate=1.2, seed=4, without=_FIGURES),  # short, and mostly of rights
)
LAYOUTS = 4
TOKEN_WEIGHT, NAME_WEIGHT, FIGURE_WEIGHT, MODE_WEIGHT = 1.2, 0.5, 1.5, 1.5

_bce = partial(functional.binary_cross_entropy_with_logits, reduction="none")
_IGNORED = -100  # as cross_entropy takes it


@dataclass(frozen=True)
class LeaseExample:
    ids: tuple[int, ...]
    marked: Tensor  # token by statement and name
    lines: Tensor  # line by token
    figures: Tensor  # figure by token, each row adding up to 1
    fitting: Tensor  # figure by role
    roles: Tensor
    modes: Tensor


def train_leases(plan: Plan, start: Path | None) -> Trained:
    """The first round starts from the certificates' adapter, which knows rents, deposits and rights already."""
    papers, chance = (
        [each for each in load_tagged_papers() if each.writer not in plan.without],
        random.Random(plan.seed),
    )
    sources = [source for each in papers if not each.is_held_out for source in _sources(each, chance)]
    tagger = Tagger(len(OUTPUTS), plan.layers, start or adapter_path(CLAIMS))
    if start is None:
        tagger.head.bias.data[FIRST_STATEMENT:] = -5  # nearly every flag is off nearly everywhere
    train(tagger, sources, _loss, plan)
    held_out = (tagged_passages(each.markup) for each in papers if each.is_held_out)
    unseen = [example_of(*each) for passages in held_out for each in passages.items()]
    return Trained(tagger, _calibrate(unseen, predict(tagger, unseen)), OUTPUTS)


def _sources(paper: TaggedPaper, chance: random.Random) -> Iterator[Callable[[], LeaseExample]]:
    """One for each place in the paper. It gives the passage that stands there, in any of several layouts."""
    layouts = [
        list(tagged_passages(laid_out(paper.markup, chance), chance.randint(250, LONGEST_PASSAGE + 30)).items())
        for _ in range(LAYOUTS)
    ]
    count = max(map(len, layouts))

    def draw(place: int) -> LeaseExample:
        layout = chance.choice(layouts)
        return example_of(*layout[int((place + 0.5) * len(layout) / count)])

    return (partial(draw, place) for place in range(count))


def example_of(passage: Passage, found: Sequence[Found]) -> LeaseExample:
    tokens = passage.tokens

    def rows(spans: Sequence[tuple[int, int]]) -> Tensor:
        within = np.zeros((len(spans), len(tokens.ids)), bool)
        for row, span in zip(within, spans, strict=True):
            row[tokens.within(*span) or [0]] = True
        return torch.as_tensor(within)

    marked = torch.zeros(len(tokens.ids), len(OUTPUTS) - FIRST_STATEMENT)
    for each in found:
        if each.figure is None:
            marked[tokens.within(each.start, each.end), OUTPUTS.index(each.tag, FIRST_STATEMENT) - FIRST_STATEMENT] = 1
    tagged = [next((each for each in found if each.figure is figure), None) for figure in passage.figures]
    figures = rows([(each.start, each.end) for each in passage.figures]).float()
    return LeaseExample(
        tokens.ids,
        marked,
        rows(passage.spans),
        figures / figures.sum(1, keepdim=True),
        torch.tensor([fitting_roles(each) for each in passage.figures], dtype=torch.bool).reshape(-1, len(ROLES)),
        torch.tensor([ROLES.index(each.tag if each else NO_ROLE) for each in tagged], dtype=torch.long),
        torch.tensor([MODES.index(each.mode) if each else _IGNORED for each in tagged], dtype=torch.long),
    )


def _loss(example: LeaseExample, scores: Tensor) -> Tensor:
    by_token, names = _bce(scores[:, FIRST_STATEMENT:], example.marked), FIRST_NAME - FIRST_STATEMENT
    # By the root of the length, so that a short grant in a long passage still counts.
    of_tokens = TOKEN_WEIGHT * by_token[:, :names].sum() / len(scores) ** 0.5 + NAME_WEIGHT * by_token[:, names:].sum()
    return of_tokens + _surprise(example, scores, FIGURE_WEIGHT, MODE_WEIGHT)


def _surprise(example: LeaseExample, scores: Tensor, figure_weight: float = 1, mode_weight: float = 1) -> Tensor:
    roles, modes, statements, wanted = _answers(example, scores)
    return (
        figure_weight * functional.cross_entropy(roles, example.roles, reduction="sum")
        + mode_weight * functional.cross_entropy(modes, example.modes, reduction="sum")
        + _bce(statements, wanted).sum()
    )


def _answers(example: LeaseExample, scores: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Each figure's scores for the roles and the modes, each line's strongest for each statement, and those due."""
    pooled, within = example.figures @ scores[:, :FIRST_STATEMENT], example.lines[:, :, None]
    return (
        pooled[:, :FIRST_MODE].masked_fill(~example.fitting, -1e4),
        pooled[:, FIRST_MODE:],
        scores[:, FIRST_STATEMENT:FIRST_NAME].masked_fill(~within, -torch.inf).amax(1),
        (example.marked[:, : FIRST_NAME - FIRST_STATEMENT] * within).amax(1),
    )


def _calibrate(unseen: Sequence[LeaseExample], scores: Sequence[Tensor]) -> float:
    """The temperature under which the held-out tags are likeliest."""
    pairs = list(zip(unseen, scores, strict=True))
    losses = {each: sum(float(_surprise(example, rows / each)) for example, rows in pairs) for each in TEMPERATURES}
    best = min(losses, key=losses.__getitem__)
    roles, modes, statements, wanted = map(torch.cat, zip(*map(_answers, unseen, scores), strict=True))
    due_roles, due_modes = (torch.cat([getattr(each, name) for each in unseen]) for name in ("roles", "modes"))
    is_right = (roles.argmax(1) == due_roles) & (modes.argmax(1) == due_modes)
    found, due = statements > 0, wanted > 0
    print(
        f"held out: {is_right.sum()} of {(due_roles > 0).sum()} figures right, "
        f"{((roles.argmax(1) > 0) & (due_roles == 0)).sum()} false; "
        f"{(found & due).sum()} of {due.sum()} statements found, {(found & ~due).sum()} false; "
        f"loss {losses[best]:.0f} at temperature {best:.1f}",
        file=sys.stderr,
    )
    return best
