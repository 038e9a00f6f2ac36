"""Runs and their reports, as files under the data directory."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec

from evals.refusal import Unusable, bytes_of, json_lines
from evals.reports import Report
from foundation.installation import data_directory

if TYPE_CHECKING:
    from evals.runs import Run

RUN_ID = r"\d{8}-\d{6}-[0-9a-f]{4}"
# The figures that ship with a release.
RECORDED = Path(__file__).with_name("data") / "recorded.jsonl"

Stored = TypeVar("Stored")


def runs_folder() -> Path:
    return data_directory() / "evals"


def store_run(run: "Run", report: Report) -> None:
    folder = runs_folder()
    try:
        # A run quotes the documents, so it is as private as they are.
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        for kind, record in (("run", run), ("report", report)):
            draft = folder / f".{run.heading.id}.{kind}"
            draft.write_bytes(msgspec.json.encode(record))
            draft.replace(folder / f"{run.heading.id}.{kind}.json")
    except OSError as error:
        raise Unusable(f"The run cannot be stored in {folder}: {error.strerror}. Set ESTOPPEL_DATA_DIR.") from error


def load_run(name: str) -> "Run":
    """By its id, or the path of its file."""
    from evals.runs import Run  # the board lists reports without loading the pipeline

    path = runs_folder() / f"{name}.run.json" if re.fullmatch(RUN_ID, name) else Path(name)
    if not path.is_file():
        raise Unusable(f'There is no run "{name}". `estoppel eval history` lists them.')
    return _load(path, Run)


def stored_reports() -> tuple[list[Report], list[str]]:
    """Oldest first, and why any could not be read."""
    reports, faults = [], []
    for path in runs_folder().glob("*.report.json"):
        try:
            reports.append(_load(path, Report))
        except Unusable as error:
            faults.append(str(error))
    return sorted(reports, key=lambda report: report.heading.started), faults


def recorded_reports() -> list[Report]:
    return json_lines(RECORDED, Report) if RECORDED.exists() else []


def record_reports(reports: Sequence[Report]) -> None:
    RECORDED.write_bytes(b"".join(msgspec.json.encode(report) + b"\n" for report in reports))


def _load(path: Path, kind: type[Stored]) -> Stored:
    try:
        return msgspec.json.decode(bytes_of(path), type=kind)
    except msgspec.DecodeError as error:
        raise Unusable(
            f"{path.name} is not a stored {kind.__name__.lower()} that this release reads: {error}."
        ) from error
