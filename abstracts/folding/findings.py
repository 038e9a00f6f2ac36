"""Choosing among a paper's facts, and working with the terms that they give."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from string import capwords

from abstracts.folding.records import Citation, FiledPaper, Term
from reading.claims.records import LIKELY
from reading.leases.records import Fact, Mode, Unit
from reading.values import Value
from reading.values.figure import MOST_COUNT
from reading.values.typed import money

# A fact under the first is passed over. One under the second is given, but as unsure.
WORTH_GIVING, SURE = 0.3, 0.8

HARD_TO_READ = "The clause may mean something else."

_SMALL_WORD = r"(?<= )(?:To|Of|And|The|With|For)\b"

ValueOf = Callable[[Fact], Value | None]


def day_of(fact: Fact) -> Value | None:
    return Value.of_day(fact.day) if fact.day else None


def money_of(fact: Fact) -> Value | None:
    return None if fact.number is None else money(Fraction(fact.number) * 100)


def count_of(fact: Fact) -> Value | None:
    return None if fact.number is None or fact.number > MOST_COUNT else Value.of_count(round(fact.number))


def months_of(fact: Fact, *, in_years: bool = False) -> int:
    """A bare number is of months, or of years where its role says so."""
    return round((fact.number or 0) * (12 if in_years and fact.unit is not Unit.MONTHS else 1))


def facts(filed: FiledPaper, tag: str, *modes: Mode) -> list[Fact]:
    return filed.paper.of(tag, *modes, least=WORTH_GIVING)


def strongest(found: Iterable[Fact]) -> Fact | None:
    return max(found, key=lambda each: each.probability, default=None)


def agreed(filed: FiledPaper, found: Sequence[Fact], value_of: ValueOf) -> Term | None:
    """The value that the facts best support. A paper often says a thing twice, and that makes it surer."""
    doubts: defaultdict[Value | None, float] = defaultdict(lambda: 1.0)
    for fact in found:
        doubts[value_of(fact)] *= 1.001 - fact.probability
    if not doubts:
        return None
    value, *rivals = sorted(doubts, key=lambda each: (each is None, doubts[each]))
    best = strongest(each for each in found if value_of(each) == value)
    assert best
    term = Term(value, (filed.cite(best.pin),), currency=best.currency)
    if value is None:
        return unsure(term, f'"{best.words}" cannot be read.')
    if rival := strongest(each for each in found if value_of(each) in rivals and each.probability >= LIKELY):
        return unsure(cited(term, filed.cite(rival.pin)), f"The same paper also gives {rival.words}.")
    return term if 1 - doubts[value] >= SURE else unsure(term, HARD_TO_READ)


def stated(filed: FiledPaper, fact: Fact, value: Value | None, working: str = "") -> Term:
    term = Term(value, (filed.cite(fact.pin),), working, currency=fact.currency)
    return term if fact.probability >= SURE else unsure(term, HARD_TO_READ)


def worked(value: Value | None, working: str, *parts: Term) -> Term:
    """It cites all that its parts do, and is no surer than they are."""
    doubtful = next((each for each in parts if each.is_unsure), None)
    return Term(
        value,
        tuple(dict.fromkeys(citation for each in parts for citation in each.citations)),
        "; ".join(dict.fromkeys(filter(None, (*(each.working for each in parts), working)))),
        doubtful.reason if doubtful else "",
        doubtful is not None,
        next((each.currency for each in parts if each.currency), ""),
    )


def empty(reason: str, *citations: Citation) -> Term:
    return Term(None, citations, reason=reason)


def unsure(term: Term, reason: str) -> Term:
    return term if term.is_unsure else replace(term, is_unsure=True, reason=f"{term.reason} {reason}".strip())


def borne_out(term: Term) -> Term:
    """Sure, since something else in the papers agrees with it."""
    return replace(term, is_unsure=False, reason="")


def perhaps_changed(term: Term, faint: Term, filed: FiledPaper) -> Term:
    return unsure(cited(term, *faint.citations), f"{name_of(filed)} may change it.")


def cited(term: Term, *citations: Citation) -> Term:
    return replace(term, citations=tuple(dict.fromkeys((*term.citations, *citations))))


def day_in(term: Term | None) -> date | None:
    return term.value.day if term and term.value else None


def with_recital(term: Term, recital: Term | None, filed: FiledPaper, *, after_a_gap: bool) -> Term:
    """A recital changes nothing. It fills what the papers in hand leave open, and casts doubt where it differs."""
    if recital is None or recital.value is None or recital.value == term.value:
        return borne_out(term) if recital and recital.value and not recital.is_unsure else term
    if term.value is None or after_a_gap:
        return replace(recital, working=f"as recited in {name_of(filed)}")
    doubt = f"{name_of(filed)} recites {recital.value.display}."
    return term if recital.is_unsure else unsure(cited(term, *recital.citations), doubt)


def name_of(filed: FiledPaper) -> str:
    title = filed.paper.title or filed.paper.kind.label
    return (
        re.sub(_SMALL_WORD, lambda word: word[0].lower(), capwords(title))
        if title.isupper()
        else title[0].upper() + title[1:]
    )
