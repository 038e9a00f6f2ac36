"""The key's disclosures beside the rows that a reader gave a person to read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from evals import rules
from evals.answers import Answer, NoteAnswer
from evals.keys import KeyCase, KeyDisclosure

MOST_WORDS = 120  # a row that quotes a whole page points at nothing
LEAST_SHARE = 0.7  # OCR may spoil a few words


@dataclass(frozen=True)
class GradedDisclosure:
    truth: KeyDisclosure
    listed: bool
    named_by: tuple[NoteAnswer, ...]

    @property
    def sum_is_right(self) -> bool:
        return any(note.amount == self.truth.amount for note in self.named_by)

    @property
    def fault(self) -> str:
        if not self.named_by:
            return "listed, but not under its topic" if self.listed else "NOT LISTED"
        if self.truth.amount is None or self.sum_is_right:
            return ""
        return f"key {self.truth.amount}, got {', '.join(note.amount or 'no sum' for note in self.named_by)}"


@dataclass(frozen=True)
class GradedDisclosures:
    """Of one certificate."""

    due: tuple[GradedDisclosure, ...]
    needless: tuple[NoteAnswer, ...]
    lost: bool

    def faults(self) -> Iterator[str]:
        yield from (f'{each.truth.topic}: {each.fault}: "{each.truth.quote}"' for each in self.due if each.fault)
        yield from (f'needless row: "{rules.squeezed(note.quote)}"' for note in self.needless)
        if self.lost:
            yield "LOST: it has a disclosure and shows nothing to read"


def grade_disclosures(case: KeyCase, answer: Answer | None) -> GradedDisclosures | None:
    """None where the key says nothing of disclosures, or a stored run kept no notes."""
    if case.disclosures is None:
        return None
    if answer is None:  # a refused document is left to a person, so it is not lost
        return GradedDisclosures(tuple(GradedDisclosure(truth, False, ()) for truth in case.disclosures), (), False)
    if answer.notes is None:
        return None
    notes = [note for note in answer.notes if note.needs_reading]
    rows = [note.quote for note in notes]
    rows += [notice.citation.quote for notice in answer.notices if notice.needs_reading and notice.citation]
    rows += [item.quote for item in answer.items if item.needs_reading or item.verdict != rules.AGREES]
    due = tuple(
        GradedDisclosure(
            truth,
            listed=any(holds(row, truth.quote) for row in rows),
            named_by=tuple(n for n in notes if n.topic in (truth.topic, *truth.also) and holds(n.quote, truth.quote)),
        )
        for truth in case.disclosures
    )
    worth_reading = [truth.quote for truth in case.disclosures]
    worth_reading += [item.quote for item in answer.items if item.verdict in (rules.CLERICAL, rules.ASSERTED)]
    needless = tuple(
        note
        for note in notes
        if note.topic not in case.allowed and not any(holds(note.quote, words) for words in worth_reading)
    )
    return GradedDisclosures(due, needless, lost=bool(due) and not answer.needs_reading)


def holds(row: str, passage: str) -> bool:
    """Whether a short row has most of the passage's words in order. A word that matches alone is chance."""
    quoted, sought = re.findall(r"\w+", row.lower()), re.findall(r"\w+", passage.lower())
    if not sought or len(quoted) > MOST_WORDS:
        return False
    runs = [run.size for run in SequenceMatcher(a=sought, b=quoted, autojunk=False).get_matching_blocks()]
    return sum(size for size in runs if size > 1 or len(sought) == 1) >= LEAST_SHARE * len(sought)
