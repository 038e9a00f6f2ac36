"""The claims that answer one item, the choice among them, and why a person should look where it was close."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from reading.claims.outputs import Stance
from reading.claims.records import CERTAIN, LIKELY, POSSIBLE, Claim, Claims
from reading.clauses.ticks import BOX, has_contrary_ticks, is_empty, is_passed_over
from reading.intake.pages import ILLEGIBLE, MarkKind
from reading.statements.entries import allows_one_month, qualifier_in, why_unanswered
from reading.statements.records import UNSURE, Box, BoxState
from reading.values import Kind, Value
from reading.values.figure import Figure, Shape

# The share of the chosen answer's probability at which another one is its rival.
RIVALS_DOUBT, RIVALS_CERTAINTY = 0.5, 0.8
RIVAL_FIGURE = 0.4  # another figure this likely is a rival, however sure the chosen one is
BY_LABEL = "No trained model read this item: it was found by its label alone."
_BLANK_EXCEPTION = re.compile(r"(?i)\b(?:except|other than)(?: as follows| for)?\W*?_{3,}\W*$")
_ANSWERING = (Stance.GIVES, Stance.STATES, Stance.DENIES, Stance.LEAVES_OPEN, Stance.MENTIONS)


@dataclass(frozen=True)
class Answer:
    claim: Claim
    state: BoxState
    value: Value | None = None

    @property
    def probability(self) -> float:
        return self.claim.probability

    @property
    def is_written_in(self) -> bool:
        return self.claim.share(MarkKind.ADDED) > 0.5

    @property
    def rank(self) -> int:
        """A figure outranks "none", which is how "no deposit except $X" reads; either outranks an empty blank."""
        if self.claim.stance is Stance.MENTIONS or (self.claim.stance is Stance.GIVES and self.state is BoxState.BLANK):
            return 0
        return 2 if self.claim.stance in (Stance.GIVES, Stance.STATES) and self.state is not BoxState.BLANK else 1


def answers_to(topic: str, kind: Kind, claims: Claims, least: float = POSSIBLE) -> list[Answer]:
    stances = _ANSWERING if kind is Kind.YES_NO else (each for each in _ANSWERING if each is not Stance.STATES)
    found = (_answer(claim, kind) for stance in stances for claim in claims.of(stance, topic, least))
    return [answer for answer in found if answer]


def _answer(claim: Claim, kind: Kind) -> Answer | None:
    sentence = claim.sentence.text
    offsets = (claim.words.start - claim.sentence.start, claim.words.end - 1 - claim.sentence.start)
    if all(is_passed_over(sentence, offset) for offset in offsets):
        return None
    if claim.figure:
        return _of_figure(claim, claim.figure, kind)
    if claim.stance is Stance.MENTIONS or ILLEGIBLE in claim.words.text:
        return Answer(claim, BoxState.UNREADABLE)
    if claim.stance is Stance.LEAVES_OPEN or _is_unticked(claim):
        return Answer(claim, why_unanswered(sentence))
    if claim.stance is Stance.DENIES and kind is not Kind.YES_NO and _BLANK_EXCEPTION.search(sentence):
        return Answer(claim, BoxState.BLANK)
    value = Value.of_answer(True) if claim.stance is Stance.STATES else Value.nil(kind)
    return Answer(claim, BoxState.VALUE, value) if value else None


def _of_figure(claim: Claim, figure: Figure, kind: Kind) -> Answer | None:
    if figure.shape is Shape.BLANK:
        return Answer(claim, BoxState.BLANK)
    is_month = kind is Kind.DATE and figure.shape is Shape.MONTH
    if value := Value.of_day(figure.day) if is_month and figure.day else figure.as_value(kind):
        return Answer(claim, BoxState.VALUE, value)
    # A day with no year, or fractions of a cent: "$4.287" may be a misread comma.
    near_misses = {Kind.DATE: (Shape.DAY,), Kind.MONEY: (Shape.MONEY, Shape.NUMBER)}.get(kind, ())
    return Answer(claim, BoxState.UNREADABLE) if figure.shape in (Shape.GARBLED, *near_misses) else None


def _is_unticked(claim: Claim) -> bool:
    """A choice that nobody ticked says nothing, however it is worded."""
    boxes = re.findall(BOX, claim.sentence.text)
    is_choice = len(boxes) > 1 or re.match(rf"[\W\d]*?{BOX}", claim.sentence.text) is not None
    return is_choice and all(map(is_empty, re.findall(BOX, claim.paragraph.text)))


def choose(answers: Iterable[Answer], least: float = LIKELY) -> Answer | None:
    """What is written in outranks what is printed."""
    likely = (each for each in answers if each.probability >= least)
    return max(likely, key=lambda each: (each.rank + 3 * each.probability, each.is_written_in), default=None)


def box_from(chosen: Answer, answers: Sequence[Answer] = ()) -> Box:
    claim = chosen.claim
    rivals = [each for each in answers if _contradicts(each, chosen)]
    others = tuple(dict.fromkeys(each.claim.pin for each in rivals if each.claim.pin != claim.pin))
    is_split = (claim.figure and claim.figure.conflict) or has_contrary_ticks(claim.sentence.text)
    if is_split or any(_is_conflict(each, chosen) for each in rivals):
        return Box(BoxState.CONFLICT, pin=claim.pin, others=others)
    doubts = (*_doubts(chosen), *(["Another statement of this item may differ."] if rivals else []))
    if chosen.value is None:
        return Box(chosen.state, pin=claim.pin, others=others, doubts=doubts)
    qualifier = qualifier_in(claim.sentence.text) or qualifier_in(claim.paragraph.wording.context)
    probability = round(claim.probability, 3)
    return Box(chosen.state, chosen.value, claim.pin, "", qualifier, False, probability, others, doubts)


def _contradicts(other: Answer, chosen: Answer) -> bool:
    is_weighty = other.is_written_in or other.claim.stance is Stance.STATES
    share = RIVALS_CERTAINTY if chosen.probability >= CERTAIN and not is_weighty else RIVALS_DOUBT
    is_spare_blank = other.state is BoxState.BLANK and other.claim.sentence != chosen.claim.sentence
    if other.value == chosen.value or other.rank == 0 or is_spare_blank or _is_a_years_worth(other, chosen):
        return False
    least = max(share * chosen.probability, POSSIBLE)
    if other.probability < (min(least, RIVAL_FIGURE) if other.claim.figure and other.value else least):
        return False
    # "None except" and "no other" go with a figure, and a question with the answer below it.
    is_beside = other.claim.paragraph is chosen.claim.paragraph or allows_one_month(other.claim.sentence.text)
    return other.rank >= chosen.rank or (other.value is not None and not is_beside)


def _is_a_years_worth(other: Answer, chosen: Answer) -> bool:
    if not (other.value and chosen.value and chosen.value.kind is Kind.MONEY):
        return False
    return other.claim.sentence == chosen.claim.sentence and other.value.cents == 12 * chosen.value.cents


def _is_conflict(other: Answer, chosen: Answer) -> bool:
    are_figures = all(each.claim.figure and each.value for each in (other, chosen))
    is_correction = chosen.is_written_in and not other.is_written_in
    return are_figures and not is_correction and min(other.probability, chosen.probability) >= CERTAIN


def _doubts(chosen: Answer) -> Iterator[str]:
    claim = chosen.claim
    if not claim.by_model:
        yield BY_LABEL
    elif chosen.value is None and claim.probability < LIKELY:  # a value's probability is weighed in the recheck
        yield UNSURE
    if claim.has_ink_beside:
        yield "There is ink beside it that could not be read."
    elif claim.is_unclear:
        yield "The page is marked or unclear here."
    if claim.paragraph.passage.is_scanned and re.search(r"(?i)(?<!\] )\byes ?(?:/|or) ?\w?no\b", claim.sentence.text):
        yield "Both printed answers stand, and no ring or tick could be made out."
    if claim.figure and claim.figure.shape is Shape.MONTH:
        yield "Only a month is given; its last day is taken."
