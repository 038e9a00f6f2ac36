"""Each item's box: what stands, else what can be worked out, else what was struck out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reading.catalogue import Item
from reading.claims.cues import cue_pattern
from reading.claims.outputs import Stance
from reading.claims.records import FAINT, LIKELY, POSSIBLE
from reading.intake.pages import ILLEGIBLE, MarkKind
from reading.statements.answers import Answer, answers_to, box_from, choose
from reading.statements.derivations import DERIVATIONS
from reading.statements.records import Box, BoxState
from reading.statements.said import Said
from reading.topics import derivations_of


def box_for(item: Item, said: Said, earlier: dict[str, Box]) -> Box:
    """`earlier` holds the boxes of the items before it, which a derivation may need."""
    answers, struck = standing_answers(item, said), struck_answer(item, said)
    if struck:
        answers = [each for each in answers if _survives(each, struck)]
    chosen = choose(answers)
    box = box_from(chosen, answers) if chosen else None
    for name in derivations_of(item.key):
        box = DERIVATIONS[name].derive(box, said, earlier) or box
    if struck and (box is None or box.state is BoxState.BLANK):
        return replace(box_from(struck), state=BoxState.STRUCK, value=None, probability=1.0, qualifier="")
    if box is None:
        return _last_resort(item, answers)
    return replace(box, doubts=(*box.doubts, *(_marks_near(chosen, struck, said) if chosen and box.value else ())))


def _last_resort(item: Item, answers: Sequence[Answer]) -> Box:
    """An unlikely answer keeps its low probability, which the recheck weighs."""
    entries = (each for each in answers if each.claim.figure or each.state is BoxState.UNKNOWN)
    labelled = (each for each in entries if cue_pattern(item).search(each.claim.sentence.text))
    if chosen := choose(answers, least=POSSIBLE) or choose(labelled, least=FAINT):
        return box_from(chosen, answers)
    # A faint blank or reference would certify nothing either.
    may_be_stated = any(each.value or each.state is BoxState.UNREADABLE for each in answers)
    return Box(BoxState.NOT_STATED, doubts=("Some words of the certificate may state this item.",) * may_be_stated)


def standing_answers(item: Item, said: Said) -> list[Answer]:
    """A figure in the tenant's remark is the remark reader's to weigh, unless the form has none."""
    answers = [each for each in answers_to(item.key, item.kind, said.standing, FAINT) if not said.is_scheduled(each)]
    tests = [DERIVATIONS[name].is_implausible for name in derivations_of(item.key)]
    plausible = [each for each in answers if not any(is_implausible(each, said) for is_implausible in tests)]
    answers = plausible if any(each.value for each in plausible) else answers
    remarks = [*said.added, *(claim.words for claim in said.standing.of(Stance.REMARKS, item.key))]
    on_the_form = [each for each in answers if not any(words.has_start_of(each.claim.words) for words in remarks)]
    return on_the_form if any(each.value and each.probability >= LIKELY for each in on_the_form) else answers


def struck_answer(item: Item, said: Said) -> Answer | None:
    inputs = [each for name in derivations_of(item.key) for each in DERIVATIONS[name].inputs]
    answers = [each for topic in [(item.key, item.kind), *inputs] for each in answers_to(*topic, said.as_printed)]
    return choose(each for each in answers if each.claim.share(MarkKind.STRUCK) >= (0.5 if each.claim.figure else 0.15))


def _survives(standing: Answer, struck: Answer) -> bool:
    """What is left of a struck statement is no answer, unless it has a figure or was written in."""
    if standing.claim.paragraph.index != struck.claim.paragraph.index or standing.rank == 2:
        return True
    is_mostly_left = struck.claim.figure is None and struck.claim.share(MarkKind.STRUCK) < 0.6
    return standing.claim.share(MarkKind.ADDED) > 0 or (is_mostly_left and standing.value is not None)


def _marks_near(chosen: Answer, struck: Answer | None, said: Said) -> Iterator[str]:
    paragraph, pin = chosen.claim.paragraph, chosen.claim.pin
    page = next(each.page for each in paragraph.passage.letters if each.page and each.page.number == pin.page)
    is_replaced = struck is not None and (struck.claim.figure is not None or chosen.is_written_in)
    strikes = (mark for mark in page.marks if mark.kind is MarkKind.STRUCK)
    if not is_replaced and any(mark.start < pin.end and pin.start < mark.end for mark in strikes):
        yield "Words in the statement are struck out."
    if any(
        each.text.strip() == ILLEGIBLE and abs(each.index - paragraph.index) == 1 for each in said.standing.paragraphs
    ):
        yield "There is ink beside it that could not be read."
