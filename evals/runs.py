"""One reader on one set: what it answered, and what the answers depended on."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Literal

import msgspec

from certificates.pipeline import Compared, File
from certificates.rulebook.records import RULEBOOK_VERSION
from evals.answers import Answer
from evals.asking import answer_of, ask
from evals.floors import floor_results
from evals.gates import Gates
from evals.keys import KeyCase
from evals.reports import Guards, Heading, Report
from evals.scoring.grading import GradedCertificate, grade
from evals.scoring.scorecard import contests, scorecard
from evals.sets import EvalSet
from reading.catalogue import Catalogue
from reading.statements.packet_layout import is_packet

NOT_USED = "none"

Watch = Callable[[Sequence[File]], Iterable[File]]


class Run(msgspec.Struct, frozen=True):
    heading: Heading
    key: tuple[KeyCase, ...]
    answers: tuple[Answer, ...]
    floors: dict[str, tuple[Answer, ...]]
    refusals: tuple[str, ...] = ()
    format: Literal[1] = 1

    def graded(self) -> list[GradedCertificate]:
        return grade(self.key, self.answers)

    def report(self) -> Report:
        """Scored afresh from the stored answers."""
        graded = self.graded()
        floors = {name: grade(self.key, answers) for name, answers in self.floors.items()}
        return Report(
            self.heading,
            scorecard(graded),
            {name: scorecard(floor) for name, floor in floors.items()},
            {name: contests(graded, floor) for name, floor in floors.items()},
        )


def run_reader(reader: str, on: EvalSet, catalogue: Catalogue, gates: Gates | None = None, watch: Watch = iter) -> Run:
    """`watch` passes the documents through, for a progress bar."""
    started = datetime.now(UTC)
    asked = ask(reader, watch(on.documents), on.rolls, catalogue, on.form)
    guards = Guards(
        data=on.digest(),
        prompt=_prompt(reader),
        model=_models(reader, asked.results),
        rulebook=f"{RULEBOOK_VERSION}, catalogue {catalogue.version}",
    )
    heading = Heading(f"{started:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}", started, on.name, reader, guards, gates)
    floors = {name: tuple(map(answer_of, results)) for name, results in floor_results(asked.results, catalogue).items()}
    return Run(heading, tuple(on.key), tuple(asked.answers), floors, tuple(asked.refusals))


def _prompt(reader: str) -> str:
    if reader != "openai":
        return NOT_USED
    from reading.readers.hosted.prompt import PROMPT_DIGEST

    return PROMPT_DIGEST


def _models(reader: str, results: Sequence[Compared]) -> str:
    """A reading names only its own model. Others have a hand in it too."""
    from reading.encoder.runtime import adapter_version

    tasks = ["remarks"] if reader == "openai" else []
    tasks += [] if all(is_packet(result.pages) for result in results) else ["claims"]
    named = sorted({result.reading.model for result in results} - {""})
    return "; ".join([*named, *(f"{task} {adapter_version(task)}" for task in tasks)]) or NOT_USED
