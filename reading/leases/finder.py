"""Which passages are worth the encoder's time. A linear model over their words ranks them for each subject."""

import re
from collections.abc import Sequence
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
READ_WHOLE = 6000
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


def features_of(passage: Passage) -> Features:
    text, headings = passage.text, " ".join(dict.fromkeys(line.heading for line in passage.lines))
    shapes = [f"dates {min(len(_A_DATE.findall(text)), 3)}", f"sums {min(text.count('$'), 3)}"]
    return joined(
        zone("body", grams_of(text), 2.5),
        zone("heading", grams_of(headings)),
        zone("context", grams_of(passage.context), 0.7),
        zone("shape", [*shapes, " ".join(shapes)]),
    )


def worth_reading(passages: Sequence[Passage]) -> list[Passage]:
    """In the order of the page. Raises ModelUnavailable."""
    letters = len(passages[0].whole.text)
    if letters <= READ_WHOLE:
        return list(passages)
    model = shipped_linear(FILE, "subject")
    chances = np.array([model.chances(features_of(each)) for each in passages])
    order = list(range(min(ALWAYS_READ, len(passages))))
    for rank in np.argsort(-chances[:, 1:], axis=0, kind="stable")[:FOR_EACH_SUBJECT]:
        order += [at for subject, at in enumerate(rank.tolist(), 1) if chances[at, subject] >= FAINTEST]
    likeliest = np.argsort(chances[:, 0], kind="stable").tolist()
    least = LIKELY_ENOUGH if letters > LEAST_BUDGET else FAINTEST
    order += [at for at in likeliest if 1 - chances[at, 0] >= least]
    return within([passages[at] for at in dict.fromkeys(order)], budget_of(passages))


def budget_of(passages: Sequence[Passage]) -> float:
    return LEAST_BUDGET + BUDGET_SHARE * len(passages[0].whole.text)


def within(wanted: Sequence[Passage], letters: float) -> list[Passage]:
    """The first that fit, in the order of the page."""
    totals = accumulate(len(each.text) for each in wanted)
    fitting = (each for each, total in zip(wanted, totals, strict=True) if total <= letters)
    return sorted(fitting, key=lambda each: each.index)
