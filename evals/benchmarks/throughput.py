"""Upload to findings through a real server, against the bare cost of text extraction, OCR and inference."""

import tempfile
import time
from pathlib import Path

from evals.benchmarks.harness.desk import Desk
from evals.benchmarks.harness.visitor import Visitor
from evals.benchmarks.harness.workload import MIXED, Building, acquisition_for, building_of, seconds_to_findings
from evals.benchmarks.measurement import Measurement
from reading import readers
from reading.catalogue import default_catalogue
from reading.intake import read_pages
from reading.statements import find_statements

RETURNS = 300


def run(scale: float = 1.0) -> list[Measurement]:
    """Each side loads the models once, on the clock."""
    count = max(len(MIXED), round(RETURNS * scale))
    building = building_of(count, MIXED)
    with tempfile.TemporaryDirectory() as folder, Desk(Path(folder)) as desk:
        desk.serve()
        manager = Visitor.first(desk)
        whole = seconds_to_findings(manager, acquisition_for(building, manager), building.returns)
    bare = _bare_seconds(building)
    return [
        Measurement(f"upload to findings, {count} returns (70% text PDF, 20% Word, 10% scan)", whole, "s"),
        Measurement("their text, OCR and inference alone, one after another", bare, "s"),
        Measurement("upload to findings over the bare cost", whole / bare, "times", at_most=1.5),
    ]


def _bare_seconds(building: Building) -> float:
    catalogue, started = default_catalogue(), time.perf_counter()
    for name, content in building.returns:
        pages = read_pages(name, content)
        for statements in find_statements(pages, catalogue):
            readers.read(statements, pages, catalogue)
    return time.perf_counter() - started
