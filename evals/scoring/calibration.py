"""Whether a reader is right as often as it says that it is."""

from collections import defaultdict
from collections.abc import Sequence

from evals.scoring.grading import GradedItem
from evals.scoring.measures import Measure, mean

_BINS = ((0.99, "99% sure or more"), (0.9, "90 to 99% sure"), (0.7, "70 to 90% sure"), (0.0, "under 70% sure"))
BANDS = ("HIGH", "MEDIUM", "LOW", *(name for _, name in _BINS))


def bands_of(item: GradedItem) -> list[str]:
    """The finding's confidence, and the bin of its probability where the reader gave one."""
    if item.got is None:
        return []
    return [item.got.confidence, *([] if item.got.probability is None else [_bin(item.got.probability)])]


def brier_score(items: Sequence[GradedItem]) -> Measure | None:
    return mean((probability - right) ** 2 for probability, right in _forecasts(items))


def calibration_error(items: Sequence[GradedItem]) -> Measure | None:
    forecasts = _forecasts(items)
    gaps: defaultdict[str, float] = defaultdict(float)
    for probability, right in forecasts:
        gaps[_bin(probability)] += probability - right
    return Measure(sum(map(abs, gaps.values())) / len(forecasts), len(forecasts)) if forecasts else None


def _forecasts(items: Sequence[GradedItem]) -> list[tuple[float, bool]]:
    return [(item.got.probability, item.right) for item in items if item.got and item.got.probability is not None]


def _bin(probability: float) -> str:
    return next(name for least, name in _BINS if probability >= least)
