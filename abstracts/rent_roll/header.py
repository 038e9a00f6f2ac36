"""Where a sheet's tables begin, and the heading of each column."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from abstracts.rent_roll.heading_rules import VAGUE
from abstracts.rent_roll.headings import meaning_of
from abstracts.rent_roll.meanings import UNKNOWN, Meaning, Role
from abstracts.rent_roll.shapes import is_figure, is_nothing
from abstracts.rent_roll.sheets.grid import Row, Sheet
from abstracts.rent_roll.vocabulary import DEPENDENT, heading_words, is_known
from reading.catalogue import Catalogue
from reading.names import plain_words

DEEPEST_STACK = 4
IDENTITY = {Role.SUITE, Role.TENANT, Role.TRADE_NAME}

_NOT_CONTENT = {
    *IDENTITY,
    Role.IGNORED,
    Role.PROPERTY,
    Role.STATUS,
    Role.LEASE_ID,
    Role.AS_OF,
    Role.CHARGE,
    Role.CURRENCY,
}
_INNER_TITLE = re.compile(r"rent step|(?:charge|rent) schedules?|amendment|option")
_OTHER_RENT = re.compile(r"\b(?:step|future|next|schedule|proforma|option|renewal|market \w+|\w+ market)\b")


@dataclass(frozen=True)
class Header:
    rows: range
    headings: tuple[str, ...]
    meanings: tuple[Meaning, ...]

    @property
    def roles(self) -> set[str]:
        return {meaning.role for meaning in self.meanings} - {Role.IGNORED}

    @property
    def lists_leases(self) -> bool:
        return bool(self.roles & IDENTITY and self.roles - _NOT_CONTENT)

    @property
    def is_inner(self) -> bool:
        """Whether it begins with the title of a table inside a lease, such as "Rent Steps"."""
        return bool(_INNER_TITLE.fullmatch(heading_words(next(filter(None, self.headings), ""))))

    @cached_property
    def layout(self) -> str:
        # Without digits, so that "Rent at 8/31" is still this layout next month.
        words = "|".join(re.sub(r"\d+", "", plain_words(heading)).strip() for heading in self.headings)
        return hashlib.sha256(words.rstrip("|").encode()).hexdigest()[:12]


def find_headers(sheet: Sheet, catalogue: Catalogue) -> Iterator[Header]:
    """Every run of heading rows, top down: those of tables, of repeated pages, and of the tables inside a lease."""
    margin = min((n for row in sheet.rows[:200] for n, cell in enumerate(row) if cell), default=0)
    top = 0
    while top < len(sheet.rows):
        end = top
        while end < len(sheet.rows) and _is_heading_row(sheet.rows[end], margin, catalogue):
            end += 1
            if _starts_another(sheet.rows[top:end], sheet.rows[end : end + 1], catalogue):
                break
        rows = range(max(top, end - DEEPEST_STACK), end)
        if any(sum(map(bool, sheet.rows[row])) > 1 for row in rows):
            yield header_at(sheet, rows, catalogue)
        top = max(end, top + 1)


def _is_heading_row(row: Row, margin: int, catalogue: Catalogue) -> bool:
    cells = [cell for cell in row if not is_nothing(cell)]
    figures = sum(is_figure(cell) and not re.fullmatch(r"20\d\d", cell) for cell in cells)
    if not cells or figures > len(cells) // 8:
        return False
    if len(cells) == 1:
        return not row[margin] and is_known(cells[0])
    if any(re.search(r": .*\d", cell) for cell in cells):
        return False
    if sum(cell.endswith(":") for cell in cells) in range(len(cells) // 2, len(cells)):
        return False  # "Property:", its name, "Tenant:", its name
    if not figures and sum(map(is_known, cells)) > len(cells) / 2:
        return True
    roles = {meaning.role for cell in cells if len(cell) < 60 and (meaning := meaning_of(cell, catalogue))}
    return len(roles - {Role.IGNORED}) >= 3 and bool(roles & IDENTITY)


def _starts_another(above: list[Row], below: list[Row], catalogue: Catalogue) -> bool:
    """Whether a complete header is followed at once by that of a table inside it."""
    first = next((cell for row in below for cell in row if cell), "")
    return bool(re.search("rent step|charge schedule", heading_words(first))) and any(
        (meaning := meaning_of(cell, catalogue)) and meaning.role in IDENTITY for cell in above[0]
    )


def header_at(sheet: Sheet, rows: range, catalogue: Catalogue) -> Header:
    """The header that those rows make together."""
    stack = [[_heading_text(cell) for cell in sheet.rows[row]] for row in rows]
    for (top, left), (_, right) in sheet.merged if len(stack) > 1 else []:
        if top in rows[:-1] and left < len(stack[0]):
            level = stack[top - rows.start]
            level[left : right + 1] = [level[left]] * len(level[left : right + 1])
    for depth in reversed(range(len(stack) - 1)):
        _spread_labels(stack[depth], [" ".join(filter(None, own)) for own in zip(*stack[depth + 1 :], strict=True)])
    parts = [list(filter(None, column)) for column in zip(*stack, strict=True)]
    return Header(rows, tuple(map(" ".join, parts)), tuple(_stacked_meaning(each, catalogue) for each in parts))


def _heading_text(cell: str) -> str:
    return "" if is_nothing(cell) else cell.strip("-=_ ")


def _spread_labels(labels: Row, below: Row) -> None:
    """A label over several columns is saved in one of them. Lend it to its neighbours that say too little."""
    for start, label in [(n, label) for n, label in enumerate(labels) if label]:
        free = DEPENDENT | {"rent", "base"} if _OTHER_RENT.search(heading_words(label)) else DEPENDENT
        if not _depends(below[start], free) or heading_words(label) in DEPENDENT - {"term"}:
            continue
        for column in range(start + 1, len(labels)):
            if labels[column] or not _depends(below[column], free) or below[column] == below[start]:
                break
            labels[column] = label


def _depends(heading: str, free: frozenset[str]) -> bool:
    return bool(heading) and free.issuperset(heading_words(heading).split())


def _stacked_meaning(parts: list[str], catalogue: Catalogue) -> Meaning:
    """Read the whole stack if it makes sense, and else without its upper labels."""
    whole, own = meaning_of(" ".join(parts), catalogue), None
    if len(parts) > 1:
        own = _stacked_meaning(parts[1:], catalogue)
        stands_alone = own.role in (Role.SUITE, Role.TENANT, Role.AREA) and own.rank > VAGUE
        if stands_alone and len(parts[0].split()) > 1 and not (whole and whole.per_area):
            return own
        if whole is None and not (own.role in (Role.RENT, Role.AMOUNT) and _qualifies_rent(parts[0])):
            return own if own.rank > VAGUE or len(parts[0].split()) > 1 else UNKNOWN
    return whole or UNKNOWN


def _qualifies_rent(label: str) -> bool:
    """ "Gross" over "Rent" is not rent; "Financial Information" over it still is."""
    return not re.search(r"\b(?:information|info|details?|terms?|financials?|economics|data)\b", label.casefold())
