"""Trains the encoder's adapters, round by round."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

import torch
from safetensors.numpy import load_file

from evals.training import claims, leases, remarks
from evals.training.averaging import average_into
from evals.training.remark_data import text_digest

TASKS = {
    "claims": (claims.train_claims, claims.ROUNDS),
    "remarks": (remarks.train_remarks, remarks.ROUNDS),
    "leases": (leases.train_leases, leases.ROUNDS),
}
RECORDED_PACKAGES = ("torch", "transformers", "peft", "onnxruntime")


def train_adapter(task: str, folder: Path, passes: Sequence[float] | None, from_round: int) -> None:
    torch.set_num_threads(1)  # more would change the order of sums, and so the result
    trainer, rounds = TASKS[task]
    plans = [replace(plan, passes=tuple(passes or plan.passes)) for plan in rounds]
    packages = {each: version(each) for each in RECORDED_PACKAGES}
    record = {"rounds": list(map(asdict, plans)), "text": text_digest(task), "packages": packages}
    path = folder / f"{task}.safetensors"
    for number, plan in list(enumerate(plans))[from_round - 1 :]:
        torch.manual_seed(plan.seed)
        earlier = load_file(path) if plan.is_averaged else None
        trainer(plan, path if number else None).save(path, record)
        if earlier:
            average_into(path, earlier)
