"""Boxes that code works out or checks from other figures. topics.toml says which item uses which derivation."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from reading.claims.outputs import ANNUAL_RENT, OPTIONS_GRANTED, OPTIONS_USED, PAID_THROUGH
from reading.claims.records import LIKELY, POSSIBLE
from reading.intake.pages import Pin
from reading.statements.answers import Answer, answers_to, box_from, choose
from reading.statements.entries import allows_one_month
from reading.statements.records import Box, BoxState
from reading.statements.said import Said
from reading.statements.schedules import LEAST_RENT_CENTS, step_in_force
from reading.values import Kind, Value
from reading.values.dates import add_months, month_end
from reading.values.typed import money

# A monthly figure rounded to the dollar is still its annual figure's twelfth.
ROUNDING_CENTS = 100
SURELY_ANNUAL = 0.67  # most forms that leave the period unclear give a month's rent

Boxes = dict[str, Box]


@dataclass(frozen=True)
class Derivation:
    # From the box as stated, if there is one. None leaves that as it is.
    derive: Callable[[Box | None, Said, Boxes], Box | None]
    inputs: tuple[tuple[str, Kind], ...] = ()  # striking one of these strikes the item
    is_implausible: Callable[[Answer, Said], bool] = lambda answer, said: False  # then any other answer is preferred


def _step_in_force(stated: Box | None, said: Said, _: Boxes) -> Box | None:
    if not said.schedule:
        return None
    step = step_in_force(said.schedule, said.dated)
    if stated is None or stated.value is None:
        return step
    if step.value and step.pin and step.value != stated.value:
        return _doubted(stated, f"The certificate's own schedule gives {step.value.display}.", step.pin)
    return None


def _twelfth(stated: Box | None, said: Said, _: Boxes) -> Box | None:
    annual = said.figure(ANNUAL_RENT, Kind.MONEY)
    if annual is None or annual.value is None or _is_too_small(annual, said):
        return None
    if stated and stated.state in (BoxState.UNREADABLE, BoxState.CONFLICT):
        return None
    if stated is None and annual.probability < SURELY_ANNUAL and _may_be_monthly(annual, said):
        return None
    if stated is None or stated.value is None or stated.value.is_nil:
        monthly = money(Fraction(annual.value.cents, 12))
        return _worked(annual, monthly, f"{annual.value.display} a year / 12")
    if abs(stated.value.cents * 12 - annual.value.cents) > 12 * ROUNDING_CENTS:
        doubt = f"The annual rent stated, {annual.value.display}, is not twelve times this."
        return _doubted(stated, doubt, annual.claim.pin)
    return None


def _may_be_monthly(annual: Answer, said: Said) -> bool:
    return any(each.claim.words == annual.claim.words for each in answers_to("base-rent", Kind.MONEY, said.standing))


def _is_too_small(answer: Answer, _: Said) -> bool:
    return answer.value is not None and answer.value.cents < LEAST_RENT_CENTS


def _paid_through(stated: Box | None, said: Said, earlier: Boxes) -> Box | None:
    if stated and stated.value and stated.value.is_nil and stated.pin and allows_one_month(stated.pin.quote):
        stated = replace(stated, allows_one_month=True)
    paid = choose(answers_to(PAID_THROUGH, Kind.DATE, said.standing), least=LIKELY if stated else POSSIBLE)
    if paid is None or paid.value is None:
        return stated or (box_from(paid) if paid else None)
    ahead = _months_ahead(paid.value.day, said.dated) if said.dated else None
    is_belied = stated and stated.value and stated.value.is_nil and (ahead or 0) > stated.allows_one_month
    if stated and not (is_belied and stated.pin == paid.claim.pin):  # as in "through May, and no further"
        doubt = f"Rent is also said to be paid through {paid.value}."
        return _doubted(stated, doubt, paid.claim.pin) if is_belied else stated
    if ahead == 0:
        working = f"paid through {paid.value}, no later than the certificate's month"
        return replace(box_from(paid), value=Value.of_cents(0), working=working, allows_one_month=True)
    rent = earlier["base-rent"].value
    if ahead is None or rent is None:
        doubt = "Only a paid-through date is given, without the rent or the date to count it from."
        return Box(BoxState.UNREADABLE, pin=paid.claim.pin, doubts=(doubt,))
    box = _worked(paid, Value.of_cents(ahead * rent.cents), f"paid through {paid.value}: {ahead} x {rent.display}")
    return _doubted(box, "The amount is worked out from a paid-through date.")


def _is_a_deposits_exception(answer: Answer, _: Said) -> bool:
    """In "no rent is paid over a month ahead and no deposit is held, except as the Lease provides"."""
    return answer.state is BoxState.REFERS and allows_one_month(answer.claim.sentence.text)


def _months_ahead(paid_through: date, dated: date) -> int:
    """Whole months paid beyond the certificate's own. "Through October 1" is September paid."""
    is_month_end = paid_through == month_end(paid_through.year, paid_through.month)
    last = paid_through if is_month_end else add_months(paid_through, -1)
    return max((last.year - dated.year) * 12 + last.month - dated.month, 0)


def _not_yet_past(stated: Box | None, said: Said, _: Boxes) -> Box | None:
    is_past = stated and stated.value and said.dated and stated.value.day < said.dated
    return _doubted(stated, "The date is earlier than the certificate's own.") if stated and is_past else None


def _is_past(answer: Answer, said: Said) -> bool:
    return answer.value is not None and said.dated is not None and answer.value.day < said.dated


def _granted_less_used(stated: Box | None, said: Said, _: Boxes) -> Box | None:
    granted, used = said.figure(OPTIONS_GRANTED, Kind.COUNT), said.figure(OPTIONS_USED, Kind.COUNT)
    if granted is None or granted.value is None or (stated and stated.state is not BoxState.BLANK):
        return None
    if used is None or used.value is None:
        if re.search(r"(?i)\b(?:none|neither|not|unexercised)\b", granted.claim.paragraph.text):
            return box_from(granted)
        return _doubted(box_from(granted), "The certificate gives the options granted, not those remaining.")
    left = granted.value.count - used.value.count
    box = _worked(
        granted, Value.of_count(left) if left >= 0 else None, f"{granted.value} granted - {used.value} exercised"
    )
    return replace(box, others=tuple({used.claim.pin} - {granted.claim.pin}))


def _worked(source: Answer, value: Value | None, working: str) -> Box:
    box = box_from(source)
    if value is None or box.state is BoxState.CONFLICT:
        return Box(BoxState.CONFLICT, pin=box.pin)
    return replace(box, value=value, working=f"{working} = {value.display}")


def _doubted(box: Box, doubt: str, *others: Pin) -> Box:
    return replace(box, others=(*box.others, *others), doubts=(*box.doubts, doubt))


DERIVATIONS = {
    "step in force": Derivation(_step_in_force),
    "annual / 12": Derivation(_twelfth, ((ANNUAL_RENT, Kind.MONEY),), _is_too_small),
    "paid through": Derivation(_paid_through, ((PAID_THROUGH, Kind.DATE),), _is_a_deposits_exception),
    "not yet past": Derivation(_not_yet_past, is_implausible=_is_past),
    "granted - used": Derivation(_granted_less_used, ((OPTIONS_GRANTED, Kind.COUNT),)),
}
