"""Train the linear model of a figure's label. It takes under a minute."""

from collections.abc import Collection
from itertools import accumulate
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional

from evals.training.form_data import load_form_lines
from evals.training.statements import FormExample
from reading.statements.label_words import BUCKETS, buckets_of
from reading.statements.tagging import ROLES

SHRINKAGE = 0.15
STEPS = 150


def train_label_words(out: Path, held_out: Collection[str]) -> None:
    examples = [FormExample.of(line) for line in load_form_lines() if line.form.split(":")[0] not in held_out]
    figures = [(buckets_of(each.wording, at), role) for each in examples for at, (_, role) in enumerate(each.roles)]
    buckets = torch.tensor([bucket for own, _ in figures for bucket in own])
    starts = torch.tensor([0, *accumulate(len(own) for own, _ in figures[:-1])])
    roles = torch.tensor([role for _, role in figures])
    weights = torch.zeros(BUCKETS, len(ROLES), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=STEPS, history_size=10, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        scores = functional.embedding_bag(buckets, weights, starts, mode="sum")
        total = functional.cross_entropy(scores, roles, reduction="sum") + SHRINKAGE * weights.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    save_file({"weights": weights.detach().half()}, out)
