"""A form's own sentences as remarks, since the claims model sometimes hands one over: they assert nothing."""

import random
from collections.abc import Iterator
from datetime import date

from evals.training.form_data import TaggedSpan, load_form_lines, strip_markup
from evals.training.remark_data import REMARK_FORMS, LabelledRemark
from evals.training.tags import ITEM_KEYS
from reading.catalogue import Item, default_catalogue
from reading.claims.cues import items_named
from reading.clauses.wording import Wording
from reading.readers.records import Basis
from reading.readers.remark_case import RemarkCase
from reading.values import Kind, Value

DATED = date(2026, 9, 15)
ANSWERS, BOILERPLATE = 260, 400
LENGTHS = range(26, 190)


def form_wording_as_remarks(chance: random.Random) -> list[LabelledRemark]:
    answers: list[LabelledRemark] = []
    boilerplate: list[LabelledRemark] = []
    for line in (each for writer in REMARK_FORMS for each in load_form_lines(writer)):
        text, spans = strip_markup(line.markup)
        if "[" in text or any(span.tag.startswith(("say", "has")) for span in spans):
            continue
        answers += _answers(text, spans, chance) if len(text) in LENGTHS else ()
        boilerplate += _boilerplate(text, spans, chance) if len(text) > LENGTHS.start else ()
    return chance.sample(answers, ANSWERS) + chance.sample(boilerplate, BOILERPLATE)


def _boilerplate(text: str, spans: list[TaggedSpan], chance: random.Random) -> Iterator[LabelledRemark]:
    """Sentences that answer no item, but name one or stand beside its answer."""
    answers = [span for span in spans if not span.tag.startswith("no.")]
    beside = [ITEM_KEYS[name] for span in answers if (name := span.tag.partition(".")[0]) in ITEM_KEYS]
    for start, end in Wording(text).sentences:
        if end - start in LENGTHS and not any(span.start < end and start < span.end for span in answers):
            for key in dict.fromkeys([*beside, *items_named(text[start:end], default_catalogue())]):
                item = default_catalogue().item(key)
                box = plausible_box(item, chance)
                yield LabelledRemark(RemarkCase(item, box, text[start:end], (), DATED), box, Basis.RECORDS)


def _answers(text: str, spans: list[TaggedSpan], chance: random.Random) -> Iterator[LabelledRemark]:
    for span in spans:
        name, _, stance = span.tag.partition(".")
        if name in ITEM_KEYS and stance in ("", "nil"):
            item = default_catalogue().item(ITEM_KEYS[name])
            figures = (
                each.as_value(item.kind) for each in Wording(text).figures if span.start <= each.start < span.end
            )
            if value := Value.nil(item.kind) if stance else next(figures, None):
                yield LabelledRemark(
                    RemarkCase(item, chance.choice([value, None]), text, (), DATED), value, Basis.RECORDS
                )


def plausible_box(item: Item, chance: random.Random) -> Value:
    return {
        Kind.MONEY: Value.of_cents(0 if item.key == "prepaid-rent" else chance.randrange(2000, 20000) * 100),
        Kind.DATE: Value.of_day(date(chance.randrange(2029, 2035), 6, 30)),
        Kind.COUNT: Value.of_count(chance.randrange(3)),
        Kind.YES_NO: Value.of_answer(False),
    }[item.kind]
