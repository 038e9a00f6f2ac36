"""Abstracts whose labels run down the sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from abstracts.rent_roll.header import IDENTITY, Header
from abstracts.rent_roll.heading_rules import VAGUE
from abstracts.rent_roll.headings import meaning_of
from abstracts.rent_roll.meanings import PERIODIC, Role
from abstracts.rent_roll.reshaping.rebuilding import Moved, moved, rebuilt
from abstracts.rent_roll.shapes import is_figure
from abstracts.rent_roll.sheets.grid import Sheet, check_size
from abstracts.rent_roll.vocabulary import is_known
from reading.catalogue import Catalogue

LABEL_COLUMNS = 4
LONGEST_LABEL = 60
MOST_LABELS = 300
LEAST_ROLES = 3

_OF_REFERENCES = re.compile(r"(?i)(?:lease |doc\w* )?(?:sections?|§|source|pages?|ref\w*\.?|clause|notes?|comments?)")
_LABELLED = re.compile(r"([^:]{2,40}): (.+)")


@dataclass
class _Form:
    values: dict[str, Moved] = field(default_factory=dict)  # by label
    schedule: list[int] = field(default_factory=list)  # the rows of its rent schedule, header and all


def _role(cell: str, catalogue: Catalogue) -> str | None:
    meaning = meaning_of(cell, catalogue) if cell and len(cell) <= LONGEST_LABEL and not is_figure(cell) else None
    return meaning.role if meaning and meaning.role != Role.IGNORED else None


def _is_label(cell: str, catalogue: Catalogue) -> bool:
    if not cell or len(cell) > LONGEST_LABEL or is_figure(cell):
        return False
    named = _role(cell, catalogue) not in (None, *IDENTITY, Role.OPTIONS, Role.AMENDMENTS, Role.LETTER_OF_CREDIT)
    return cell.endswith(":") or (not re.search(r"\d", cell) and cell.casefold() != "no" and (named or is_known(cell)))


def transposed(sheet: Sheet, catalogue: Catalogue) -> Sheet | None:
    for column in range(min(LABEL_COLUMNS, len(sheet.rows[0]))):
        roles = [_role(row[column], catalogue) for row in sheet.rows[:MOST_LABELS]]
        named = [n for n, role in enumerate(roles) if role in IDENTITY]
        if len(set(roles) - {None}) < LEAST_ROLES or roles.count(Role.SUITE) > 1:
            continue
        top = next((n for n, role in enumerate(roles) if role and sum(map(bool, sheet.rows[n])) > 1), 0)
        # The row above the labels often heads each column with its lease, under a blank or "Field".
        headed = top > 0 and len(named) < 2 and sum(map(bool, sheet.rows[top - 1][column + 1 :])) > 1
        names = [cell for cell in sheet.rows[named[-1] if named else top - 1][column + 1 :] if cell]
        if (named or headed) and len(names) > 1 and not any(":" in name for name in names):
            return _flipped(sheet, column, top - headed, _heading_above(sheet, top - 1, column) if headed else None)
    return None


def _heading_above(sheet: Sheet, row: int, column: int) -> str:
    names = [cell for cell in sheet.rows[row][column + 1 :] if cell]
    return (
        "Suite"
        if all(re.fullmatch(r"(?i)(?:suite|ste\.?|unit|#)? ?\w{0,2}-?\d+\w?", name) for name in names)
        else "Name"
    )


def _flipped(sheet: Sheet, column: int, top: int, first_heading: str | None) -> Sheet:
    used = range(top, min(len(sheet.rows), top + MOST_LABELS))
    above = sheet.rows[top if first_heading else max(top - 1, 0)]
    columns = [n for n in range(column, len(above)) if n == column or not _OF_REFERENCES.fullmatch(above[n])]
    table = [[moved(sheet, row, each) for row in used] for each in columns]
    if first_heading:
        table[0][0] = (first_heading, (top, column))
    return rebuilt(sheet, top, table)


def from_forms(sheet: Sheet, headers: list[Header], catalogue: Catalogue) -> Sheet | None:
    in_schedules = set(_schedule_rows(sheet, headers))
    forms, labels = [_Form()], dict[str, Moved]()
    for row in range(len(sheet.rows)):
        if row in in_schedules:
            forms[-1].schedule.append(row)
        for label, value in _pairs(sheet, row, catalogue) if row not in in_schedules else []:
            if label[0] in forms[-1].values and _begins_a_form(label[0], forms[-1], catalogue):
                forms.append(_Form())
            labels.setdefault(label[0], label)
            forms[-1].values.setdefault(label[0], value)
    roles = {_role(label, catalogue) for label in labels} - {None}
    if len(roles) + bool(in_schedules) < LEAST_ROLES or not roles & IDENTITY:
        return None
    check_size(len(forms) + len(in_schedules), len(labels) + len(sheet.rows[0]))
    table: list[list[Moved | None]] = [list(labels.values())]
    for form in forms:
        table.append([form.values.get(label) for label in labels])
        # To the right of the lease's own columns, where they are read as a table inside it.
        table += [
            [*[None] * len(labels), *(moved(sheet, row, n) for n in range(len(sheet.rows[0])))] for row in form.schedule
        ]
    return rebuilt(sheet, min(row for _, (row, _) in labels.values()), table)


def _schedule_rows(sheet: Sheet, headers: list[Header]) -> Iterator[int]:
    for header in headers:
        if header.roles & set(PERIODIC) and not header.roles & IDENTITY:
            row = header.rows.stop
            while row < len(sheet.rows) and sum(map(is_figure, sheet.rows[row])) > 1:
                row += 1
            yield from range(header.rows.start, row) if row > header.rows.stop else []


def _begins_a_form(label: str, form: _Form, catalogue: Catalogue) -> bool:
    meaning = meaning_of(label, catalogue)
    names_lease = meaning is not None and meaning.role in IDENTITY and meaning.rank > VAGUE
    return names_lease or label == next(iter(form.values))


def _pairs(sheet: Sheet, row: int, catalogue: Catalogue) -> Iterator[tuple[Moved, Moved]]:
    """Each label in the row, with the value after its colon or to its right."""
    filled = [(n, cell) for n, cell in enumerate(sheet.rows[row]) if cell]
    taken = -1
    for (at, cell), (column, following) in zip(filled, [*filled[1:], (-1, "")], strict=False):
        if at == taken:
            continue
        if (both := _LABELLED.fullmatch(cell)) and _role(both[1], catalogue):
            yield (both[1], (row, at)), (both[2], (row, at))
        elif following and (_role(cell, catalogue) or cell.endswith(":")) and not _is_label(following, catalogue):
            taken = column
            yield (cell.rstrip(": "), (row, at)), (following, (row, column))
