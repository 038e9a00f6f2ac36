"""An item written out beneath its lease or among its remarks: "Renewal Option: | One 5-year option at market"."""

import re
from dataclasses import dataclass

from abstracts.rent_roll.headings import meaning_of
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.options import options_remaining
from abstracts.rent_roll.shapes import is_date, is_nothing, is_number, is_text
from abstracts.rent_roll.table import Table
from abstracts.rent_roll.vocabulary import is_known
from reading.values import UnreadableValue, Value

_ITEMS = (Role.OPTIONS, Role.DEPOSIT, Role.PREPAID)
_ONLY_OPTIONS = re.compile(
    r"(?:one|two|three|four|five|\d)\b[\w() x×,-]{0,25}(?:years?|yrs?)\.? (?:renewal |extension )?options?"
    r"(?: to (?:renew|extend))?(?: (?:at|@) (?:\d+% of )?(?:fair )?(?:market|fmv)[\w ]{0,7})?\.?",
    re.IGNORECASE,
)
_SPENT = re.compile(r"\bexercised|expired|lapsed", re.IGNORECASE)
_OF_ALL_LEASES = re.compile(r"\b(?:total|deposits|prepaids|rents)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Labelled:
    row: int
    key: str
    label: str
    text: str
    columns: tuple[int, int]  # of the label and the text, which may be one


def at_the_start(table: Table, row: int) -> Labelled | None:
    filled = [(n, cell) for n, cell in enumerate(table.sheet.rows[row]) if not is_nothing(cell)]
    if len(filled) == 1 and _ONLY_OPTIONS.fullmatch(filled[0][1]):
        return Labelled(row, Role.OPTIONS, "Options", filled[0][1], (filled[0][0], filled[0][0]))
    return _labelled(table, row, filled) if filled else None


def among_remarks(table: Table, row: int) -> Labelled | None:
    remarks = [
        (c.index, cell) for c in table.columns.having(Role.IGNORED) if ":" in (cell := table.sheet.rows[row][c.index])
    ]
    return next(filter(None, (_labelled(table, row, [remark]) for remark in remarks)), None)


def _labelled(table: Table, row: int, filled: list[tuple[int, str]]) -> Labelled | None:
    if not is_text(filled[0][1]) or table.columns.all[filled[0][0]].role == Role.CHARGE:
        return None
    label, colon, rest = (part.strip() for part in re.sub(" [-–] ", ":", filled[0][1], count=1).partition(":"))
    meaning = meaning_of(label, table.catalogue) if is_known(label) else None
    at, text = (filled[0][0], rest) if rest else filled[1] if len(filled) > 1 else (0, "")
    if not (meaning and meaning.role in _ITEMS and text) or is_date(text) or _OF_ALL_LEASES.search(label):
        return None
    if meaning.role == Role.OPTIONS and is_number(text) and not (colon and len(text) == 1):
        return None  # the rent of an option, among the steps
    return Labelled(row, meaning.role, label, text, (filled[0][0], at))


def options_beneath(entries: list[Labelled]) -> tuple[Value, str]:
    """One row that describes them all, or a numbered row for each: "Option 1: | 5 years at market"."""
    numbered = [entry for entry in entries if re.search(r"\d", entry.label)]
    if len({entry.label for entry in numbered}) == len(entries) and not any(map(_is_unclear, numbered)):
        left = sum(not _SPENT.search(entry.text) for entry in numbered)
        return Value.of_count(left), f"{left} of the {len(entries)} renewal options listed still stand"
    if len(entries) > 1:
        raise UnreadableValue("several rows speak of options, and may speak of the same ones")
    count = options_remaining(entries[0].text)
    return Value.of_count(count), f'"{entries[0].text}" is {count}'


def _is_unclear(entry: Labelled) -> bool:
    return not re.match(r"\w+[- ]?(?:\(\d+\) )?(?:years?|yrs?|months?|mos?)\b", entry.text, re.IGNORECASE) or bool(
        re.search(r"(?i)terminat|purchase|expan|\bnot\b|\b(?:be|if)\b", entry.text)
    )
