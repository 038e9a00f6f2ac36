"""The cases that CI replays, and their outcomes when they were last frozen."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import msgspec

from evals.asking import ask
from evals.blast.cases import Case, Outcome, replay
from evals.blast.declarations import TEMPLATE
from evals.corpus import building_corpus
from evals.refusal import Unusable, json_lines
from evals.sets import RETURNS, ROLL_FILE, Document, loaded
from reading.catalogue import default_catalogue
from reading.encoder.base_files import ModelUnavailable, base_files
from reading.intake import needs_ocr

_PACKAGES = Path(__file__).parents[2]
FROZEN = _PACKAGES / "evals" / "data" / "frozen"
CASES, OUTCOMES, DECLARED = "cases.v1.jsonl", "outcomes.v1.jsonl", "declared.toml"
# Far more remarks than a real building has, since they are where a model's change shows.
_MIX = "clean=40"


def load_frozen(folder: Path = FROZEN) -> tuple[list[Case], list[Outcome]]:
    cases, outcomes = json_lines(folder / CASES, Case), json_lines(folder / OUTCOMES, Outcome)
    if [case.name for case in cases] != [outcome.name for outcome in outcomes]:
        raise Unusable(f"The cases and outcomes in {folder} are not of the same certificates. Freeze them again.")
    return cases, outcomes


def freeze(folder: Path = FROZEN) -> int:
    """Take today's outcomes as the baseline. Cases that are already there stay as they are."""
    try:
        base_files()
    except ModelUnavailable as error:
        raise Unusable(f"Nothing was frozen. {error}") from error
    cases = json_lines(folder / CASES, Case) if (folder / CASES).exists() else list(_new_cases())
    outcomes = replay(cases, default_catalogue())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _write_lines(folder / CASES, cases)
        _write_lines(folder / OUTCOMES, outcomes)
        (folder / DECLARED).write_bytes(TEMPLATE.encode())
    except OSError as error:
        raise Unusable(f"{folder} cannot be written: {error.strerror}.") from error
    return len(cases)


def _new_cases() -> Iterator[Case]:
    """Generated packets, and the demo's returns. Not its scans: OCR may differ from one processor to the next."""
    demo = _PACKAGES / "review" / "demo"
    returns = [document for document in map(loaded, sorted((demo / RETURNS).iterdir())) if not needs_ocr(document[1])]
    documents: list[Document | Path] = [*building_corpus(seed=2, mix=_MIX).documents, *returns]
    for result in ask("columns", documents, [loaded(demo / ROLL_FILE)], default_catalogue()).results:
        yield Case(result.source, tuple(replace(page, words=()) for page in result.pages), result.file)


def _write_lines(path: Path, records: Iterable[Case | Outcome]) -> None:
    path.write_bytes(b"".join(msgspec.json.encode(record) + b"\n" for record in records))
