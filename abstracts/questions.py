"""What a sheet leaves open, and answers given with no preview: to a command, or with an import through the API."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

RENT_PERIOD = "rent-period"
DAY_ORDERS = {"month-first": "Month first: 3/1/2029 is March 1", "day-first": "Day first: 3/1/2029 is 3 January"}
DECIMAL_MARKS = {"point": "A point: 1,234.50", "comma": "A comma: 1.234,50"}
# The topics that have an option or a field of their own, with their answers. They hold for every file given.
GENERAL = {
    RENT_PERIOD: ["monthly", "quarterly", "annual"],
    "day-order": list(DAY_ORDERS),
    "decimal-mark": list(DECIMAL_MARKS),
}
ONE_SIGN = ", but one sign alone settles nothing"


class BadAnswer(ValueError):
    """The message names the answer and what would do."""


@dataclass(frozen=True)
class Question:
    key: str  # for one layout
    topic: str  # a key that answers it in every layout
    text: str
    options: dict[str, str]  # label by answer
    answer: str = ""  # a person's, or else what the sheet's evidence gave; empty while it is open
    evidence: str = ""

    @property
    def answers_in_words(self) -> str:
        *first, last = self.options
        return f"{', '.join(first)} or {last}"


def answers_in(pairs: Iterable[str]) -> dict[str, str]:
    answers = {}
    for pair in pairs:
        key, _, answer = (part.strip().casefold() for part in pair.partition("="))
        if not (key and answer):
            raise BadAnswer(f'"{pair[:80]}" is not KEY=ANSWER.')
        answers[key] = answer
    return answers


def check_answers(answers: dict[str, str], questions: Sequence[Question]) -> None:
    """A mistyped answer must not pass for one that was taken."""
    for key, answer in answers.items():
        offered = [question.options for question in questions if key in (question.key, question.topic)]
        options = GENERAL.get(key) or next(iter(offered), None)
        if options is None:
            keys = ", ".join(dict.fromkeys(question.topic for question in questions)) or "nothing"
            raise BadAnswer(f'No question has the key "{key[:80]}". The files ask: {keys}.')
        if answer not in options:
            raise BadAnswer(f'"{answer[:80]}" is no answer to {key}. Give one of: {", ".join(options)}.')
