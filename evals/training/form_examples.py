"""A tagged line as the numbers that the claims adapter is trained on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evals.training.form_data import FormLine, TaggedSpan, strip_markup
from evals.training.tags import FIGURE_KEYS, UNSORTED, outputs_of
from reading.claims.outputs import DISCLOSES, NO_TOPIC, SUM, Output, Stance
from reading.clauses.context import context_for
from reading.clauses.wording import Wording
from reading.topics import shipped_topics
from reading.values.figure import Figure, Shape

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class FormExample:
    ids: tuple[int, ...]
    marked: Mask  # token by output
    known: Mask  # token by output: false where the text is not labelled for it
    sentences: Mask  # sentence by token
    figures: Mask  # figure by token
    roles: list[int]  # for each figure, its output


def outputs_in(lines: Sequence[FormLine]) -> list[Output]:
    """Whatever the text is tagged with. Figures' roles come first."""
    used = {output for line in lines for span in strip_markup(line.markup)[1] for output in outputs_of(span.tag)}
    return sorted({NO_TOPIC, *used}, key=lambda output: (output.stance is not Stance.GIVES, output))


def example_of(line: FormLine, outputs: Sequence[Output]) -> FormExample:
    text, spans = strip_markup(line.markup)
    wording = Wording(text, context_for(text, [strip_markup(above)[0] for above in line.above]))
    tokens = wording.tokens
    marked = np.zeros((len(tokens.ids), len(outputs)), np.bool_)
    known = np.ones_like(marked)
    for span in spans:
        within = np.array(tokens.within(span.start, span.end), int)
        marked[np.ix_(within, np.array([outputs.index(output) for output in outputs_of(span.tag)], int))] = True
        if span.tag == UNSORTED:
            known[np.ix_(within, np.flatnonzero([_is_of_disclosures(output) for output in outputs]))] = False

    def masks(stretches: Sequence[tuple[int, int]]) -> Mask:
        rows = np.zeros((len(stretches), len(tokens.ids)), np.bool_)
        for row, stretch in zip(rows, stretches, strict=True):
            row[tokens.within(*stretch) or [0]] = True
        return rows

    roles = _roles(wording, spans)
    figures = masks([(figure.start, figure.end) for figure in roles])
    return FormExample(
        tokens.ids, marked, known, masks(wording.sentences), figures, [*map(outputs.index, roles.values())]
    )


def _is_of_disclosures(output: Output) -> bool:
    is_topic = output.stance is not Stance.GIVES and any(topic.key == output.topic for topic in shipped_topics())
    return is_topic or output in (DISCLOSES, SUM)


def _roles(wording: Wording, spans: Sequence[TaggedSpan]) -> dict[Figure, Output]:
    """Where a tag covers several figures, the role is the likeliest one's."""

    def unlikeliness(figure: Figure) -> int:
        is_article = wording.text[figure.start : figure.end].lower() in ("a", "an", "the")
        return 2 * (figure.shape in (Shape.MONTHS, Shape.SHARE)) + is_article

    roles = dict.fromkeys(wording.figures, NO_TOPIC)
    for span in spans:
        covered = [figure for figure in roles if figure.start < span.end and span.start < figure.end]
        is_zero = span.tag.endswith(".nil") and len(covered) == 1 and covered[0].number == 0
        if covered and (key := FIGURE_KEYS.get(span.tag.removesuffix(".nil") if is_zero else span.tag)):
            roles[min(covered, key=unlikeliness)] = Output(Stance.GIVES, key)
    return roles
