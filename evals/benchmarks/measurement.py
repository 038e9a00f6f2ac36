"""One measured figure, beside the bound that it should keep."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Measurement:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def cells(self) -> tuple[str, str, str, str]:
        sides = (("at most", self.at_most), ("at least", self.at_least))
        bounds = ", ".join(f"{side} {bound:,g}" for side, bound in sides if bound is not None)
        value = f"{self.value:,.0f}" if abs(self.value) >= 100 else f"{self.value:.3g}"
        return self.name, f"{value} {self.unit}", bounds, "" if not bounds else "yes" if self.holds else "NO"

    @property
    def holds(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        too_low = self.at_least is not None and self.value < self.at_least
        return not (too_high or too_low)
