"""What a clause says of a topic."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reading.claims.outputs import Output, Stance
from reading.clauses.records import Clause, Paragraph
from reading.intake.pages import ILLEGIBLE, MarkKind, Pin
from reading.values.figure import Figure

# The only cuts on a claim's probability. Under the first it is not kept at all.
FAINT, POSSIBLE, LIKELY, CERTAIN = 0.02, 0.2, 0.5, 0.95
# Under a pen, "not" may be spelled as any short word.
_MAY_NEGATE = re.compile(r"\b(?:[a-z]{1,4}|n(?:either|ever|othing)|without|false)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Claim:
    stance: Stance
    topic: str
    words: Clause  # those that carry it: a figure, an exception, one limb of a sentence
    probability: float
    figure: Figure | None = None
    by_model: bool = True  # False where it was found by its label alone

    @property
    def paragraph(self) -> Paragraph:
        return self.words.paragraph

    @property
    def sentence(self) -> Clause:
        return self.paragraph.clause_at(self.words.start)

    @property
    def pin(self) -> Pin:
        return self.paragraph.pin_at(self.words.start)

    def share(self, kind: MarkKind) -> float:
        return self.paragraph.passage.share(kind, self.words.start, self.words.end)

    @property
    def has_ink_beside(self) -> bool:
        """Ink that could not be read stands in its sentence, or in a paragraph short enough to be all one statement."""
        return ILLEGIBLE in (self.paragraph.text if len(self.paragraph.text) < 300 else self.sentence.text)

    @property
    def is_unclear(self) -> bool:
        """The scan leaves in doubt its figure, much of its words, or a word that might turn its sense."""
        if self.share(MarkKind.UNREADABLE) > (0 if self.figure else 0.3):
            return True
        unclear = (Clause(self.paragraph, *span) for span in self.paragraph.passage.runs(MarkKind.UNREADABLE))
        return any(_MAY_NEGATE.search(each.text) for each in unclear if each.touches(self.sentence))


class Claims:
    """All that some paragraphs say, in the order of the page."""

    def __init__(self, paragraphs: Sequence[Paragraph], claims: Iterable[Claim], *, by_model: bool) -> None:
        self.paragraphs, self.by_model = paragraphs, by_model
        self._by_output: defaultdict[Output, list[Claim]] = defaultdict(list)
        self._by_sentence: defaultdict[Clause, list[Claim]] = defaultdict(list)
        for claim in sorted(claims, key=lambda each: each.words.place):
            self._by_output[Output(claim.stance, claim.topic)].append(claim)
            self._by_sentence[claim.sentence].append(claim)

    @property
    def sentences(self) -> list[Clause]:
        return [each for paragraph in self.paragraphs for each in paragraph.clauses]

    def of(self, stance: Stance, topic: str, least: float = LIKELY) -> list[Claim]:
        return [claim for claim in self._by_output.get(Output(stance, topic), ()) if claim.probability >= least]

    def within(self, clause: Clause, stance: Stance, least: float = LIKELY) -> list[Claim]:
        """Those of the sentences that the clause touches."""
        sentences = (each for each in clause.paragraph.clauses if each.touches(clause))
        found = (claim for sentence in sentences for claim in self._by_sentence.get(sentence, ()))
        return [claim for claim in found if claim.stance is stance and claim.probability >= least]


def likeliest(claims: Iterable[Claim]) -> Claim | None:
    return max(claims, key=lambda claim: claim.probability, default=None)
