"""Claims from the catalogue's words alone: for what a team adds, and for everything when no model is to be had."""

import re
from collections.abc import Iterator, Sequence

from reading.catalogue import Item, default_catalogue, ready_items
from reading.claims.cues import cue_pattern
from reading.claims.outputs import ANNUAL_RENT, DATE_SIGNED, Stance
from reading.claims.records import Claim
from reading.clauses.records import Clause, Paragraph
from reading.topics import Topic, derivations_of
from reading.values import Kind
from reading.values.figure import Figure, Shape

# Enough to be taken. Whatever is found this way is flagged.
GUESS = 0.6
LONGEST_HEADING = 5  # words

_FLAGS = re.IGNORECASE
_BARE_NONE = re.compile(r"(?:\W*X\])?\W*(?:no|none|nil|n/a|-0-)\W*", _FLAGS)
# A "not" anywhere is not enough: whoever "has not yet used its right" still holds it.
_DENIES_WHAT_FOLLOWS = re.compile(r"\b(?:no|neither|not (?:have|hold|in))\b(?: [\w,-]+){0,5} $", _FLAGS)
_TURNS = re.compile(r"\b(?:except|other than|but|save|yet|unless)\b", _FLAGS)
_NON_ANSWER = re.compile(r"\b(?:(?:see|per) (?:the )?lease|tb[acd]|to be confirmed|not known|unknown)\b", _FLAGS)
_YEARLY = re.compile(r" ?(?:per|a|/) ?(?:year|annum|yr)| annually", _FLAGS)
_NAMES = {
    "suite": re.compile(r"\b(?:suite|ste\.?|unit|space)[:\t #]+(\w*\d[\w-]*)", _FLAGS),
    "tenant": re.compile(r"^(?:tenant|lessee)(?: name)?[:\t] *([^\t]+)", _FLAGS),
    "signer": re.compile(r"^(?:by|signed(?: by)?|signature)[:\t] *([^\t,]+)", _FLAGS),
}
_SIGNING = re.compile(r"(?:^|\t)(?:dated?(?: signed)?|executed)[:\t ]+$", _FLAGS)


def item_claims(sentence: Clause, items: Sequence[Item]) -> Iterator[Claim]:
    rivals = dict.fromkeys([*items, *default_catalogue().items, *ready_items().values()])
    text = sentence.paragraph.text
    cues = [
        (m.start(), item) for item in rivals for m in cue_pattern(item).finditer(text, sentence.start, sentence.end)
    ]
    figured = _figures(sentence, cues)
    for item in items:
        if item in figured:
            is_annual = "annual / 12" in derivations_of(item.key) and _is_yearly(text, figured[item])
            yield _of_figure(ANNUAL_RENT if is_annual else item.key, sentence.paragraph, figured[item])
        elif any(item == named for _, named in cues) and (stance := _stance(sentence.text, item)):
            yield Claim(stance, item.key, sentence, GUESS, by_model=False)


def topic_claims(sentence: Clause, topics: Sequence[Topic]) -> Iterator[Claim]:
    for topic in topics:
        if cue_pattern(topic).search(sentence.text) and not _is_heading(sentence.text):
            stance = Stance.DENIES if _denies(sentence.text, topic) else Stance.STATES
            yield Claim(stance, topic.key, sentence, GUESS, by_model=False)


def header_claims(paragraph: Paragraph) -> Iterator[Claim]:
    for name, pattern in _NAMES.items():
        if match := pattern.search(paragraph.text):
            yield Claim(Stance.NAMES, name, Clause(paragraph, *match.span(1)), GUESS, by_model=False)
    for figure in paragraph.wording.figures:
        if _SIGNING.search(paragraph.text[: figure.start]):
            yield _of_figure(DATE_SIGNED, paragraph, figure)


def _of_figure(topic: str, paragraph: Paragraph, figure: Figure) -> Claim:
    return Claim(Stance.GIVES, topic, Clause(paragraph, figure.start, figure.end), GUESS, figure, by_model=False)


def _figures(sentence: Clause, cues: Sequence[tuple[int, Item]]) -> dict[Item, Figure]:
    """Each cue takes the first fitting figure after it. A count may also stand just before its cue."""
    taken: dict[Item, Figure] = {}
    for figure in (each for each in sentence.paragraph.wording.figures if sentence.start <= each.start < sentence.end):
        reach = figure.end + 40 if figure.as_value(Kind.COUNT) and figure.start > 3 else figure.start
        if fitting := [(at, item) for at, item in cues if at < reach and _fits(figure, item.kind)]:
            taken.setdefault(min(fitting, key=lambda cue: abs(cue[0] - figure.start))[1], figure)
    return taken


def _fits(figure: Figure, kind: Kind) -> bool:
    is_amount = figure.shape is Shape.MONEY or figure.end - figure.start > 3
    has_value = figure.as_value(kind) is not None and (kind is not Kind.MONEY or is_amount)
    return has_value or (kind is not Kind.YES_NO and figure.shape in (Shape.BLANK, Shape.GARBLED))


def _is_yearly(text: str, figure: Figure) -> bool:
    lead = re.split(r"\d", text[: figure.start])[-1].lower()
    return _YEARLY.match(text, figure.end) is not None or ("annual" in lead and "month" not in lead)


def _stance(words: str, item: Item) -> Stance | None:
    if item.kind is Kind.YES_NO and re.match(r"(?i)(?:\W*X\])?\W*yes\b", _answer(words)):
        return Stance.STATES
    if item.kind is not Kind.DATE and _denies(words, item):
        return Stance.DENIES
    if _NON_ANSWER.search(words):
        return Stance.LEAVES_OPEN
    return None if _is_heading(words) else Stance.MENTIONS


def _is_heading(words: str) -> bool:
    return len(words.split()) <= LONGEST_HEADING and not re.search(r"[:?\t]\s*\S", words)


def _denies(words: str, subject: Item | Topic) -> bool:
    answer = _answer(words)
    is_governed = any(
        _DENIES_WHAT_FOLLOWS.search(answer[: cue.start()]) for cue in cue_pattern(subject).finditer(answer)
    )
    return bool(_BARE_NONE.fullmatch(answer.rsplit(":", 1)[-1])) or (is_governed and not _TURNS.search(answer))


def _answer(words: str) -> str:
    """What follows a question or a label, without the choices that are not ticked."""
    return re.sub(r"\[ \] ?\w+", "", re.split(r"[?\t]", words, maxsplit=1)[-1])
