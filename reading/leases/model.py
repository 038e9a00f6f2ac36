"""What the encoder finds in passages, under the adapter that was trained on leases."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from reading.claims.records import LIKELY
from reading.encoder.runtime import Scores, adapted_encoder
from reading.leases.facts import Found
from reading.leases.outputs import (
    FIRST_MODE,
    FIRST_NAME,
    FIRST_STATEMENT,
    MODES,
    NAMES,
    ROLES,
    STATEMENTS,
    TITLES,
    fitting_roles,
)
from reading.leases.passages import Passage
from reading.leases.records import Says

TASK = "leases"
FAINTEST = 0.1
LONGEST_TITLE = 80  # letters; in a line no longer, a title in capitals is the whole of it

_Token = tuple[tuple[int, int], float]
_PARTIES = (Says.TENANT, Says.ASSIGNEE)
_INSIDE_A_NAME = re.compile(r"[\w.,&'’-]{0,12}(?: (?!(?i:and)\b)[A-Z&][\w.,'’-]*){0,2} ?\w{0,6}")
_NAME = re.compile(r"[^\W_](?:[^_]*[^\s_,(])?")


def found_in(passages: Sequence[Passage]) -> list[Found]:
    """Raises ModelUnavailable."""
    encoder = adapted_encoder(TASK)
    scored = zip(passages, encoder.scores([each.tokens for each in passages]), strict=True)
    return [each for passage, scores in scored for each in found_from(passage, scores / encoder.temperature)]


def found_from(passage: Passage, scores: Scores) -> Iterator[Found]:
    chances = 1 / (1 + np.exp(-scores.clip(-30)))
    yield from _figures(passage, scores)
    for start, end in passage.spans:
        strongest = chances[passage.tokens.within(start, end), FIRST_STATEMENT:FIRST_NAME].max(axis=0, initial=0)
        for tag, chance in zip(STATEMENTS, strongest.tolist(), strict=True):
            if chance >= FAINTEST:
                yield Found(tag, passage, start, end, chance)
    for column, tag in enumerate(NAMES, FIRST_NAME):
        yield from _names(passage, tag, chances[:, column].tolist())


def _figures(passage: Passage, scores: Scores) -> Iterator[Found]:
    """A figure has its likeliest role. Doubt over how it is meant gives a fact for each way."""
    for figure in passage.figures:
        pooled = scores[passage.tokens.within(figure.start, figure.end) or [0]].mean(axis=0)
        roles = _softmax(np.where(fitting_roles(figure), pooled[:FIRST_MODE], -np.inf))
        role = 1 + int(roles[1:].argmax())
        for mode, chance in zip(MODES, roles[role] * _softmax(pooled[FIRST_MODE:FIRST_STATEMENT]), strict=True):
            if chance >= FAINTEST:
                yield Found(ROLES[role], passage, figure.start, figure.end, float(chance), mode, figure)


def _names(passage: Passage, tag: str, chances: Sequence[float]) -> Iterator[Found]:
    """Runs of whole words."""
    tokens = [(place, chance) for place, chance in zip(passage.tokens.places, chances, strict=True) if place[1]]
    text = passage.text
    for is_named, group in groupby(_bridged(tokens, text) if tag in _PARTIES else tokens, key=_is_named):
        if is_named:
            run = list(group)
            start, end = run[0][0][0], run[-1][0][1]
            start -= len(re.findall(r"(?:[^\W_]|-)*\Z", text[max(start - 30, 0) : start])[0])
            end += len(re.findall(r"^(?:[^\W_]|-)*", text[end:])[0])
            lines = [passage.line_at(at) for at in (start, end - 1)]
            if tag in TITLES and lines[1].end - lines[0].start <= LONGEST_TITLE and text[start:end].isupper():
                start, end = lines[0].start - passage.start, lines[1].end - passage.start
            if words := _NAME.search(text, start, end):
                yield Found(tag, passage, *words.span(), max(chance for _, chance in run))


def _is_named(token: _Token) -> bool:
    return token[1] >= LIKELY


def _bridged(tokens: Sequence[_Token], text: str) -> list[_Token]:
    """A doubtful word or two inside a name are part of it."""
    bridged = list(tokens)
    for before, after in pairwise(at for at, token in enumerate(tokens) if _is_named(token)):
        if _INSIDE_A_NAME.fullmatch(text, tokens[before][0][1], tokens[after][0][0]):
            bridged[before + 1 : after] = [(place, LIKELY) for place, _ in tokens[before + 1 : after]]
    return bridged


def _softmax(scores: Scores) -> Scores:
    raised = np.exp(scores - scores.max())
    return np.asarray(raised / raised.sum(), np.float32)
