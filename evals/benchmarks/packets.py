"""`estoppel compare` on a folder of packets, start-up included."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

from evals.benchmarks.harness.desk import ESTOPPEL
from evals.benchmarks.measurement import Measurement
from evals.corpus import building_corpus
from evals.sets import RETURNS

PACKETS = 1000


def packets(scale: float) -> list[Measurement]:
    count = max(1, round(PACKETS * scale))
    with tempfile.TemporaryDirectory() as folder:
        building_corpus(count).write(Path(folder))
        command = [*ESTOPPEL, "compare", "--reader", "columns", "--format", "json", f"{folder}/{RETURNS}"]
        started = time.perf_counter()
        done = subprocess.run(command, capture_output=True, check=True)
        seconds = time.perf_counter() - started
    if len(json.loads(done.stdout)["certificates"]) != count:
        raise RuntimeError("Not every packet was read")
    return [Measurement(f"compare {count:,} packets, columns reader", seconds, "s", at_most=5)]
