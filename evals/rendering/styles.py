"""The ways in which one text may be set and scanned."""

import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    font: str = "Times"  # Times, Helvetica or Courier
    size: float = 11.0
    leading: float = 1.35  # in type sizes
    paragraph_gap: float = 7.0  # in points
    margin: float = 72.0
    justified: bool = False
    ruled: bool = True  # whether tables have a grid
    page_numbers: bool = False
    tracked: bool = False  # in Word, whether the tenant's changes are tracked changes
    dpi: int = 200
    skew: float = 0.0  # degrees counter-clockwise
    turn: int = 0  # 0, 90, 180 or 270
    noise: float = 8.0  # in grey levels
    bilevel: bool = True  # black and white, as an office scanner's default is
    seed: int = 0


def style_for(seed: int) -> Style:
    chance = random.Random(seed)
    return Style(
        font=chance.choice(["Times", "Times", "Times", "Helvetica", "Helvetica", "Courier"]),
        size=chance.choice([10, 10.5, 11, 12]),
        leading=chance.choice([1.2, 1.35, 1.35]),
        paragraph_gap=chance.choice([6, 7, 10]),
        margin=chance.choice([60, 72, 78]),
        justified=chance.random() < 0.4,
        ruled=chance.random() < 0.8,
        page_numbers=chance.random() < 0.3,
        tracked=chance.random() < 0.5,
        skew=round(chance.uniform(-1.8, 1.8), 2),
        turn=chance.choice([0, 0, 0, 0, 0, 90, 180, 270]),
        noise=chance.choice([4, 8, 14]),
        bilevel=chance.random() < 0.75,
        seed=seed,
    )
