"""Runs each benchmark in a fresh process, so that none inherits another's memory or models."""

import os
import platform
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import msgspec

from evals.benchmarks.measurement import Measurement

# Each is a function of that name, which takes a scale, in the module given.
BENCHMARKS = {
    name: name for name in ("crowd", "exports", "leases", "packets", "page_check", "pages", "reading", "scans")
}
BENCHMARKS |= dict.fromkeys(("imports", "lease_pile", "team", "tenfold", "throughput", "workers"), "uploads")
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


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}"


def scratch_environment(data_directory: Path) -> dict[str, str]:
    """The environment of a process that must touch nothing of the user's own installation."""
    kept = {name: value for name, value in os.environ.items() if name not in _OF_THE_REAL_INSTALLATION}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process would compile all that it imports
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), kept.get("PYTHONPATH")]))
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
    measurements = getattr(import_module(f"evals.benchmarks.{BENCHMARKS[name]}"), name)(scale)
    report.write_bytes(msgspec.json.encode(measurements, enc_hook=float))


if __name__ == "__main__":
    _measure_here(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]))
