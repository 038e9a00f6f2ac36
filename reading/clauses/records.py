"""A certificate's paragraphs, each with its context, and the clauses in them."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from reading.clauses.context import LONGEST_LIST, context_for
from reading.clauses.passages import Passage
from reading.clauses.wording import Wording
from reading.encoder.tokens import Tokens
from reading.intake.pages import Pin
from reading.names import as_scanned

Span = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Paragraph:
    index: int  # in the certificate
    passage: Passage
    wording: Wording

    @property
    def text(self) -> str:
        return self.passage.text

    @cached_property
    def clauses(self) -> list["Clause"]:
        return [Clause(self, *span) for span in self.wording.sentences]

    def clause_at(self, offset: int) -> "Clause":
        return Clause(self, *self.wording.sentence_at(offset))

    def statement_at(self, offset: int) -> "Clause":
        """What a person would quote: the sentence, or the whole of a table row or a short line."""
        is_one_statement = len(self.text) < (250 if "\t" in self.text else 80)
        return Clause(self, 0, len(self.text)) if is_one_statement else self.clause_at(offset)

    def pin_at(self, offset: int) -> Pin:
        statement = self.statement_at(offset)
        return self.passage.pin(statement.start, statement.end, anchor=offset)


@dataclass(frozen=True)
class Clause:
    """A sentence, a question with its answer, or any other stretch of one paragraph."""

    paragraph: Paragraph
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.paragraph.text[self.start : self.end]

    @property
    def place(self) -> Span:
        return self.paragraph.index, self.start

    @property
    def digest(self) -> str:
        """The same on every return that has these words, whatever their figures, spacing and case."""
        letters = as_scanned("".join(filter(str.isalpha, self.text.lower())))
        return hashlib.sha256(letters.encode(errors="replace")).hexdigest()[:10]

    def tokens_alone(self) -> Tokens | None:
        """Without the rest of its paragraph, or the headings of a row that has its own label. None if that is all."""
        paragraph = self.paragraph
        spans = [(0, self.start), (self.end, len(paragraph.text))]
        if "\t" in self.text:
            spans += paragraph.passage.needless_headings()
        alone = paragraph.wording.tokens_without(spans, with_context=self.start == 0)
        return None if alone.ids == paragraph.wording.tokens.ids else alone

    def by_page(self) -> list["Clause"]:
        return [Clause(self.paragraph, *span) for span in self.paragraph.passage.by_page(self.start, self.end)]

    @property
    def pins(self) -> tuple[Pin, ...]:
        """One for each page that it stands on."""
        return tuple(self.paragraph.passage.pin(part.start, part.end) for part in self.by_page())

    def touches(self, other: "Clause") -> bool:
        return self.paragraph is other.paragraph and self.start < other.end and other.start < self.end

    def holds(self, other: "Clause") -> bool:
        """Give or take a closing stop."""
        return self.paragraph is other.paragraph and self.start <= other.start and other.end <= self.end + 1

    def has_start_of(self, other: "Clause") -> bool:
        return self.paragraph is other.paragraph and self.start <= other.start < self.end

    def trimmed(self) -> "Clause":
        return Clause(self.paragraph, self.end - len(self.text.lstrip(" ,;\t")), self.end)

    def adjoins(self, later: "Clause") -> bool:
        """No word stands between the two."""
        between = self.paragraph.text[self.end : later.start]
        return self.paragraph is later.paragraph and not any(map(str.isalnum, between))

    def joined(self, other: "Clause") -> "Clause":
        return Clause(self.paragraph, min(self.start, other.start), max(self.end, other.end))


def in_context(shown: Iterable[tuple[int, Passage]], printed: Sequence[Passage], *, day_first: bool) -> list[Paragraph]:
    """Some of a certificate's paragraphs, by index. Each takes its context from those printed above it."""
    paragraphs = []
    for index, passage in shown:
        if passage.text.strip():
            above = [each.text for each in printed[max(index - LONGEST_LIST, 0) : index]]
            wording = Wording(passage.text, context_for(passage.text, above), day_first)
            paragraphs.append(Paragraph(index, passage, wording))
    return paragraphs
