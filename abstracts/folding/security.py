"""The cash deposit and the letter of credit."""

from datetime import date

from abstracts.folding.dates import Dates
from abstracts.folding.findings import (
    agreed,
    borne_out,
    cited,
    empty,
    facts,
    money_of,
    name_of,
    perhaps_changed,
    stated,
    strongest,
    unsure,
    with_recital,
    worked,
)
from abstracts.folding.premises import in_effect
from abstracts.folding.records import FiledPaper, Term
from reading.leases.outputs import NO_DEPOSIT
from reading.leases.records import NAMES_A_LETTER_OF_CREDIT, Fact, Mode, PaperKind, Role
from reading.values import Value

NIL = Value.of_cents(0)


def security_on(day: date, dates: Dates) -> tuple[Term, Term]:
    """The cash, and the letter of credit."""
    cash = credit = empty("The papers give none.")
    for filed in dates.chain.papers:
        was_cash = cash
        cash, credit = (
            _after(filed, Role.DEPOSIT, cash, dates, day),
            _after(filed, Role.LETTER_OF_CREDIT, credit, dates, day),
        )
        denial = strongest(filed.paper.of(NO_DEPOSIT))
        if denial and not facts(filed, Role.DEPOSIT, Mode.PLAIN, Mode.ADDED):
            cash = _denied(filed, denial, cash)
        elif credit.value and not credit.value.is_nil and (letter := strongest(facts(filed, Role.LETTER_OF_CREDIT))):
            if cash.value is None:
                cash = stated(filed, letter, NIL, "the security is a letter of credit")
            elif cash.value == credit.value or cash is was_cash:
                doubt = "It may be held as a letter of credit."
                cash = cash if cash.value == NIL else unsure(cited(cash, *credit.citations), doubt)
        elif facts(filed, Role.DEPOSIT) and (rival := denial or _letter_of_credit_in(filed)):
            cash = unsure(cited(cash, filed.cite(rival.pin)), "It may be held as a letter of credit.")
    return cash, credit


def _letter_of_credit_in(filed: FiledPaper) -> Fact | None:
    return strongest([*filed.paper.of(Role.LETTER_OF_CREDIT, *Mode), *filed.paper.of(NAMES_A_LETTER_OF_CREDIT)])


def _denied(filed: FiledPaper, denial: Fact, cash: Term) -> Term:
    """Cash that was held is surely gone only where a letter of credit takes its place."""
    nil = stated(filed, denial, NIL)
    if cash.value in (None, NIL) or facts(filed, Role.LETTER_OF_CREDIT):
        return nil
    if nil.is_unsure or filed.paper.kind is not PaperKind.AMENDMENT:
        return unsure(cited(cash, *nil.citations), f"{name_of(filed)} may say that none is held.")
    return unsure(cited(nil, *cash.citations), "An earlier paper gives a deposit.")


def _after(filed: FiledPaper, role: Role, held: Term, dates: Dates, day: date) -> Term:
    given, changes = facts(filed, role), facts(filed, role, Mode.ADDED, Mode.REMOVED)
    if filed.paper.kind is PaperKind.LEASE:
        return _in_lease(filed, role, day) or agreed(filed, changes[:1], money_of) or held
    recited = agreed(filed, facts(filed, role, Mode.WAS), money_of)
    held = with_recital(held, recited, filed, after_a_gap=filed in dates.chain.after_a_gap)
    summed = _with_changes(filed, role, held)
    total = agreed(filed, [each for each in given if money_of(each) != held.value or not changes], money_of)
    if total and held.value and total.value != held.value and not filed.paper.of(role):
        total = summed or perhaps_changed(held, total, filed)
    if total and summed and total.value == summed.value:
        total = borne_out(total)
    if new := total or summed:
        when = dates.effective(filed, (given or changes)[0], only_beside=True)
        held = in_effect(new, when, held, filed, day)
    return _with_reductions(filed, role, held)


def _in_lease(lease: FiledPaper, role: Role, day: date) -> Term | None:
    """An amount in a sentence that gives a date of effect is a step, from that day."""
    days = {each.line: each.day for each in lease.paper.of(Role.EFFECTIVE) if each.day}
    steps = [each for each in facts(lease, role, Mode.PLAIN, Mode.MAYBE) if each.line in days]
    given = [each for each in facts(lease, role) if each not in steps]
    first = agreed(lease, given or facts(lease, role, Mode.WAS) or steps[:1], money_of)  # or one carried over
    step = max((each for each in steps if days[each.line] <= day), key=lambda each: days[each.line], default=None)
    if step and first and money_of(step) != first.value:
        return unsure(stated(lease, step, money_of(step)), f"The lease changes it from {days[step.line]}.")
    return _with_reductions(lease, role, first) if first else None


def _with_changes(filed: FiledPaper, role: Role, held: Term) -> Term | None:
    added, removed = (agreed(filed, facts(filed, role, mode), money_of) for mode in (Mode.ADDED, Mode.REMOVED))
    parts = [(sign, term, term.value) for sign, term in ((1, added), (-1, removed)) if term and term.value]
    if not parts:
        return None
    if held.value is None:
        return unsure(empty("The amount before the change is not given.", *parts[0][1].citations), "")
    cents = held.value.cents + sum(sign * value.cents for sign, _, value in parts)
    working = held.value.display + "".join(f" {'+' if sign > 0 else '-'} {value.display}" for sign, _, value in parts)
    summed = worked(Value.of_cents(max(cents, 0)), working, held, *(term for _, term, _ in parts))
    return summed if cents >= 0 and len(parts) == 1 else unsure(summed, "The changes may not add up in this way.")


def _with_reductions(filed: FiledPaper, role: Role, held: Term) -> Term:
    later = filed.paper.of(role, Mode.MAYBE, *([Mode.REMOVED] if filed.paper.kind is PaperKind.LEASE else []))
    reduction = strongest(later) if held.value else None
    doubt = "The lease lets it be reduced, and the papers do not show whether it was."
    return unsure(cited(held, filed.cite(reduction.pin)), doubt) if reduction else held
