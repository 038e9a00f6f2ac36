"""Prerequisites for trusting a reader, fixed before it runs."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from evals.refusal import Unusable, text_of
from evals.scoring.measures import METRICS, Measure, Unit


class Standing(StrEnum):
    SATISFIED = "satisfied"
    OPPOSED = "opposed"
    UNRESOLVED = "unresolved"


class Gate(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    metric: str
    at_most: float | None = None
    at_least: float | None = None

    def __post_init__(self) -> None:
        bounds = [bound for bound in (self.at_most, self.at_least) if bound is not None]
        if self.metric not in METRICS:
            raise ValueError(f'unknown metric "{self.metric}"; the metrics are {", ".join(METRICS)}')
        if len(bounds) != 1 or not math.isfinite(bounds[0]):
            raise ValueError('a gate needs exactly one of "at_most" and "at_least", a finite number')
        if METRICS[self.metric].unit is Unit.RATE and not 0 <= bounds[0] <= 1:
            raise ValueError(f"the bound is {bounds[0]:g}, but a rate runs from 0 to 1 (90% is 0.9)")

    def standing(self, metrics: Mapping[str, Measure]) -> Standing:
        if (measure := metrics.get(self.metric)) is None:
            return Standing.UNRESOLVED
        is_over = self.at_most is not None and measure.value > self.at_most
        is_under = self.at_least is not None and measure.value < self.at_least
        return Standing.OPPOSED if is_over or is_under else Standing.SATISFIED

    @property
    def bound_in_words(self) -> str:
        side, bound = ("at least", self.at_least) if self.at_most is None else ("at most", self.at_most)
        return f"{side} {METRICS[self.metric].unit.printed(bound)}"


class Gates(msgspec.Struct, frozen=True):
    gates: tuple[Gate, ...]
    digest: str  # of the gates themselves, so that line endings and spacing do not change it


class _File(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1]
    gates: Annotated[tuple[Gate, ...], msgspec.Meta(min_length=1)]

    def __post_init__(self) -> None:
        _without_repeats([(gate.metric, gate) for gate in self.gates])


def load_gates(path: Path, expected_digest: str | None = None) -> Gates:
    try:
        gates = msgspec.convert(json.loads(text_of(path), object_pairs_hook=_without_repeats), _File).gates
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise Unusable(f"{path} is not a gates file: {error}.") from error
    digest = hashlib.sha256(msgspec.json.encode(gates)).hexdigest()[:16]
    if expected_digest not in (None, digest):
        raise Unusable(f"The gates of {path} have changed: their digest is {digest}, not {expected_digest}.")
    return Gates(gates, digest)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if repeated := [name for name, count in Counter(name for name, _ in pairs).items() if count > 1]:
        raise ValueError(f'"{repeated[0]}" is given twice')
    return dict(pairs)
