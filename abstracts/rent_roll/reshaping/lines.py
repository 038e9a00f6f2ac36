"""Reports that spread one lease over several lines."""

import re
from itertools import pairwise

from abstracts.rent_roll.header import IDENTITY, Header
from abstracts.rent_roll.heading_rules import VAGUE
from abstracts.rent_roll.headings import meaning_of
from abstracts.rent_roll.labels import is_total
from abstracts.rent_roll.meanings import UNUSED, Meaning, Role
from abstracts.rent_roll.reshaping.rebuilding import Moved, moved, rebuilt
from abstracts.rent_roll.shapes import is_date, is_number
from abstracts.rent_roll.sheets.grid import Sheet, check_size
from abstracts.rent_roll.vocabulary import heading_words
from reading.catalogue import Catalogue

ARGUS_LINES = 4

# Two headings, one above the other, that cannot be halves of one.
_SEPARATE = [{Role.COMMENCEMENT, Role.EXPIRATION}, {Role.SUITE, Role.TENANT}]
_FIELD = re.compile(r"(?:lease |data )?(?:field|item|attribute|term|provision|clause)(?: name)?")
_VALUE = re.compile(r"(?:field |file |abstract |abstracted )?(?:value|answer|entry|details?)")


def unfolded(sheet: Sheet, header: Header, catalogue: Catalogue) -> Sheet | None:
    """Under a header of two lines, each lease has two lines too: "Lease Start" above "Lease End"."""
    levels = [[meaning_of(cell, catalogue) or UNUSED for cell in sheet.rows[row]] for row in header.rows]
    if len(levels) < 2 or not any(are_separate(*pair) for pair in zip(*levels[-2:], strict=True)):
        return None
    top, width = header.rows[-2], len(sheet.rows[0])
    name = next((n for n, meaning in enumerate(levels[-2]) if meaning.role in IDENTITY), None)
    table: list[list[Moved]] = []
    row = top
    while name is not None and row < len(sheet.rows):
        cells = sheet.rows[row]
        lines = 2 if cells[name] and sum(map(bool, cells)) > 1 and not is_total(cells[name]) else 1
        table.append([moved(sheet, row + line, n) for line in range(lines) for n in range(width)])
        row += lines
    return rebuilt(sheet, top, table) if table and _lines_alternate(table, levels[-2] + levels[-1]) else None


def are_separate(upper: Meaning, lower: Meaning) -> bool:
    two_periods = upper.role == lower.role == Role.RENT and len({upper.period, lower.period} - {None}) == 2
    return two_periods or ({upper.role, lower.role} in _SEPARATE and min(upper.rank, lower.rank) > VAGUE)


def _lines_alternate(table: list[list[Moved]], meanings: list[Meaning]) -> bool:
    """If leases took one line each, the two halves of a rebuilt row would look alike."""
    half = len(meanings) // 2
    records = [[text for text, _ in row] for row in table[1:] if len(row) > half]
    alike = sum([_shape(cell) for cell in row[:half]] == [_shape(cell) for cell in row[half:]] for row in records)
    return bool(records) and alike < len(records) / 2


def _shape(cell: str) -> str:
    if is_number(cell):
        return "amount" if re.search("[,.]|^.{4,}$", cell) else "code"
    return "date" if is_date(cell) else "text" * bool(cell)


def pivoted(sheet: Sheet, header: Header, catalogue: Catalogue) -> Sheet | None:
    """A row for each lease and field, as abstracting programs export."""
    words = [heading_words(heading) for heading in header.headings]
    at = next(
        (n for n, (one, two) in enumerate(pairwise(words)) if _FIELD.fullmatch(one) and _VALUE.fullmatch(two)), None
    )
    if at is None or not header.roles & IDENTITY:
        return None
    headings: dict[str, Moved] = {}
    leases: dict[tuple[str, ...], dict[str, Moved]] = {}
    first_rows: dict[tuple[str, ...], int] = {}
    lease: tuple[str, ...] = ()
    for row in range(header.rows.stop, len(sheet.rows)):
        cells = sheet.rows[row]
        lease = tuple(cells[:at]) if any(cells[:at]) else lease
        if cells[at] and lease:
            first_rows.setdefault(lease, row)
            headings.setdefault(cells[at], moved(sheet, row, at))
            leases.setdefault(lease, {}).setdefault(cells[at], moved(sheet, row, at + 1))
    check_size(len(leases), len(headings) + at)
    table: list[list[Moved | None]] = [
        [*((header.headings[n], (header.rows[-1], n)) for n in range(at)), *headings.values()]
    ]
    table += [
        [*(moved(sheet, first_rows[key], n) for n in range(at)), *map(values.get, headings)]
        for key, values in leases.items()
    ]
    return rebuilt(sheet, header.rows.start, table)


def from_argus_blocks(sheet: Sheet) -> Sheet | None:
    """Argus prints the name, "Suite: 210" and the dates down one column, and four forms of the rent down another."""
    labels = {
        heading_words(cell): (r, c) for r, row in enumerate(sheet.rows[:30]) for c, cell in enumerate(row) if cell
    }
    name, rent = labels.get("tenant name"), labels.get("rate and amount")
    if not (name and rent and labels.get("suite number", (0, 0))[1] == name[1]):
        return None
    area = next((place for words, place in labels.items() if words.endswith("area")), name)
    table = [[("Tenant", name), ("Suite", name), ("Lease term", name), ("Area", area), ("Monthly base rent", rent)]]
    for row, (above, cells) in enumerate(pairwise(sheet.rows)):
        if (suite := re.fullmatch(r"Suite: ?(.*)", cells[name[1]])) and not re.search(
            r"\(Option \d+\)", above[name[1]]
        ):
            names = [(re.sub(r"^\d+\. ", "", above[name[1]]), (row, name[1])), (suite[1], (row + 1, name[1]))]
            table.append(
                [*names, moved(sheet, row + 2, name[1]), moved(sheet, row, area[1]), _argus_rent(sheet, row, rent[1])]
            )
    return rebuilt(sheet, name[0], table)


def _argus_rent(sheet: Sheet, top: int, column: int) -> Moved:
    """The last of the rate and amount for a year, then for a month; nothing unless all four are there."""
    figures = [moved(sheet, top + line, column) for line in range(ARGUS_LINES)]
    return figures[-1] if all(is_number(text) for text, _ in figures) else ("", (top, column))
