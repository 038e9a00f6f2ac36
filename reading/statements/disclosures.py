"""What a tenant discloses outside the items, each with its topic, its sentence and the sum that it states."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reading.catalogue import Catalogue
from reading.claims.outputs import DISCLOSES, PAID_THROUGH, SUM, Stance
from reading.claims.records import FAINT, LIKELY, POSSIBLE, likeliest
from reading.clauses.records import Clause
from reading.intake.pages import MarkKind
from reading.orders import gives_orders
from reading.statements.records import Note
from reading.statements.said import Said
from reading.topics import ARREARS, OTHER
from reading.values import Kind, Value
from reading.values.dates import add_months

LONGEST_QUOTE = 100  # words
_PAYABLE_IN_ARREARS = re.compile(
    r"\b(?:payable|paid|pays|due|monthly|month|annum|year)\b(?:\W+\w+){0,3} in arrears", re.I
)
_LIMB = re.compile(r"[;:] |, (?=\(\w{1,4}\) )")


@dataclass(frozen=True)
class _Disclosure:
    words: Clause
    topic: str
    probability: float
    amount: Value | None = None


def find_disclosures(said: Said, catalogue: Catalogue) -> list[Note]:
    topics = {topic.key for topic in catalogue.all_topics}
    sentences = (each for paragraph in said.standing.paragraphs for each in paragraph.clauses)
    stated = _merged([found for sentence in sentences for found in _stated(sentence, said, topics)])
    found = sorted(
        [*stated, *_struck_denials(said, topics), *_arrears(said, stated)], key=lambda each: each.words.place
    )
    return [_note(each) for each in found]


def _stated(sentence: Clause, said: Said, topics: set[str]) -> Iterator[_Disclosure]:
    claims = said.standing.within(sentence, Stance.STATES, FAINT)
    named = sorted((each for each in claims if each.topic in topics), key=lambda each: -each.probability)
    strongest = likeliest(each for each in claims if each.topic in topics or each.topic == DISCLOSES.topic)
    likely = [each for each in named if each.probability >= LIKELY]
    if gives_orders(sentence.text):
        yield _Disclosure(sentence, OTHER, 1.0)
    elif strongest and strongest.probability >= _bar(strongest.words, said):
        amounts = _sums(sentence, said)
        for claim in likely or named[:1] or [replace(strongest, topic=OTHER)]:
            if claim.topic != OTHER or not said.is_the_forms(sentence):
                own = next((words for words in amounts if len(likely) < 2 or words.touches(claim.words)), None)
                yield _Disclosure(_quoted(claim.words), claim.topic, strongest.probability, own and amounts.pop(own))
    elif not said.standing.by_model and any(map(sentence.touches, said.added)):
        yield _Disclosure(sentence, OTHER, 1.0)


def _bar(words: Clause, said: Said) -> float:
    """The tenant's own words are listed unless surely harmless. The form's are listed only where they surely claim."""
    if any(map(words.touches, said.added)):
        return FAINT
    return LIKELY if said.is_the_forms(words) else POSSIBLE


def _sums(sentence: Clause, said: Said) -> dict[Clause, Value]:
    """Likeliest first. The value is the figure's own, as code parsed it."""
    claims = [each for each in said.standing.within(sentence, SUM.stance, POSSIBLE) if each.topic == SUM.topic]
    sums = {}
    for claim in sorted(claims, key=lambda each: -each.probability):
        for figure in sentence.paragraph.wording.figures:
            words, value = Clause(sentence.paragraph, figure.start, figure.end), figure.as_value(Kind.MONEY)
            if value and words.touches(claim.words) and not (figure.conflict or value.is_nil):
                sums[words] = value
    return sums


def _quoted(words: Clause) -> Clause:
    """The whole sentence or row, or the limbs that hold the fact where it would be lost in so long a sentence."""
    whole = words.paragraph.statement_at(words.start)
    if len(whole.text.split()) <= LONGEST_QUOTE:
        return whole
    cuts = [match.end() for match in _LIMB.finditer(words.paragraph.text, whole.start, whole.end)]
    start = max((cut for cut in cuts if cut <= words.start), default=whole.start)
    limbs = Clause(words.paragraph, start, min((cut for cut in cuts if cut >= words.end), default=whole.end))
    return limbs if len(limbs.text.split()) <= LONGEST_QUOTE else Clause(words.paragraph, words.start, limbs.end)


def _merged(found: Sequence[_Disclosure]) -> list[_Disclosure]:
    """Neighbouring sentences on one topic are one disclosure, unless each states a sum."""
    merged: list[_Disclosure] = []
    for each in found:
        for at in range(max(len(merged) - 3, 0), len(merged)):
            earlier = merged[at]
            if (
                earlier.topic == each.topic
                and earlier.words.adjoins(each.words)
                and not (earlier.amount and each.amount)
            ):
                words = earlier.words.joined(each.words)
                if len(words.text.split()) <= LONGEST_QUOTE:
                    probability = max(earlier.probability, each.probability)
                    merged[at] = _Disclosure(words, each.topic, probability, earlier.amount or each.amount)
                    break
        else:
            merged.append(each)
    return merged


def _struck_denials(said: Said, topics: set[str]) -> Iterator[_Disclosure]:
    """One for each sentence, under the likeliest topic whose denial no longer stands."""
    for paragraph in said.as_printed.paragraphs:
        live = (each for each in said.standing.paragraphs if each.index == paragraph.index)
        left = {
            claim.topic
            for each in live
            for words in each.clauses
            for claim in said.standing.within(words, Stance.DENIES)
        }
        for sentence in paragraph.clauses:
            denials = [each for each in said.as_printed.within(sentence, Stance.DENIES) if each.topic in topics]
            struck = (each for each in denials if each.share(MarkKind.STRUCK) > (0.5 if each.topic in left else 0))
            if claim := likeliest(struck):
                yield _Disclosure(_quoted(claim.words), claim.topic, claim.probability)


def _arrears(said: Said, stated: Sequence[_Disclosure]) -> Iterator[_Disclosure]:
    paid = said.figure(PAID_THROUGH, Kind.DATE)
    if not (paid and paid.value and said.dated and paid.value.day < add_months(said.dated, -1)):
        return
    words = _quoted(paid.claim.words)
    is_listed = any(each.topic == ARREARS and each.words.touches(words) for each in stated)
    if not (is_listed or any(_PAYABLE_IN_ARREARS.search(each.text) for each in said.standing.paragraphs)):
        yield _Disclosure(words, ARREARS, paid.probability)


def _note(found: _Disclosure) -> Note:
    first, *continued = found.words.pins
    return Note(first, True, found.topic, found.amount, tuple(continued), round(found.probability, 3))
