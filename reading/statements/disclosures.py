"""What a tenant discloses outside the items, each with its topic, its sentence and the sum that it states."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reading.catalogue import Catalogue
from reading.claims.outputs import DISCLOSES, PAID_THROUGH, SUM, Stance
from reading.claims.records import FAINT, LIKELY, POSSIBLE, Claim, likeliest
from reading.clauses.records import Clause
from reading.intake.pages import MarkKind
from reading.orders import gives_orders
from reading.statements.amendments import is_ordinary_amendment
from reading.statements.records import Note
from reading.statements.said import Said
from reading.topics import AMENDMENT, ARREARS, OTHER
from reading.values import Kind, Value
from reading.values.currency import US_DOLLAR, currency_in, is_another_currency
from reading.values.dates import add_months
from reading.values.figure import Shape

# Between these, a sentence is listed unless it is the form's. Set on the development sets in docs/figures.md.
LISTED_FROM, SURE = 0.2, 0.8
LONGEST_QUOTE = 100  # words
_PAYABLE_IN_ARREARS = re.compile(
    r"\b(?:payable|paid|pays|due|monthly|month|annum|year)\b(?:\W+(?!(?:not?|nor|none|nothing|is|are)\b)\w+){0,3}"
    r" in arrears",
    re.I,
)
_EXCEPTION = re.compile(r"\b(?:except|other than|save)\b", re.IGNORECASE)
_A_UNIT = re.compile(r"[ -][A-Za-z]")  # a bare number that counts something, such as square feet
_LIMB = re.compile(r"[;:] |, (?=\(\w{1,4}\) )")


@dataclass(frozen=True)
class _Disclosure:
    words: Clause
    topic: str
    probability: float = 1.0
    amount: Value | None = None
    doubted: tuple[str, ...] = ()
    is_named: bool = True  # False where the topic is only the likeliest of several unlikely ones


def find_disclosures(said: Said, catalogue: Catalogue) -> list[Note]:
    topics = {topic.key for topic in catalogue.all_topics}
    stated = _merged([found for each in said.standing.sentences for found in _stated(each, said, topics)])
    replaced = {(each.words.paragraph.index, each.topic) for each in stated}
    struck = (
        each for each in _struck_denials(said, topics) if (each.words.paragraph.index, each.topic) not in replaced
    )
    found = [*stated, *struck, *_marked_denials(said, topics, stated), *_arrears(said, stated)]
    return [_note(each) for each in sorted(found, key=lambda each: each.words.place)]


def _stated(sentence: Clause, said: Said, topics: set[str]) -> Iterator[_Disclosure]:
    claims = said.standing.within(sentence, Stance.STATES, FAINT)
    yield from (_Disclosure(sentence, each.topic) for each in claims if each.topic in topics and not each.by_model)
    discloses = next((each for each in claims if each.topic == DISCLOSES.topic), None)
    is_added = any(map((discloses.words if discloses else sentence).touches, said.added))
    if gives_orders(sentence.text) or (is_added and not said.standing.by_model):
        yield _Disclosure(sentence, OTHER)
        return
    is_printed = discloses is not None and said.is_the_forms(discloses.words)
    if discloses is None or discloses.probability < (FAINT if is_added else SURE if is_printed else LISTED_FROM):
        return
    if not is_added and _is_denied(discloses, said):
        return
    named = sorted((each for each in claims if each.topic in topics and each.by_model), key=lambda c: -c.probability)
    likely = [each for each in named if each.probability >= LIKELY]
    possible = [each for each in named if each.probability >= POSSIBLE]
    amounts = _sums(sentence, said)
    doubted = () if is_added or amounts or discloses.probability >= SURE else (sentence.digest,)
    for topic, words in [(each.topic, each.words) for each in likely or possible[:1]] or [(OTHER, discloses.words)]:
        if not ((is_printed and topic == OTHER) or (topic == AMENDMENT and _only_names_amendments(sentence, said))):
            own = next((figure for figure in amounts if len(likely) < 2 or figure.touches(words)), None)
            amount = amounts.pop(own) if own else None
            yield _Disclosure(_quoted(words), topic, discloses.probability, amount, doubted, is_named=bool(likely))


def _is_denied(claim: Claim, said: Said) -> bool:
    """The very same words are more surely a denial."""
    denials = said.standing.within(claim.words, Stance.DENIES, max(claim.probability, SURE))
    return any(each.words.holds(claim.words) for each in denials)


def _only_names_amendments(sentence: Clause, said: Said) -> bool:
    """An ordinary amendment is a disclosure only where the file's list lacks it, which the recheck finds."""
    changes_an_item = said.standing.within(sentence, Stance.REMARKS, POSSIBLE) or "$" in sentence.text
    return is_ordinary_amendment(_EXCEPTION.split(sentence.text)[-1]) and not changes_an_item


def _sums(sentence: Clause, said: Said) -> dict[Clause, Value]:
    """Likeliest first. The value is the figure's own, as code parsed it. Sums are added up, so only dollars count."""
    if is_another_currency(currency_in(sentence.text), US_DOLLAR):
        return {}
    claims = [each for each in said.standing.within(sentence, SUM.stance, POSSIBLE) if each.topic == SUM.topic]
    sums = {}
    for claim in sorted(claims, key=lambda each: -each.probability):
        for figure in sentence.paragraph.wording.figures:
            words, value = Clause(sentence.paragraph, figure.start, figure.end), figure.as_value(Kind.MONEY)
            is_money = figure.shape is Shape.MONEY or not _A_UNIT.match(sentence.paragraph.text, figure.end)
            if value and is_money and words.touches(claim.words) and not (figure.conflict or value.is_nil):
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
    merged: list[_Disclosure] = []
    for each in found:
        at = next((at for at in range(max(len(merged) - 3, 0), len(merged)) if _goes_on(merged[at], each)), None)
        if at is None:
            merged.append(each)
            continue
        first = merged[at]
        merged[at] = replace(
            first if first.is_named else each,
            words=first.words.joined(each.words),
            probability=max(first.probability, each.probability),
            amount=first.amount or each.amount,
            doubted=(*first.doubted, *each.doubted) if first.doubted and each.doubted else (),
        )
    return merged


def _goes_on(first: _Disclosure, later: _Disclosure) -> bool:
    """The next sentence is part of a disclosure unless it has a topic or a sum of its own."""
    is_same = first.topic == later.topic or not (later.is_named and first.is_named)
    is_short = len(first.words.joined(later.words).text.split()) <= LONGEST_QUOTE
    return is_same and first.words.adjoins(later.words) and is_short and not (first.amount and later.amount)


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


def _marked_denials(said: Said, topics: set[str], stated: Sequence[_Disclosure]) -> Iterator[_Disclosure]:
    """Stray ink may be the tenant's way of taking a denial back. One for each paragraph."""
    for paragraph in said.standing.paragraphs:
        denials = (each for words in paragraph.clauses for each in said.standing.within(words, Stance.DENIES))
        claim = likeliest(each for each in denials if each.topic in topics and (each.is_unclear or each.has_ink_beside))
        if claim and not any(each.words.touches(claim.sentence) for each in stated):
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
    return Note(
        first, True, found.topic, found.amount, tuple(continued), round(found.probability, 3), doubted=found.doubted
    )
