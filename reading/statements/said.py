"""All that one certificate says, as the steps that make its statements need it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from reading.claims.outputs import COMMENCEMENT, Stance
from reading.claims.records import Claims
from reading.clauses.records import Clause, Paragraph
from reading.intake.pages import ILLEGIBLE, MarkKind, Pin
from reading.statements.answers import Answer, answers_to, choose
from reading.statements.header import signing_date
from reading.statements.records import Change, ChangeKind
from reading.statements.schedules import ScheduleStep, find_schedule
from reading.values import Kind

FEWEST_WORDS = 3

# On a line of its own, it is a comment on the line above.
COMMENT_LABEL = re.compile(r"\W*(?:tenant['’]?s? )?(?:comment|remark|explanation)[:\t]\s*(?=\w)", re.IGNORECASE)
_PROMPT = re.compile(r"[\W\d]*(?:\w+ ){0,2}(?:exceptions?|remarks|comments|disclosures)\b[^.:]{0,70}:", re.IGNORECASE)


@dataclass(frozen=True)
class Said:
    standing: Claims
    as_printed: Claims  # the paragraphs with strike-outs, as they were before
    redline: Sequence[Change]  # empty where no form is known

    @cached_property
    def dated(self) -> date | None:
        return signing_date(self.standing)

    def figure(self, topic: str, kind: Kind) -> Answer | None:
        """The likeliest figure of a topic, outside any rent schedule."""
        answers = answers_to(topic, kind, self.standing)
        return choose(each for each in answers if each.claim.figure and each.value and not self.is_scheduled(each))

    @cached_property
    def schedule(self) -> list[ScheduleStep]:
        start = choose(each for each in answers_to(COMMENCEMENT, Kind.DATE, self.standing) if each.value)
        rows = [each for each in self.standing.paragraphs if not self._is_all_remark(each)]
        return find_schedule(rows, start.value.day if start and start.value else None)

    def is_scheduled(self, answer: Answer) -> bool:
        """A schedule's rows are read by code. Their dates and amounts state nothing by themselves."""
        return any(step.paragraph.clause_at(step.figure.start) == answer.claim.sentence for step in self.schedule)

    @cached_property
    def added(self) -> list[Clause]:
        """The tenant's words, whatever a model thinks: written in, labelled as a comment, or not on the form."""
        return [
            words
            for each in self.standing.paragraphs
            for words in self._added_to(each)
            if self.wordage(words) >= FEWEST_WORDS
        ]

    @cached_property
    def run_ons(self) -> list[tuple[Pin, ...]]:
        """The sentences that cross a page break."""
        return [each.pins for each in self.standing.sentences if len(each.by_page()) > 1]

    def is_the_forms(self, words: Clause) -> bool:
        """Known to be printed on the form, or typed into the draft, before the tenant saw it."""
        kept = self._runs(words.paragraph, ChangeKind.KEPT)
        return sum(max(min(each.end, words.end) - max(each.start, words.start), 0) for each in kept) > 0.9 * len(
            words.text
        )

    def _is_all_remark(self, paragraph: Paragraph) -> bool:
        return any(claim.words.start < 5 for claim in self.standing.within(paragraph.clauses[0], Stance.REMARKS))

    def _added_to(self, paragraph: Paragraph) -> Iterator[Clause]:
        yield from (Clause(paragraph, *span) for span in paragraph.passage.runs(MarkKind.ADDED))
        yield from self._runs(paragraph, ChangeKind.ADDED)
        if label := COMMENT_LABEL.match(paragraph.text):
            yield Clause(paragraph, label.end(), len(paragraph.text))
        if not self.standing.by_model and (prompt := _PROMPT.match(f"{paragraph.wording.context}{paragraph.text}")):
            yield Clause(paragraph, max(prompt.end() - len(paragraph.wording.context), 0), len(paragraph.text))

    def _runs(self, paragraph: Paragraph, kind: ChangeKind) -> list[Clause]:
        spans = (paragraph.passage.span_of(change.pin) for change in self.redline if change.pin and change.kind is kind)
        return [Clause(paragraph, *span) for span in spans if span]

    def wordage(self, words: Clause) -> int:
        """How many words it has besides figures, names, unread ink and the headings that code put in."""
        printed = "".join(each.letter if each.page else " " for each in words.paragraph.passage.letters[: words.end])
        letters = list(printed.replace(ILLEGIBLE, " " * len(ILLEGIBLE)))
        names = [(claim.words.start, claim.words.end) for claim in self.standing.within(words, Stance.NAMES)]
        for start, end in [*names, *((each.start, each.end) for each in words.paragraph.wording.figures)]:
            letters[start:end] = " " * len(letters[start:end])
        return len(re.findall(r"[^\W\d_]{2,}", "".join(letters[words.start :])))
