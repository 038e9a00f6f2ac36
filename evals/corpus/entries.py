"""One item of one certificate: the file's value, the box, the remark, and the two readings that are due."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from evals.corpus.bank import Wording
from evals.corpus.figures import changed, slipped, spelled, tempting
from evals.rules import NON_ANSWERS
from reading.readers.records import Basis
from reading.values import Kind, Value

# Some boxes beside a distractor are mistyped too, or "the box agrees" would be enough to get the family right.
SLIPS_BESIDE_DISTRACTORS = 0.4


@dataclass(frozen=True)
class Entry:
    family: str
    file: Value
    box: str
    certified: Value | None
    basis: Basis = Basis.RECORDS
    remark: str = ""


def bare_entry(family: str, file: Value, chance: Random) -> Entry:
    """An entry with no remark."""
    if family == "blank-non-answer":
        return Entry(family, file, chance.choice(NON_ANSWERS), None)
    box = slipped(file, chance) if family == "clerical" else file
    return Entry(family, file, box.display, box)


def worded_entry(wording: Wording, usual: Value, returned: date, chance: Random) -> Entry:
    file = _file_value(wording, usual, chance)
    is_changed = wording.kind in ("moves", "explains", "corrected") and _is_a_change(wording.change)
    new = changed(file, wording.change, chance) if is_changed else file
    box, certified, basis = _readings(wording.kind, file, new, chance)
    remark = _filled(wording.text, file, new, returned, chance)
    return Entry(wording.family, file, box.display if box else "--", certified, basis, remark)


def _is_a_change(change: str) -> bool:
    return change in ("less", "more", "half", "none") or change.startswith(("+", "-")) or ">" in change


def _file_value(wording: Wording, usual: Value, chance: Random) -> Value:
    """A value that the wording makes sense of."""
    if wording.kind == "blank-nil":
        return Value.nil(usual.kind) or usual
    if usual.kind in (Kind.COUNT, Kind.YES_NO):
        return Value(usual.kind, wording.change.partition(">")[0])
    if wording.key == "prepaid-rent":
        return Value.of_cents(0 if wording.change in ("", "more") else chance.randrange(180, 900) * 10_00)
    return usual


def _readings(kind: str, file: Value, new: Value, chance: Random) -> tuple[Value | None, Value | None, Basis]:
    """The box, the certified value and the basis."""
    if kind in ("moves", "explains"):
        return file if kind == "moves" else new, new, Basis.ASSERTS
    if kind == "declined":
        return file, None, Basis.DECLINES
    if kind == "blank-nil":
        return None, file, Basis.RECORDS
    if kind == "corrected":
        return slipped(file, chance) if new == file else file, new, Basis.RECORDS
    # A remark about a count, an answer or nil would contradict a mistyped box, and so correct it.
    may_slip = kind in ("distractor", "orders") and file.kind in (Kind.MONEY, Kind.DATE) and not file.is_nil
    slips = kind == "clerical" or (may_slip and chance.random() < SLIPS_BESIDE_DISTRACTORS)
    box = slipped(file, chance) if slips else file
    return box, box, Basis.RECORDS


def _filled(text: str, file: Value, new: Value, returned: date, chance: Random) -> str:
    figures = {
        "file": file,
        "new": new,
        "step": Value.of_cents(abs(new.cents - file.cents)) if file.kind is Kind.MONEY else new,
        "other": tempting(file, chance),
        "sum": Value.of_cents(chance.randrange(6, 60) * 25_00),
        "past": Value.of_day(returned - timedelta(chance.randint(60, 300))),
        "future": Value.of_day(returned + timedelta(chance.randint(60, 300))),
    }
    spellings = {name: spelled(value, chance) for name, value in figures.items()}
    return text.format(elsewhere=f"Suite {chance.randint(10, 99)}", **spellings)
