"""Boxes that code works out from other figures, with the working shown."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from reading.intake.pages import Pin
from reading.statements.evidence import Evidence, Sort, figures_in_role
from reading.statements.records import Box, BoxState
from reading.statements.tagged import Tagged
from reading.values import Kind, Value
from reading.values.dates import add_months, month_end
from reading.values.typed import money

# A monthly figure rounded to the dollar is still its annual figure's twelfth.
ROUNDING_CENTS = 100


def best_figure(role: str, kind: Kind, paragraphs: Sequence[Tagged]) -> Evidence | None:
    found = [each for each in figures_in_role(role, kind, paragraphs) if each.sort is Sort.FIGURE]
    return max((each for each in found if each.probability >= 0.5), key=lambda each: each.probability, default=None)


def rent_from_annual(annual: Evidence) -> Box:
    assert annual.value
    monthly = money(Fraction(annual.value.cents, 12))
    if monthly is None or (annual.figure and annual.figure.conflict):
        return Box(BoxState.CONFLICT, pin=annual.pin)
    return Box(BoxState.VALUE, monthly, annual.pin, working=f"{annual.value.display} a year / 12 = {monthly.display}")


def is_twelfth(monthly: Value, annual: Value) -> bool:
    return abs(monthly.cents * 12 - annual.cents) <= 12 * ROUNDING_CENTS


def months_paid_ahead(paid_through: date, dated: date) -> int:
    """Whole months paid beyond the certificate's own. "Through October 1" is September paid."""
    is_month_end = paid_through == month_end(paid_through.year, paid_through.month)
    last = paid_through if is_month_end else add_months(paid_through, -1)
    return max((last.year - dated.year) * 12 + last.month - dated.month, 0)


def prepaid_from_date(paid: Evidence, dated: date | None, rent: Value | None) -> Box:
    assert paid.value
    months = months_paid_ahead(paid.value.day, dated) if dated else None
    if months == 0:
        working = f"paid through {paid.value}, no later than the certificate's month"
        return Box(BoxState.VALUE, Value.of_cents(0), paid.pin, working, allows_one_month=True)
    if months is None or rent is None:
        doubt = "Only a paid-through date is given, without the rent or the date to count it from."
        return Box(BoxState.UNREADABLE, pin=paid.pin, doubts=(doubt,))
    value = Value.of_cents(months * rent.cents)
    working = f"paid through {paid.value}: {months} x {rent.display} = {value.display}"
    return Box(BoxState.VALUE, value, paid.pin, working, doubts=("The amount is worked out from a paid-through date.",))


def options_from_grant(granted: Evidence, used: Evidence | None) -> Box:
    assert granted.value
    if used is None or used.value is None:
        doubt = "The certificate gives the options granted, not those remaining."
        says_unused = any(word in granted.paragraph.text.lower() for word in ("none", "neither", "not ", "unexercised"))
        return Box(BoxState.VALUE, granted.value, granted.pin, doubts=() if says_unused else (doubt,))
    left = granted.value.count - used.value.count
    if left < 0:
        return Box(BoxState.CONFLICT, pin=granted.pin, others=(used.pin,))
    working = f"{granted.value} granted - {used.value} exercised = {left}"
    return Box(BoxState.VALUE, Value.of_count(left), granted.pin, working, others=_apart(used, granted))


def _apart(other: Evidence, first: Evidence) -> tuple[Pin, ...]:
    return () if other.pin == first.pin else (other.pin,)
