"""Finds the benchmarks and runs each in a fresh process, so that none inherits another's memory or models.

A benchmark is a module of this package with `run() -> list[Measurement]`, which may take a `scale`.
"""

import inspect
import os
import platform
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import msgspec

from evals.benchmarks.measurement import Measurement

_HERE = Path(__file__).parent
_OF_THE_REAL_INSTALLATION = (
    "DJANGO_SETTINGS_MODULE",
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
    "ESTOPPEL_URL",
    "ESTOPPEL_S3_BUCKET",
)


class BenchmarkFailed(Exception):
    """It ended without its measurements. Its own error is on stderr."""


def benchmark_names() -> list[str]:
    return sorted(path.stem for path in _HERE.glob("*.py") if "\ndef run(" in path.read_text(encoding="utf-8"))


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}"


def scratch_environment(data_directory: Path) -> dict[str, str]:
    """The environment of a process that must touch nothing of the user's own installation."""
    kept = {name: value for name, value in os.environ.items() if name not in _OF_THE_REAL_INSTALLATION}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process would compile all that it imports
    path = os.pathsep.join(filter(None, [str(_HERE.parent.parent), kept.get("PYTHONPATH")]))
    return kept | {"ESTOPPEL_DATA_DIR": str(data_directory), "PYTHONPATH": path}


def measure(name: str, scale: float = 1.0) -> list[Measurement]:
    with tempfile.TemporaryDirectory(prefix="estoppel-benchmark-") as scratch:
        report = Path(scratch, "measurements.json")
        command = [sys.executable, "-m", __name__, name, str(scale), str(report)]
        subprocess.run(command, env=scratch_environment(Path(scratch, "data")), stdout=2, check=False)
        if not report.exists():
            raise BenchmarkFailed(name)
        return msgspec.json.decode(report.read_bytes(), type=list[Measurement])


def _measure_here(name: str, scale: float, report: Path) -> None:
    benchmark = import_module(f"evals.benchmarks.{name}").run
    measurements = benchmark(scale=scale) if "scale" in inspect.signature(benchmark).parameters else benchmark()
    report.write_bytes(msgspec.json.encode(measurements, enc_hook=float))


if __name__ == "__main__":
    _measure_here(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]))
