"""What has moved between runs that ought to agree."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from evals.reports import Report
from evals.scoring.measures import METRICS, Measure, Metric, Unit

NOT_MEASURED = "not measured"


@dataclass(frozen=True)
class Difference:
    metric: Metric
    before: Measure | None
    after: Measure | None

    @property
    def change(self) -> float | None:
        """In rows for a rate. None where either run lacks the figure, which is not to say that it was zero."""
        if self.before is None or self.after is None:
            return None
        change = self.after.value - self.before.value
        return round(change * self._rows, 6) if self.metric.unit is Unit.RATE else change

    @property
    def band(self) -> float | None:
        """The least worsening that raises the alarm. A rate cannot move by less than a row."""
        if self.before is None or self.after is None:
            return None
        if self.metric.unit is Unit.RATE:
            return max(1, ceil(round(self.metric.band * self._rows, 6)))
        return max(self.metric.band * self.before.value, self.metric.least_band)

    @property
    def is_alarm(self) -> bool:
        if self.change is None or self.band is None:
            return False
        return (-self.change if self.metric.higher_is_better else self.change) >= self.band

    @property
    def cells(self) -> tuple[str, str, str, str]:
        """Before, after, the change and the band."""
        before, after = (self.metric.in_words(each) if each else NOT_MEASURED for each in (self.before, self.after))
        if self.change is None or self.band is None:
            return before, after, "", ""
        sign = "+" if self.change > 0 else "-" if self.change < 0 else ""
        return before, after, sign + self._amount(abs(self.change)), self._amount(self.band)

    @property
    def _rows(self) -> int:
        return min(measure.of for measure in (self.before, self.after) if measure)

    def _amount(self, amount: float) -> str:
        if self.metric.unit is Unit.RATE:
            return f"{round(amount, 1):g} row{'' if amount == 1 else 's'}"
        return self.metric.unit.printed(amount)


@dataclass(frozen=True)
class Entry:
    report: Report
    earlier: Report | None  # the latest run of the same reader with equal guards
    changed_guards: Sequence[str] = ()  # where there is none: how it differs from the last run on a set of that name

    @property
    def differences(self) -> list[Difference]:
        if self.earlier is None:
            return []
        before, after = self.earlier.card.metrics, self.report.card.metrics
        return [
            Difference(m, before.get(name), after.get(name)) for name, m in METRICS.items() if name in before | after
        ]

    @property
    def alarms(self) -> list[Difference]:
        return [difference for difference in self.differences if difference.is_alarm]

    @property
    def in_words(self) -> str:
        if self.earlier is None:
            return f"not differenced: other {', '.join(self.changed_guards)}" if self.changed_guards else "first run"
        labels = "; ".join(alarm.metric.label for alarm in self.alarms)
        return f"ALARM: {labels}" if labels else "within the bands"


def history(reports: Sequence[Report]) -> list[Entry]:
    """`reports` come oldest first."""
    entries = []
    by_guards: dict[object, Report] = {}
    by_name: dict[object, Report] = {}
    for report in reports:
        heading = report.heading
        guarded, named = (heading.reader, heading.guards), (heading.reader, heading.set_name)
        earlier, namesake = by_guards.get(guarded), by_name.get(named)
        changed = heading.guards.differing(namesake.heading.guards) if namesake and not earlier else []
        entries.append(Entry(report, earlier, changed))
        by_guards[guarded] = by_name[named] = report
    return entries
