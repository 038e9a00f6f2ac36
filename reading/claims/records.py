"""What a clause says of a topic."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reading.claims.outputs import Output, Stance
from reading.clauses.records import Clause, Paragraph
from reading.intake.pages import MarkKind, Pin
from reading.values.figure import Figure

# The only cuts on a claim's probability. Under the first it is not kept at all.
FAINT, POSSIBLE, LIKELY, CERTAIN = 0.02, 0.2, 0.5, 0.95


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
