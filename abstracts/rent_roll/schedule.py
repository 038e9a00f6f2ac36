"""A lease's rent through time, from its stated rent and its dated lines."""

from dataclasses import dataclass
from datetime import date

from abstracts.rent_roll.rent_columns import Monthly
from reading.values import dollars

Timeline = list[tuple[date, Monthly]]


@dataclass(frozen=True, slots=True)
class Line:
    monthly: Monthly
    start: date | None = None
    end: date | None = None
    charge: str = ""  # lines for different suites add up; a later line for one suite replaces the earlier
    is_own: bool = False  # on a row that names the lease, and not on one beneath it


def added(parts: list[Monthly]) -> Monthly:
    if len(parts) == 1:
        return parts[0]
    cents = sum(part.cents for part in parts)
    cells = ", ".join(part.source.rpartition(" ")[2] for part in parts[1:])
    terms = " + ".join(f"({part.working})" if part.working else dollars(part.cents) for part in parts)
    return Monthly(
        cents, f"{parts[0].source} with {cells}", f"{terms} = {dollars(cents)}", max(p.currency for p in parts)
    )


def timeline(lines: list[Line]) -> Timeline:
    """The rent from each day on which it changes. A line with no start has always run."""
    steps: Timeline = []
    running: dict[str, list[Line]] = {}
    by_start: dict[date, dict[str, list[Line]]] = {}
    for line in lines:
        by_start.setdefault(line.start or date.min, {}).setdefault(line.charge, []).append(line)
    for day in sorted(by_start):
        running = {charge: kept for charge, kept in running.items() if (kept[0].end or date.max) >= day}
        running |= by_start[day]
        steps.append((day, added([line.monthly for kept in running.values() for line in kept])))
    return steps


def in_force(steps: Timeline, day: date) -> Monthly | None:
    return next((monthly for start, monthly in reversed(steps) if start <= day), None)


def around_stated(stated: Monthly, steps: Timeline, as_of: date | None) -> Timeline:
    """The stated rent holds at the as-of date. Earlier steps count only if they lead up to it."""
    same = [start for start, monthly in steps if monthly.cents == stated.cents]
    pivot = as_of or (same[-1] if same else date.min)
    then = in_force(steps, pivot)
    if then and then.cents == stated.cents:
        return steps
    return [(date.min, stated), *(step for step in steps if step[0] > pivot)]


def combined(timelines: list[Timeline]) -> Timeline:
    """The rent of several suites as one."""
    if len(timelines) == 1:
        return timelines[0]
    days = sorted({start for steps in timelines for start, _ in steps})
    return [(day, added([rent for steps in timelines if (rent := in_force(steps, day))])) for day in days]
