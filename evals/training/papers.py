"""Trains the two linear models of `reading.papers.model`, with numpy alone."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save

from evals.training.paper_data import PaperText, Source, papers_digest
from evals.training.paper_examples import Drawn, draw_papers
from reading.papers.features import Features, kind_features, opening_features
from reading.papers.kinds import PageKind
from reading.papers.model import FILE, Linear

SEED, PASSES = 1, 3
# AdaGrad's step, and the sum of squares that it starts from, which keeps a rare feature's weights small.
STEP, DAMPING = 1.0, 8.0
FEWEST_PAPERS = 3  # a feature found in fewer would only learn them by heart
# Half of an example's features are hidden at each step, so that no one word decides.
KEPT = 0.5
# The forms are far more varied than any other kind, so strange wording would pass for an estoppel. A lead for that
# answer in training, which it does not have in use, takes that out.
LEADS = {PageKind.ESTOPPEL: 2.3, PageKind.SELLER: 1.0}
# Only a few words tell a seller's certificate from a tenant's, so each must win by a margin.
SELLERS_LEAD = 1.0


class Example(NamedTuple):
    features: Features
    answer: int
    source: str
    leads: Sequence[float] = (0.0,)


def train_papers(folder: Path) -> None:
    chance, generator = random.Random(SEED), np.random.default_rng(SEED)
    papers = draw_papers(PaperText(), chance)
    models = {
        "kind": fitted(list(_kind_examples(papers, chance)), len(PageKind), generator),
        "opening": fitted(list(_opening_examples(papers, chance)), 2, generator),
    }
    tensors = {f"{name}.{part}": getattr(each, part) for name, each in models.items() for part in ("hashes", "weights")}
    record = {"text": papers_digest(), "kinds": list(PageKind), "seed": SEED}
    (folder / FILE.name).write_bytes(save(tensors, {"record": json.dumps(record)}))


def _kind_examples(papers: Sequence[Drawn], chance: random.Random) -> Iterator[Example]:
    """A whole paper, and some of its pages one by one."""
    for paper in papers:
        source, is_estoppel = paper.source, paper.source.kind is PageKind.ESTOPPEL
        leads = _leads(source)
        pages = [
            page for page in paper.pages if len(paper.pages) > 1 and chance.random() < (0.3 if is_estoppel else 0.8)
        ]
        for text in ("\n".join(paper.pages), *pages):
            yield Example(kind_features(text), list(PageKind).index(source.kind), source.name, leads)


def _leads(source: Source) -> list[float]:
    leads = dict(LEADS)
    if source.kind is PageKind.ESTOPPEL:
        own = leads[PageKind.ESTOPPEL] if source.is_form else 0.0
        leads = {PageKind.ESTOPPEL: own, PageKind.SELLER: own + SELLERS_LEAD}
    return [leads.get(kind, 0.0) for kind in PageKind]


def _opening_examples(papers: Sequence[Drawn], chance: random.Random) -> Iterator[Example]:
    for other, paper in zip([papers[-1], *papers], papers, strict=False):
        # A paper may be cut short, as a lease is when only its first pages are attached.
        last = other.pages[-1] if chance.random() < 0.7 else chance.choice(other.pages)
        for at, (before, page) in enumerate(zip([last, *paper.pages], paper.pages, strict=False)):
            if at or chance.random() < 0.5:
                features = opening_features(page, before if chance.random() < 0.85 else "")
                yield Example(features, int(at == 0), paper.source.name)


def fitted(examples: Sequence[Example], answers: int, generator: np.random.Generator) -> Linear:
    """Softmax regression."""
    hashes = _common_hashes(examples)
    weights, squares = np.zeros((len(hashes), answers), np.float32), np.full((len(hashes), 1), DAMPING, np.float32)
    index = Linear(hashes, weights.astype(np.float16))
    known = [index.known(each.features) for each in examples]
    for at in np.concatenate([generator.permutation(len(examples)) for _ in range(PASSES)]).tolist():
        rows, values = known[at]
        kept = generator.random(len(rows)) < KEPT
        rows, values = rows[kept], values[kept, None] / KEPT
        scores = (values * weights[rows]).sum(axis=0) + np.array(examples[at].leads, np.float32)
        errors = np.exp(scores - scores.max())
        errors /= errors.sum()
        errors[examples[at].answer] -= 1
        squares[rows] += values**2 * (errors**2).sum()
        weights[rows] -= STEP * values / np.sqrt(squares[rows]) * errors
    return Linear(hashes, weights.astype(np.float16))


def _common_hashes(examples: Sequence[Example]) -> NDArray[np.uint32]:
    by_source = defaultdict(list)
    for example in examples:
        by_source[example.source].append(example.features.hashes)
    of_each = [np.unique(np.concatenate(each)) for each in by_source.values()]
    hashes, counts = np.unique(np.concatenate(of_each), return_counts=True)
    return np.asarray(hashes[counts >= FEWEST_PAPERS], np.uint32)
