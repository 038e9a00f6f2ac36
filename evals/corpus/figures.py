"""The figures of an invented lease, what events and slips make of them, and how tenants spell them."""

from datetime import date
from random import Random

from reading.values import Kind, Value
from reading.values.dates import add_months, month_end

# Not strftime's, which follow the locale.
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905


def usual_values(chance: Random, returned: date) -> dict[str, Value]:
    rent = chance.randrange(180, 2400) * 10_00
    ends = month_end(returned.year + chance.randint(3, 8), chance.randint(1, 12))
    return {
        "base-rent": Value.of_cents(rent),
        "security-deposit": Value.of_cents(rent * chance.choice((1, 1, 2)) - chance.randrange(0, 30) * 10_00),
        "prepaid-rent": Value.of_cents(chance.choice((0, 0, 0, rent))),
        "lease-expiration": Value.of_day(ends),
        "renewal-options": Value.of_count(chance.choice((0, 1, 1, 2, 2, 3))),
        "landlord-default": Value.of_answer(False),
    }


def changed(value: Value, change: str, chance: Random) -> Value:
    """The value after a change, which is written as in remarks.txt."""
    if ">" in change:
        return Value(value.kind, change.partition(">")[2])
    if value.kind is Kind.DATE:
        return Value.of_day(add_months(value.day, int(change)))
    step = max(1, value.cents * chance.randint(8, 40) // 100 // 25_00) * 25_00
    more = value.cents + step if value.cents else chance.randrange(30, 200) * 100_00
    return Value.of_cents({"less": value.cents - step, "more": more, "half": value.cents // 2, "none": 0}[change])


def tempting(value: Value, chance: Random) -> Value:
    """A figure of the same kind that is not the answer."""
    if value.kind is Kind.DATE:
        return changed(value, chance.choice(("+24", "+36", "+60")), chance)
    return value if value.kind is not Kind.MONEY else changed(value, "less" if value.cents else "more", chance)


def slipped(value: Value, chance: Random) -> Value:
    """The value as it might be mistyped. It always differs."""
    if value.kind is Kind.DATE:
        return Value.of_day(add_months(value.day, chance.choice((-12, -1, 1, 12))))
    if value.kind is Kind.COUNT:
        return Value.of_count(value.count + 1)
    if value.kind is Kind.YES_NO:
        return Value.of_answer(value.is_nil)
    digits = str(value.cents // 100)
    if len(digits) > 2 and digits[1] != digits[2]:
        return Value.of_cents(int(digits[0] + digits[2] + digits[1] + digits[3:]) * 100)
    return Value.of_cents(value.cents + chance.choice((45_00, 100_00, 1000_00)))


def spelled(value: Value, chance: Random) -> str:
    """As in running text."""
    if value.kind is Kind.MONEY:
        short = value.display.removesuffix(".00")
        return chance.choice((value.display, short, short, short.replace(",", "")))
    if value.kind is not Kind.DATE:
        return value.text
    day, month = value.day, _MONTHS[value.day.month - 1]
    spellings = [
        f"{month} {day.day}, {day.year}",
        f"{month[:3]} {day.day}, {day.year}",
        f"{day.day} {month} {day.year}",
    ]
    unambiguous = [f"{day.month}/{day.day}/{day.year}"] if day.day > 12 else []
    return chance.choice([*spellings, *unambiguous, value.text])
