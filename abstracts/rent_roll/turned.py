"""Abstracts whose labels run down the sheet, turned into a table with a row for each lease."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from abstracts.catalogue import Catalogue
from abstracts.rent_roll.header import IDENTITY
from abstracts.rent_roll.headings import VAGUE, meaning_of
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.shapes import is_figure
from abstracts.rent_roll.sheets.grid import MOST_CELLS, Place, Row, Sheet
from abstracts.rent_roll.vocabulary import is_known

LABEL_COLUMNS = 4
LONGEST_LABEL = 60
LEAST_ROLES = 3

_LABELLED = re.compile(r"([^:]{2,40}): (.+)")


@dataclass
class _Lease:
    cells: dict[str, tuple[str, Place]] = field(default_factory=dict)  # by label


def turned(sheet: Sheet, catalogue: Catalogue) -> Sheet | None:
    """The sheet as a table, if it holds a lease in each column or a form for each lease."""
    return _transposed(sheet, catalogue) or _from_forms(sheet, catalogue)


def _role(cell: str, catalogue: Catalogue) -> str | None:
    meaning = meaning_of(cell, catalogue) if cell and len(cell) <= LONGEST_LABEL and not is_figure(cell) else None
    return meaning.role if meaning and meaning.role != Role.IGNORED else None


def _is_label(cell: str, catalogue: Catalogue) -> bool:
    if not cell or len(cell) > LONGEST_LABEL or cell[0].isdigit() or is_figure(cell):
        return False
    meaning = meaning_of(cell, catalogue)
    named = meaning is not None and meaning.role not in (*IDENTITY, Role.IGNORED, Role.OPTIONS, Role.AMENDMENTS)
    return cell.endswith(":") or (not re.search(r"\d", cell) and (named or is_known(cell)))


def _transposed(sheet: Sheet, catalogue: Catalogue) -> Sheet | None:
    for column in range(min(LABEL_COLUMNS, len(sheet.rows[0]))):
        roles = [_role(row[column], catalogue) for row in sheet.rows[:200]]
        named = [n for n, role in enumerate(roles) if role in IDENTITY]
        if len(set(roles) - {None}) < LEAST_ROLES or not named or roles.count(Role.SUITE) > 1:
            continue
        names = [cell for cell in sheet.rows[named[-1]][column + 1 :] if cell]
        if len(names) > 1 and sum(_is_label(name, catalogue) for name in names) < len(names) / 4:
            return _flipped(sheet, column, [n for n, role in enumerate(roles) if role], Role.TENANT in roles)
    return None


def _flipped(sheet: Sheet, column: int, labelled: list[int], has_tenant: bool) -> Sheet:
    top = labelled[0]
    # The row above the labels often heads each column with its tenant, under a blank or "Field".
    names_above = not has_tenant and top > 0 and sum(map(bool, sheet.rows[top - 1][column + 1 :])) > 1
    top -= names_above
    used = range(top, min(len(sheet.rows), top + 300))
    titles = [" ".join(filter(None, row)) for row in sheet.rows[:top]]
    columns = range(column, len(sheet.rows[0]))
    rows = [[title] + [""] * (len(used) - 1) for title in titles] + [[sheet.rows[r][c] for r in used] for c in columns]
    if names_above:
        rows[len(titles)][0] = "Tenant"
    origins = {(len(titles) + n, m): (r, c) for n, c in enumerate(columns) for m, r in enumerate(used)}
    return Sheet(sheet.file, sheet.name, rows, origins=origins, header_row=len(titles))


def _from_forms(sheet: Sheet, catalogue: Catalogue) -> Sheet | None:
    leases, labels, titles = [_Lease()], dict[str, Place](), list[str]()
    for number, row in enumerate(sheet.rows):
        pairs = list(_pairs(row, catalogue))
        if not pairs and not labels:
            titles.append(" ".join(filter(None, row)))
        for label, at, value, column in pairs:
            if label in leases[-1].cells and _begins_a_form(label, leases[-1], catalogue):
                leases.append(_Lease())
            labels.setdefault(label, (number, at))
            leases[-1].cells.setdefault(label, (value, (number, column)))
    roles = {_role(label, catalogue) for label in labels} - {None}
    if len(roles) < LEAST_ROLES or not roles & IDENTITY or len(labels) * len(leases) > MOST_CELLS:
        return None
    rows = [[title] + [""] * (len(labels) - 1) for title in titles] + [list(labels)]
    origins = {(len(titles), n): place for n, place in enumerate(labels.values())}
    for lease in leases:
        origins |= {(len(rows), n): lease.cells[label][1] for n, label in enumerate(labels) if label in lease.cells}
        rows.append([lease.cells[label][0] if label in lease.cells else "" for label in labels])
    return Sheet(sheet.file, sheet.name, rows, origins=origins, header_row=len(titles))


def _begins_a_form(label: str, lease: _Lease, catalogue: Catalogue) -> bool:
    meaning = meaning_of(label, catalogue)
    names_lease = meaning is not None and meaning.role in IDENTITY and meaning.rank > VAGUE
    return names_lease or label == next(iter(lease.cells))


def _pairs(row: Row, catalogue: Catalogue) -> Iterator[tuple[str, int, str, int]]:
    """Each label in the row and its column, with the value to its right and that value's column."""
    filled = [(n, cell) for n, cell in enumerate(row) if cell]
    taken = -1
    for (at, cell), (column, following) in zip(filled, [*filled[1:], (-1, "")], strict=False):
        if at == taken:
            continue
        if (both := _LABELLED.fullmatch(cell)) and _role(both[1], catalogue):
            yield both[1], at, both[2], at
        elif following and (_role(cell, catalogue) or cell.endswith(":")) and not _is_label(following, catalogue):
            taken = column
            yield cell.rstrip(": "), at, following, column
