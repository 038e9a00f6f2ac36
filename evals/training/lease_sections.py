"""Trains the linear model of `reading.leases.finder`, with numpy alone."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from evals.training.lease_data import load_tagged_papers, tagged_passages
from evals.training.lease_layouts import laid_out
from evals.training.papers import Example, fitted
from evals.training.remark_data import text_digest
from reading.leases.finder import FILE, NOTHING, SUBJECTS, subject_of, views_of

SEED, LAYOUTS = 1, 2


def train_lease_sections(folder: Path) -> None:
    model = fitted(list(_examples(random.Random(SEED))), len(SUBJECTS), np.random.default_rng(SEED))
    tensors = {f"subject.{part}": getattr(model, part) for part in ("hashes", "weights")}
    record = {"text": text_digest("leases"), "subjects": SUBJECTS, "seed": SEED}
    (folder / FILE.name).write_bytes(save(tensors, {"record": json.dumps(record)}))


def _examples(chance: random.Random) -> Iterator[Example]:
    """A passage of several subjects is an example of each."""
    for paper in load_tagged_papers():
        for _ in range(LAYOUTS):
            for passage, found in tagged_passages(laid_out(paper.markup, chance)).items():
                for start, end, features in views_of(passage):
                    tags = (each.tag for each in found if start <= each.start < end)
                    subjects = sorted(set(map(subject_of, tags)) - {NOTHING}) or [NOTHING]
                    yield from (Example(features, SUBJECTS.index(each), paper.name) for each in subjects)
