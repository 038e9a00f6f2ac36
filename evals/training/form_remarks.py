"""A form's own sentences as remarks, since the claims model sometimes hands one over: they assert nothing."""

import random
from collections.abc import Iterator
from datetime import date

from evals.training.form_data import TaggedSpan, load_form_lines, strip_markup
from evals.training.remark_data import LabelledRemark
from evals.training.tags import ITEM_KEYS
from reading.catalogue import Item, default_catalogue
from reading.claims.cues import items_named
from reading.clauses.wording import Wording
from reading.readers.records import Basis
from reading.readers.remark_case import RemarkCase
from reading.values import Kind, Value

DATED = date(2026, 9, 15)
ANSWERS, BOILERPLATE = 260, 130


def form_wording_as_remarks(chance: random.Random) -> list[LabelledRemark]:
    answers: list[LabelledRemark] = []
    boilerplate: list[LabelledRemark] = []
    for line in load_form_lines():
        text, spans = strip_markup(line.markup)
        if not 25 < len(text) < 190 or "[" in text or any(span.tag.startswith(("say", "has")) for span in spans):
            continue
        answers += _answers(text, spans, chance)
        for key in [] if spans else items_named(text, default_catalogue()):
            item = default_catalogue().item(key)
            box = plausible_box(item, chance)
            boilerplate.append(LabelledRemark(RemarkCase(item, box, text, (), DATED), box, Basis.RECORDS))
    return chance.sample(answers, ANSWERS) + chance.sample(boilerplate, BOILERPLATE)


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
