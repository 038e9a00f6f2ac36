"""An interval for a rate, and a test between two readers."""

from math import comb, sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """The 95% interval. Unlike the normal one, it is not empty at 0% and 100%."""
    centre = count + _Z**2 / 2
    spread = _Z * sqrt(count * (total - count) / total + _Z**2 / 4)
    scale = total + _Z**2
    return 0.0 if count == 0 else (centre - spread) / scale, 1.0 if count == total else (centre + spread) / scale


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the rows that just one of the two readers got right."""
    discordant = only_first + only_second
    tail = sum(comb(discordant, fewer) for fewer in range(min(only_first, only_second) + 1))
    return min(1.0, 2 * tail / (1 << discordant))
