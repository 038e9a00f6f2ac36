"""Generated returns, and their passage through a running installation."""

import os
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from evals.benchmarks.harness.desk import Desk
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


def start_installation() -> None:
    """In this process, in the scratch data directory that the runner gave it."""
    import django
    from django.core.management import call_command

    os.environ["DJANGO_SETTINGS_MODULE"] = "estoppel_site.settings"
    django.setup()
    call_command("migrate", verbosity=0)


@contextmanager
def deal_on_new_desk(
    building: Building, workers: Sequence[Sequence[str]] = (), settings: Mapping[str, str] = {}
) -> Iterator[tuple[Visitor, str]]:
    """A manager, and an acquisition with the building's roll. Each of `workers` is the options of a worker command."""
    with tempfile.TemporaryDirectory() as folder, Desk(Path(folder), **settings) as desk:
        desk.serve(*["--no-worker"] if workers else [])
        for options in workers:
            desk.work(*options)
        manager = Visitor.first(desk)
        acquisition = manager.new_acquisition("Benchmark")
        manager.import_roll(acquisition, building.roll)
        desk.await_idle()
        yield manager, acquisition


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
