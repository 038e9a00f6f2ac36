"""Whether a second single-threaded OCR worker adds throughput."""

import tempfile
from pathlib import Path

from evals.benchmarks.harness.desk import Desk
from evals.benchmarks.harness.visitor import Visitor
from evals.benchmarks.harness.workload import Building, acquisition_for, building_of, seconds_to_findings
from evals.benchmarks.measurement import Measurement

SCANS = 16
WARM_UP = 2


def run(scale: float = 1.0) -> list[Measurement]:
    count = 2 * max(1, round(SCANS * scale / 2))
    building = building_of(WARM_UP + count, ["scan"])
    one, two = _seconds(building, workers=1), _seconds(building, workers=2)
    return [
        Measurement(f"{count} scans, one single-threaded OCR worker", one, "s"),
        Measurement(f"{count} scans, two", two, "s"),
        Measurement("throughput of two over one", one / two, "times", at_least=1.5),
    ]


def _seconds(building: Building, workers: int) -> float:
    with tempfile.TemporaryDirectory() as folder, Desk(Path(folder), OMP_NUM_THREADS="1") as desk:
        desk.serve("--no-worker")
        desk.work("--queue", "quick", "--queue", "reading")
        desk.work("--queue", "ocr", "--processes", str(workers))
        manager = Visitor.first(desk)
        acquisition = acquisition_for(building, manager)
        seconds_to_findings(manager, acquisition, building.returns[:WARM_UP])
        return seconds_to_findings(manager, acquisition, building.returns[WARM_UP:])
