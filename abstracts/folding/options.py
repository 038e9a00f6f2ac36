"""Renewal options remaining: those granted, less those used or given up."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

from abstracts.folding.dates import Dates, extends
from abstracts.folding.denials import denial_in
from abstracts.folding.findings import (
    SURE,
    agreed,
    cited,
    count_of,
    empty,
    facts,
    name_of,
    stated,
    strongest,
    unsure,
    with_recital,
    worked,
)
from abstracts.folding.records import FiledPaper, Term
from reading.claims.records import LIKELY
from reading.leases.figures import is_ordinal
from reading.leases.records import RENEWAL, Fact, Mode, PaperKind, Role, Says, Signing, Unit
from reading.values import Value

MOST_OPTIONS = 20
NONE, ONE = Value.of_count(0), Value.of_count(1)
GRANTS = f"has.{RENEWAL}"


def options_left(dates: Dates) -> Term:
    left = empty("The papers in hand do not give them.")
    for filed, end in zip(dates.chain.papers, dates.ends, strict=True):
        if filed.paper.kind is PaperKind.LEASE:
            left = _granted(filed) or _denied(filed, dates) or _unmentioned(filed, end)
        else:
            recited = agreed(filed, _counts(filed, Mode.WAS), count_of)
            left = _after(
                filed, with_recital(left, recited, filed, after_a_gap=False) if not left.value else left, dates
            )
    return left


def _counts(filed: FiledPaper, mode: Mode) -> list[Fact]:
    found = facts(filed, Role.OPTIONS, mode)
    counts = [
        replace(each, number=each.number / 12) if each.unit is Unit.MONTHS and each.number else each for each in found
    ]
    if filed.paper.kind is not PaperKind.LEASE:  # there "the second option" is one option
        counts = [replace(each, number=Decimal(1)) if is_ordinal(each.words) else each for each in counts]
    return [each for each in counts if each.number is not None and each.number <= MOST_OPTIONS]


def _granted(filed: FiledPaper) -> Term | None:
    """ "An option to extend for two terms" grants two, so a sentence counts for its highest figure."""
    grants, counts = facts(filed, GRANTS), _counts(filed, Mode.PLAIN)
    beside = [each for each in counts if any(abs(each.line - grant.line) <= 1 for grant in grants)]
    counts = beside or [each for each in counts if each.probability >= SURE]
    highest = [each for each in counts if all(one.line != each.line or _size(one) <= _size(each) for one in counts)]
    if term := agreed(filed, highest, count_of):
        more = agreed(filed, _counts(filed, Mode.ADDED), count_of) if filed.paper.kind is PaperKind.LEASE else None
        ones = Counter(each.line for each in highest if each.number == 1 and each.probability >= LIKELY)
        is_in_doubt = term.value == ONE and max(ones.values(), default=0) > 1
        if more:
            return unsure(_sum(term, more), "One clause may only repeat the other.")
        return unsure(term, "The clause may grant two.") if is_in_doubt else term
    grant = strongest(grants)
    return unsure(stated(filed, grant, ONE), "The clause does not count them.") if grant else None


def _size(fact: Fact) -> Decimal:
    return fact.number or Decimal(0)


def _sum(one: Term, other: Term) -> Term:
    if not (one.value and other.value):
        return empty("The options that it adds to are not given.", *other.citations)
    return worked(Value.of_count(one.value.count + other.value.count), f"{one.value} + {other.value}", one, other)


def _denied(filed: FiledPaper, dates: Dates) -> Term | None:
    denial = denial_in(filed, RENEWAL, dates.chain)
    return stated(filed, denial, NONE) if denial else None


def _unmentioned(lease: FiledPaper, end: Term) -> Term:
    citations = end.citations[:1] or (lease.cite(lease.paper.opening),)
    term = Term(NONE, citations, "no clause of the lease was found that grants one")
    if faint := strongest(lease.paper.of(GRANTS, least=0)):
        return unsure(cited(term, lease.cite(faint.pin)), "One clause may grant an option.")
    return unsure(term, "This copy may not be whole.") if lease.paper.signing is Signing.UNSEEN else term


def _after(filed: FiledPaper, before: Term, dates: Dates) -> Term:
    granted, denied = _granted(filed), _denied(filed, dates)
    added = agreed(filed, _counts(filed, Mode.ADDED), count_of)
    if used := strongest(filed.paper.of(Says.EXERCISED)):
        count = before.value.count if before.value else 0
        less = worked(Value.of_count(count - 1), f"{count}, less one exercised", before, stated(filed, used, None))
        before = less if count else empty("The option that it exercises is not in hand.", filed.cite(used.pin))
    if added and not _counts(filed, Mode.PLAIN):
        return added if denied else _sum(before, added)
    holds_some = before.value not in (None, NONE)
    if granted and holds_some and not _counts(filed, Mode.PLAIN):
        return cited(before, *granted.citations)  # it only keeps them
    if granted:
        is_in_doubt = holds_some and not denied and granted.value != before.value
        return (
            unsure(granted, f"The earlier papers leave {before.value}, which may stand too.")
            if is_in_doubt
            else granted
        )
    if denied:
        is_several = before.value is not None and before.value.count > 1
        return unsure(denied, f"It may end only some of the {before.value}.") if is_several else denied
    if extends(filed) and holds_some and not used:
        return unsure(before, f"{name_of(filed)} extends the term, and does not say whether that uses an option.")
    return before
