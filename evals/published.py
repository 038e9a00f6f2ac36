"""The sets whose figures ship with a release."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from evals.corpus import PACKET, PDF, building_corpus, remarks_corpus
from evals.probe import probe_set
from evals.sets import EvalSet
from evals.sources import building_set, folder_set
from foundation.installation import ASSETS

BUILDINGS = Path(__file__).with_name("data") / "buildings"


def published_sets(*, scans: bool) -> Iterator[EvalSet]:
    """Made one at a time, as they are needed. The demo's key is in a checkout only."""
    yield building_corpus(medium=PACKET)
    yield building_corpus(medium=PDF)
    yield remarks_corpus()
    yield probe_set()
    for path in sorted(BUILDINGS.glob("*.jsonl")):
        yield building_set(path, scans=scans)
    demo = folder_set(ASSETS / "review" / "demo", ASSETS / "tests" / "data" / "building-key.jsonl", scans=scans)
    yield replace(demo, name=f"demo building{'' if scans else ', no scans'}")
