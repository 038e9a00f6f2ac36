"""The options that answer what a rent roll leaves open, for every command that reads one."""

import shlex
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from abstracts.questions import GENERAL, RENT_PERIOD, BadAnswer, Question, answers_in
from estoppel_site.cli.terminal import printable

_HELP = {
    RENT_PERIOD: 'For a column headed only "Rent" or "Amount".',
    "day-order": "For dates that could be read either way.",
    "decimal-mark": "For amounts such as 4.287.",
}


def answer_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command an `answers` argument, by key. One that no question takes is bad usage."""

    @click.option("--answer", "pairs", multiple=True, metavar="KEY=ANSWER", help="As a warning asks. Repeatable.")
    @wraps(command)
    def with_answers(pairs: tuple[str, ...], **arguments: Any) -> None:
        general = {topic: answer for topic in GENERAL if (answer := arguments.pop(topic.replace("-", "_")))}
        try:
            command(answers=general | answers_in(pairs), **arguments)
        except BadAnswer as error:
            raise click.BadParameter(printable(str(error)), param_hint="--answer") from error

    for topic, answers in GENERAL.items():
        click.option(f"--{topic}", type=click.Choice(answers), help=_HELP[topic])(with_answers)
    return with_answers


def as_an_option(question: Question) -> str:
    if question.topic in GENERAL:
        return f"--{question.topic} {question.answers_in_words}"

    return f"--answer {shlex.quote(question.topic)}={question.answers_in_words}"
