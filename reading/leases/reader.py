"""The local lease reader: find the few passages that matter, read those, then read on where they lead."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reading.claims.records import POSSIBLE
from reading.encoder.runtime import adapter_version
from reading.encoder.shipped import shipped_hashes
from reading.intake.pages import Page
from reading.leases import finder
from reading.leases.facts import Found
from reading.leases.model import TASK, found_in
from reading.leases.outputs import AMOUNTS, PERIODS, RIGHTS, TITLES
from reading.leases.papers import papers_of
from reading.leases.passages import Passage, passages_of
from reading.leases.records import LeasePaper, PaperKind
from reading.leases.text import LeaseText

# Raise it with any change of code that could change a paper's facts.
LEASE_REVISION = 1
AFTER_A_TITLE, AFTER_A_RIGHT = 2, 3  # passages
SURE_GRANT, MOST_SECOND_LOOKS = 0.8, 6
READING_ON = 0.5  # of the finder's budget
FOR_AN_AMENDMENT = 4000  # letters more, since nearly all of one may matter


def reader_id() -> str:
    models = hashlib.sha256(f"{adapter_version(TASK)} {shipped_hashes()[finder.FILE.name]}".encode())
    return f"leases-{LEASE_REVISION}-{models.hexdigest()[:12]}"


def read(pages: Sequence[Page]) -> tuple[LeasePaper, ...]:
    passages = passages_of(LeaseText(pages))
    return papers_of(passages, found_locally(passages)) if passages else ()


def found_locally(passages: Sequence[Passage]) -> list[Found]:
    found: list[Found] = []
    seen: set[Passage] = set()
    worthy, budget = finder.worth_reading(passages), finder.budget_of(passages)
    waiting = finder.within(worthy, budget)
    while waiting:
        found, seen = found + found_in(waiting), seen | set(waiting)
        leads = sorted((each for each in found if each.probability >= POSSIBLE), key=lambda each: -each.probability)
        led_to = [each for lead in leads for each in _led_to(lead, passages)]
        amendments = {each.words.casefold() for each in leads if TITLES.get(each.tag) is PaperKind.AMENDMENT}
        wanted = dict.fromkeys([*led_to, *(worthy if amendments else ())])
        spare = budget * (1 + READING_ON) + FOR_AN_AMENDMENT * len(amendments) - sum(len(each.text) for each in seen)
        waiting = finder.within([each for each in wanted if each not in seen], spare)
    return _looked_at_again(found)


def _looked_at_again(found: Sequence[Found]) -> list[Found]:
    """A doubtful grant is read once more without its neighbours, and the two readings are averaged."""
    grants = (each for each in found if each.tag.startswith("has.") and POSSIBLE <= each.probability < SURE_GRANT)
    doubtful = sorted(grants, key=lambda each: -each.probability)[:MOST_SECOND_LOOKS]
    lines = [each.passage.line_at(each.start) for each in doubtful]
    alone = [
        replace(each.passage, lines=[line], context=line.heading) for each, line in zip(doubtful, lines, strict=True)
    ]
    again = {(each.tag, each.place): each.probability for each in found_in(alone)}
    return [
        replace(each, probability=(each.probability + again.get((each.tag, each.place), 0)) / 2)
        if each in doubtful
        else each
        for each in found
    ]


def _led_to(found: Found, passages: Sequence[Passage]) -> Iterator[Passage]:
    """The preamble under a title, the rest of a rent table, and the clauses that say how long a right lasts."""
    at, section = found.passage.index, found.passage.line_at(found.start).section
    if found.tag in TITLES:
        yield from passages[at + 1 : at + 1 + AFTER_A_TITLE]
    elif found.tag in (*AMOUNTS, *PERIODS):
        yield from (each for each in passages[max(at - 1, 0) : at + 2] if any(line.is_row for line in each.lines))
    elif found.tag.removeprefix("has.") in RIGHTS:
        following = passages[at + 1 : at + 1 + AFTER_A_RIGHT]
        yield from (each for each in following if each.lines[0].section == section)
