"""Prerequisites for trusting a reader, fixed before it runs."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path

import msgspec

from evals.refusal import Unusable, text_of
from evals.scoring.measures import METRICS, Measure, Unit

FORMAT = 1
_BOUNDS = ("at_most", "at_least")


class Standing(StrEnum):
    SATISFIED = "satisfied"
    OPPOSED = "opposed"
    UNRESOLVED = "unresolved"


class Gate(msgspec.Struct, frozen=True, omit_defaults=True):
    metric: str
    at_most: float | None = None
    at_least: float | None = None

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


def load_gates(path: Path, expected_digest: str | None = None) -> Gates:
    try:
        gates = _gates(json.loads(text_of(path), object_pairs_hook=_without_repeats))
    except (ValueError, RecursionError) as error:
        raise Unusable(f"{path} is not a gates file: {error}.") from error
    digest = hashlib.sha256(msgspec.json.encode(gates)).hexdigest()[:16]
    if expected_digest not in (None, digest):
        raise Unusable(f"The gates of {path} have changed: their digest is {digest}, not {expected_digest}.")
    return Gates(gates, digest)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if repeated := [name for name, count in Counter(name for name, _ in pairs).items() if count > 1]:
        raise ValueError(f'the key "{repeated[0]}" is given twice')
    return dict(pairs)


def _gates(document: object) -> tuple[Gate, ...]:
    if not isinstance(document, dict) or document.keys() != {"format", "gates"}:
        raise ValueError('it should be an object with the keys "format" and "gates", and no others')
    if type(document["format"]) is not int or document["format"] != FORMAT:
        raise ValueError(f"this release reads format {FORMAT} only")
    if not isinstance(document["gates"], list) or not document["gates"]:
        raise ValueError('"gates" should list at least one gate')
    gates = tuple(_gate(entry, f"gate {number}") for number, entry in enumerate(document["gates"], 1))
    if repeated := [metric for metric, count in Counter(gate.metric for gate in gates).items() if count > 1]:
        raise ValueError(f'the metric "{repeated[0]}" has two gates')
    return gates


def _gate(entry: object, place: str) -> Gate:
    if not isinstance(entry, dict):
        raise ValueError(f"{place} is not an object")
    if unknown := sorted(entry.keys() - {"metric", *_BOUNDS}):
        raise ValueError(f'{place} has the unknown key "{unknown[0]}"')
    metric = entry.get("metric")
    if not isinstance(metric, str) or metric not in METRICS:
        raise ValueError(f"{place} has the unknown metric {json.dumps(metric)}; the metrics are {', '.join(METRICS)}")
    sides = [side for side in _BOUNDS if side in entry]
    if len(sides) != 1:
        raise ValueError(f'{place} needs exactly one of "at_most" and "at_least"')
    return Gate(metric, **{sides[0]: _bound(entry[sides[0]], METRICS[metric].unit, place)})


def _bound(bound: object, unit: Unit, place: str) -> float:
    if isinstance(bound, bool) or not isinstance(bound, int | float) or not math.isfinite(float(str(bound))):
        raise ValueError(f"the bound of {place} is {json.dumps(bound)}, which is not a finite number")
    if unit is Unit.RATE and not 0 <= bound <= 1:
        raise ValueError(f"the bound of {place} is {bound}, but a rate runs from 0 to 1 (90% is 0.9)")
    return float(bound)
