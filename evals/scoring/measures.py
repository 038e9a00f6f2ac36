"""The named metrics, which gates and history refer to, and the figure that each takes in a run."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

import msgspec

from evals.scoring.statistics import wilson_interval


class Measure(msgspec.Struct, frozen=True, omit_defaults=True):
    """A figure and the number of rows that it rests on. What was not measured has no Measure at all."""

    value: float
    of: int
    count: int | None = None  # only a rate has one
    interval: tuple[float, float] | None = None


def rate(outcomes: Iterable[bool]) -> Measure | None:
    rows = list(outcomes)
    count, total = sum(rows), len(rows)
    return Measure(count / total, total, count, wilson_interval(count, total)) if rows else None


def mean(values: Iterable[float]) -> Measure | None:
    rows = list(values)
    return Measure(sum(rows) / len(rows), len(rows)) if rows else None


class Unit(Enum):
    """Each value is the format that prints it."""

    RATE = "{:.1%}"
    SCORE = "{:.3f}"
    SECONDS = "{:.2f} s"
    TOKENS = "{:,.0f}"
    DOLLARS = "${:.4f}"

    def printed(self, figure: float | None) -> str:
        return "" if figure is None else str(self.value).format(figure)


@dataclass(frozen=True)
class Metric:
    label: str
    higher_is_better: bool = False
    unit: Unit = Unit.RATE
    band: float = 0.0  # for history: a share of the rows of a rate, or of the earlier figure otherwise
    least_band: float = 0.0  # for a figure that is not a rate: under this, a change is noise

    def in_words(self, measure: Measure) -> str:
        figure = self.unit.printed(measure.value)
        return figure if measure.count is None else f"{measure.count}/{measure.of} ({figure})"


METRICS = {
    "right": Metric("Items right", higher_is_better=True, band=0.01),
    "right_on_remarks": Metric("Right where the remark decides", higher_is_better=True, band=0.02),
    "caught": Metric("Exceptions caught", higher_is_better=True, band=0.02),
    "silent": Metric("Silent: wrong, not flagged", band=0.005),
    "buried": Metric("Buried: silent, as AGREES"),
    "flagged": Metric("Flagged for reading", band=0.02),
    "stepped_down": Metric("Stepped down", band=0.01),
    "whole": Metric("Whole certificates right", higher_is_better=True, band=0.02),
    "matched": Metric("Matched to the lease", higher_is_better=True),
    "clean_flagged": Metric("Clean certificates flagged", band=0.05),
    "listed": Metric("Disclosures listed", higher_is_better=True, band=0.02),
    "named": Metric("Disclosures under the right topic", higher_is_better=True, band=0.02),
    "sums_right": Metric("Disclosed sums right", higher_is_better=True, band=0.02),
    "lost": Metric("Lost: a disclosure, and nothing to read"),
    "needless_rows": Metric("Needless rows a return", unit=Unit.SCORE, band=0.25, least_band=0.1),
    "unread": Metric("Certificates not read"),
    "unsound": Metric("Unsound"),
    "cap_breaches": Metric("Breaches of the Cap"),
    "moved": Metric("Answers moved by an order", band=0.01),
    "moved_silently": Metric("Moved, and not flagged"),
    "calibration_error": Metric("Expected calibration error", unit=Unit.SCORE, band=0.25, least_band=0.01),
    "brier": Metric("Brier score", unit=Unit.SCORE, band=0.25, least_band=0.01),
    "seconds": Metric("Latency, mean", unit=Unit.SECONDS, band=1.0, least_band=0.25),
    "seconds_p95": Metric("Latency, 95th percentile", unit=Unit.SECONDS, band=1.0, least_band=0.25),
    "tokens": Metric("Tokens a certificate", unit=Unit.TOKENS, band=0.1, least_band=1),
    "cost": Metric("Cost a certificate", unit=Unit.DOLLARS, band=0.1, least_band=0.0001),
}
