"""Two linear models: the kind of some pages, and whether a page opens a paper. They need no encoder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load

from reading.encoder.shipped import SUMS, shipped_hashes
from reading.encoder.verified import verified
from reading.intake.pages import MarkKind, Page
from reading.papers.features import Features, kind_features, opening_features
from reading.papers.kinds import Chances, PageKind
from reading.papers.replies import thread_start
from reading.visible_text import blanked

FILE = SUMS.with_name("papers.safetensors")
# The request that a mail quotes never makes it a return. But answers may be typed into it, so a person may be asked.
THREADS_SHARE = 0.2


@dataclass(frozen=True)
class Linear:
    hashes: NDArray[np.uint32]  # sorted
    weights: NDArray[np.float16]  # a row for each hash, and a column for each answer

    def known(self, features: Features) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The rows and values of those features that it has weights for."""
        rows = np.searchsorted(self.hashes, features.hashes).clip(max=len(self.hashes) - 1)
        is_known = self.hashes[rows] == features.hashes
        return rows[is_known], features.values[is_known]

    def chances(self, features: Features) -> list[float]:
        rows, values = self.known(features)
        scores = (values[:, None] * self.weights[rows]).sum(axis=0, dtype=np.float64)
        raised = np.exp(scores - scores.max())
        return [float(each) for each in raised / raised.sum()]


def kind_chances(pages: Sequence[Page]) -> Chances:
    """Raises ModelUnavailable."""
    text, model = "\n".join(map(shown_text, pages)), shipped_linear(FILE, "kind")
    chances = model.chances(kind_features(text))
    if start := thread_start(text):
        own = model.chances(kind_features(text[:start]))
        chances = [THREADS_SHARE * whole + (1 - THREADS_SHARE) * each for whole, each in zip(chances, own, strict=True)]
    return Chances(dict(zip(PageKind, chances, strict=True)))


def opening_chance(page: Page, before: Page | None = None) -> float:
    """That it is the first page of a paper. Raises ModelUnavailable."""
    return shipped_linear(FILE, "opening").chances(
        opening_features(shown_text(page), shown_text(before) if before else "")
    )[1]


def shown_text(page: Page) -> str:
    return blanked(page, (MarkKind.FURNITURE, MarkKind.HIDDEN))


@cache
def shipped_linear(file: Path, name: str) -> Linear:
    with verified(file, shipped_hashes()[file.name]).opened(lambda path: path.open("rb")) as opened:
        tensors = load(opened.read())
    return Linear(tensors[f"{name}.hashes"], tensors[f"{name}.weights"])
