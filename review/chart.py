"""The overview's chart of returns against the target, as coordinates for an SVG."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

LEFT, RIGHT, TOP, BOTTOM = 44, 700, 14, 196
COLLECTING = timedelta(days=21)


@dataclass(frozen=True)
class Chart:
    steps: str  # the points of the line
    area: str  # the same, closed along the axis
    end: tuple[int, int]
    target_y: int
    closing_x: int | None
    day_ticks: list[tuple[int, date]]
    share_ticks: list[tuple[int, int]]


def returns_chart(
    arrivals: Mapping[date, float], target: float, requested: date | None, closing: date | None, today: date
) -> Chart:
    """`arrivals` is the percent that came in on each day."""
    first = min([*arrivals, requested or today, today])
    last = max([*arrivals, first + COLLECTING, today])
    # A closing months away would squeeze the three weeks into a corner.
    if closing and last < closing <= last + COLLECTING:
        last = closing
    span = (last - first).days

    def x(day: date) -> int:
        return LEFT + (RIGHT - LEFT) * (day - first).days // span

    points, reached = [(LEFT, BOTTOM)], 0.0
    for day in sorted({*arrivals, today}):
        points.append((x(day), _y(reached)))
        reached += arrivals.get(day, 0)
        points.append((x(day), _y(reached)))
    ticks = [first + timedelta(days=days) for days in range(0, span + 1, 7 * -(-span // 42))]
    return Chart(
        steps=_path(points),
        area=_path([*points, (points[-1][0], BOTTOM)]),
        end=points[-1],
        target_y=_y(target),
        closing_x=x(closing) if closing and first <= closing <= last else None,
        day_ticks=[(x(day), day) for day in ticks],
        share_ticks=[(_y(percent), percent) for percent in range(0, 101, 25)],
    )


def _y(percent: float) -> int:
    return round(BOTTOM - (BOTTOM - TOP) * min(percent, 100) / 100)


def _path(points: list[tuple[int, int]]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
