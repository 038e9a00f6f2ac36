"""Generated returns, and their passage through a running installation."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from evals.benchmarks.harness.visitor import Visitor
from evals.corpus.drawing import draw_building
from evals.corpus.mix import REALISTIC
from evals.corpus.writing import PACKET, form_text, roll_of, write_return
from evals.rendering import SUFFIXES, render
from evals.sets import Document

MIXED = ("pdf", "pdf", "docx", "pdf", "scan", "pdf", "pdf", "docx", "pdf", "pdf")


@dataclass(frozen=True)
class Building:
    roll: bytes
    returns: Sequence[Document]


def building_of(size: int, media: Sequence[str], seed: int = 0) -> Building:
    """The realistic mix of findings. The returns take the media in turn."""
    drawn, returns = draw_building(size, seed, REALISTIC), []
    for place, each in enumerate(drawn):
        medium = media[place % len(media)]
        if medium == PACKET:
            returns.append(write_return(each, PACKET)[0])
        else:
            returns.append((f"{each.number}{SUFFIXES[medium]}", render(form_text(each), medium, each.number)))
    return Building(roll_of(drawn)[1], returns)


def acquisition_for(building: Building, manager: Visitor) -> str:
    acquisition = manager.new_acquisition("Benchmark")
    manager.import_roll(acquisition, building.roll)
    manager.desk.await_idle()
    return acquisition


def seconds_to_findings(manager: Visitor, acquisition: str, returns: Sequence[Document]) -> float:
    """From the first byte uploaded to the last finding stored."""
    desk = manager.desk
    checked = "SELECT count(DISTINCT document_id) FROM certificates_certificate WHERE current_check_id IS NOT NULL"
    before, started = desk.sql(checked)[0][0], time.perf_counter()
    for name, content in returns:
        manager.upload(acquisition, name, content)
    desk.await_idle(seconds=120 + 30 * len(returns))
    seconds = time.perf_counter() - started
    if unread := len(returns) - (desk.sql(checked)[0][0] - before):
        raise RuntimeError(f"{unread} of {len(returns)} returns got no findings")
    return seconds
