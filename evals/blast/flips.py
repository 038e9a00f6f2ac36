"""The differences between two outcomes of the same cases, by class."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evals.blast.cases import Found, Outcome
from evals.blast.margins import MARGIN, drift

ITEMS, CERTIFICATES = "items", "certificates"


@dataclass(frozen=True)
class Flip:
    kind: str  # its class
    case: str
    item: str  # empty for the certificate as a whole
    among: str  # the rows that could have flipped so
    detail: str = ""


def flips_between(before: Sequence[Outcome], after: Sequence[Outcome]) -> list[Flip]:
    flips: list[Flip] = []
    for old, new in zip(before, after, strict=True):
        flips += _of_certificate(old, new)
        for key in old.items | new.items if old.items and new.items else ():
            flips += _of_item(old.name, key, old.items.get(key), new.items.get(key))
    return flips


def denominators(before: Sequence[Outcome]) -> Counter[str]:
    """For each `among`, how many rows there were."""
    rows: Counter[str] = Counter()
    for outcome in before:
        rows.update([CERTIFICATES, f"{outcome.disposition} {CERTIFICATES}"])
        for found in outcome.items.values():
            rows.update([ITEMS, f"{found.verdict} {ITEMS}", _by_flag(found)])
    return rows


def _of_certificate(old: Outcome, new: Outcome) -> Iterator[Flip]:
    if old.disposition != new.disposition:
        yield Flip(f"{old.disposition} -> {new.disposition}", old.name, "", f"{old.disposition} {CERTIFICATES}")
    if not (old.items and new.items):
        return
    if old.totals != new.totals:
        yield Flip("totals", old.name, "", CERTIFICATES, f"{' and '.join(old.totals)} -> {' and '.join(new.totals)}")
    if old.notes_to_read != new.notes_to_read:
        yield Flip("note raised" if new.notes_to_read else "note dropped", old.name, "", CERTIFICATES)


def _of_item(case: str, key: str, old: Found | None, new: Found | None) -> Iterator[Flip]:
    """The gravest change of the finding, and apart from it any change of its flag."""
    if old is None or new is None:
        yield Flip("item dropped" if old else "item added", case, key, ITEMS if old else CERTIFICATES)
        return
    values = f"{old.certified or 'nothing'} -> {new.certified or 'nothing'}"
    if old.verdict != new.verdict:
        yield Flip(f"{old.verdict} -> {new.verdict}", case, key, f"{old.verdict} {ITEMS}", values)
    elif old.certified != new.certified:
        yield Flip("value", case, key, ITEMS, values)
    elif old.amount != new.amount:
        yield Flip("amount", case, key, ITEMS, f"{old.amount} -> {new.amount}")
    elif old.quote != new.quote and old.needs_reading == new.needs_reading:
        yield Flip("citation", case, key, ITEMS, new.quote)
    if old.needs_reading != new.needs_reading:
        yield Flip("flag raised" if new.needs_reading else "flag dropped", case, key, _by_flag(old))
    elif old.reading == new.reading and (moved := drift(old, new)) > 2 * MARGIN:
        yield Flip("probability", case, key, ITEMS, f"moved by {moved:.2f}")


def _by_flag(found: Found) -> str:
    return f"{'flagged' if found.needs_reading else 'unflagged'} {ITEMS}"
