"""The figures of a run. They hold no word of any document, so the board and the history need open nothing else."""

from datetime import datetime
from typing import Literal

import msgspec

from evals.gates import Gate, Gates, Standing
from evals.scoring.scorecard import Contest, Scorecard


class Guards(msgspec.Struct, frozen=True):
    """Where any of these differs, a difference between two runs says nothing of the code."""

    data: str
    prompt: str
    model: str
    rulebook: str

    def differing(self, other: "Guards") -> list[str]:
        return [name for name in self.__struct_fields__ if getattr(self, name) != getattr(other, name)]


class Heading(msgspec.Struct, frozen=True):
    id: str
    started: datetime
    set_name: str
    reader: str
    guards: Guards
    gates: Gates | None = None  # as they stood before the run


class Report(msgspec.Struct, frozen=True):
    heading: Heading
    card: Scorecard
    floors: dict[str, Scorecard]
    contests: dict[str, dict[str, Contest]]  # by floor, then by unit
    format: Literal[1] = 1

    @property
    def standings(self) -> list[tuple[Gate, Standing]]:
        gates = self.heading.gates
        return [(gate, gate.standing(self.card.metrics)) for gate in gates.gates] if gates else []

    @property
    def meets_gates(self) -> bool:
        return all(standing is Standing.SATISFIED for _, standing in self.standings)
