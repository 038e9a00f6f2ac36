"""Which passages are worth the encoder's time. A linear model over their words ranks them for each subject."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from reading.encoder.layers import TRAINED
from reading.leases.outputs import AMOUNTS, NO_DEPOSIT, PERIODS, RIGHTS, TITLES
from reading.leases.passages import Passage
from reading.leases.records import RENEWAL, Role, Says
from reading.papers.features import Features, grams_of, joined, zone
from reading.papers.model import shipped_linear

FILE = TRAINED / "lease-sections.safetensors"
NOTHING = "nothing"
SUBJECTS = (NOTHING, "title", "parties", "premises", "term", "rent", "deposit", RENEWAL, *sorted(RIGHTS))
# So many of the likeliest passages for each subject are read, however faint, and then all that are likely enough.
FOR_EACH_SUBJECT, FAINTEST, LIKELY_ENOUGH = 3, 0.02, 0.25
# The most that is chosen of a document, in letters: this many, and this share of it.
LEAST_BUDGET, BUDGET_SHARE = 14_000, 0.03
READ_WHOLE, SHORTEST_SENTENCE = 6000, 40
ALWAYS_READ = 3  # the opening passages

_SUBJECT_OF: dict[str, str] = {
    **dict.fromkeys(TITLES, "title"),
    **dict.fromkeys((Role.DATED, Role.SIGNED, Role.LEASE, Role.PRIOR, Says.TENANT, Says.ASSIGNEE), "parties"),
    **dict.fromkeys((Role.AREA, Says.SUITE, Says.SUITE_ADDED, Says.SUITE_REMOVED, Says.PROPERTY), "premises"),
    **dict.fromkeys((*AMOUNTS, *PERIODS, Role.RISE), "rent"),
    **dict.fromkeys((Role.DEPOSIT, Role.LETTER_OF_CREDIT, NO_DEPOSIT), "deposit"),
    **dict.fromkeys((Role.OPTIONS, Says.EXERCISED), RENEWAL),
    **dict.fromkeys((Role.UNTIL, Role.UNTIL_MONTH, Role.UNTIL_YEAR, Says.FIRST_TERM), NOTHING),  # read beside a right
}
_A_DATE = re.compile(r"\d/\d\d?/\d|\d\d?,? (?:19|20)\d\d\b|day of \w+,? \d")


def subject_of(tag: str) -> str:
    topic = tag.partition(".")[2]
    return _SUBJECT_OF.get(tag) or (topic if topic in SUBJECTS else "term")


def views_of(passage: Passage) -> Iterator[tuple[int, int, Features]]:
    """The whole, then each sentence and any table alone, so that boilerplate does not outweigh them."""
    headings = " ".join(dict.fromkeys(line.heading for line in passage.lines))
    yield 0, len(passage.text), _features(passage.text, headings, passage.context)
    for line, (start, end) in zip(passage.lines, passage.spans, strict=True):
        if SHORTEST_SENTENCE <= end - start < len(passage.text):
            yield start, end, _features(passage.text[start:end], line.heading, "")
    if rows := [at for at, line in enumerate(passage.lines) if line.is_row]:
        start, end = passage.spans[max(rows[0] - 1, 0)][0], passage.spans[rows[-1]][1]
        yield start, end, _features(passage.text[start:end], passage.lines[rows[0]].heading, "")


def _features(text: str, heading: str, context: str) -> Features:
    shapes = [f"dates {min(len(_A_DATE.findall(text)), 3)}", f"sums {min(text.count('$'), 3)}"]
    return joined(
        zone("body", grams_of(text), 2.5),
        zone("heading", grams_of(heading)),
        zone("context", grams_of(context), 0.7),
        zone("shape", [*shapes, " ".join(shapes)]),
    )


def worth_reading(passages: Sequence[Passage]) -> list[Passage]:
    """Worthiest first. Raises ModelUnavailable."""
    letters = len(passages[0].whole.text)
    if letters <= READ_WHOLE:
        return list(passages)
    model = shipped_linear(FILE, "subject")
    views = [np.array([model.chances(features) for *_, features in views_of(each)]) for each in passages]
    chances = np.array([[each[:, 0].min(), *each[:, 1:].max(axis=0)] for each in views])
    order = list(range(min(ALWAYS_READ, len(passages))))
    for rank in np.argsort(-chances[:, 1:], axis=0, kind="stable")[:FOR_EACH_SUBJECT]:
        order += [at for subject, at in enumerate(rank.tolist(), 1) if chances[at, subject] >= FAINTEST]
    likeliest = np.argsort(chances[:, 0], kind="stable").tolist()
    least = LIKELY_ENOUGH if letters > LEAST_BUDGET else FAINTEST
    order += [at for at in likeliest if 1 - chances[at, 0] >= least]
    return [passages[at] for at in dict.fromkeys(order)]


def budget_of(passages: Sequence[Passage]) -> float:
    return LEAST_BUDGET + BUDGET_SHARE * len(passages[0].whole.text)


def within(wanted: Sequence[Passage], letters: float) -> list[Passage]:
    """The first that fit, in the order of the page."""
    totals = accumulate(len(each.text) for each in wanted)
    fitting = (each for each, total in zip(wanted, totals, strict=True) if total <= letters)
    return sorted(fitting, key=lambda each: each.index)
