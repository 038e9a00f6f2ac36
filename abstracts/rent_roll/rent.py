"""The base rent of each lease in a table: not its CAM, its market rent or its total."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from abstracts.names import plain_words
from abstracts.rent_roll import labels, schedule
from abstracts.rent_roll.blocks import Block
from abstracts.rent_roll.columns import Column, Columns, settle_columns
from abstracts.rent_roll.header import Header
from abstracts.rent_roll.meanings import Period, Role
from abstracts.rent_roll.periods import SAMPLE_ROWS, Sample, settle_period
from abstracts.rent_roll.rent_columns import Monthly, RentColumns, frequency_of, monthly_amount, rent_columns
from abstracts.rent_roll.schedule import Line, Timeline
from abstracts.rent_roll.shapes import is_nothing, is_text
from abstracts.rent_roll.table import Table
from abstracts.values import dollars

CHARGE_KINDS = {"base": "Base rent", "other": "Not base rent"}
MOST_CHARGE_QUESTIONS = 40
# A step outside these multiples of the rent is the size of an increase, or another charge.
PLAUSIBLE_STEP = (0.3, 4.0)


@dataclass(frozen=True)
class Rent:
    now: Monthly | None
    steps: Timeline


class Rents:
    def __init__(self, table: Table, blocks: list[Block]) -> None:
        self.table = table
        self.groups = rent_columns(table.columns)
        self._inner: dict[str, list[RentColumns]] = {}
        samples: dict[RentColumns, list[Sample]] = {}
        for block in blocks[:SAMPLE_ROWS]:
            for group, row in self._rows(block):
                if self._is_base(group, row, block):
                    samples.setdefault(group, []).append(Sample(row, block.row))
        for group, rows in samples.items():
            self._settle(group, rows)

    def of(self, block: Block, areas: dict[int, int | None]) -> Rent:
        """The rent of the lease, its additional space included."""
        parts = [self._of_space(space, areas[space.row]) for space in (block, *block.spaces)]
        known = [part for part in parts if part.now or part.steps]
        if len(known) > 1 and self._is_repeated(known, list(areas.values())):
            known = known[:1]
        now = [part.now for part in known if part.now]
        steps = schedule.combined([part.steps for part in known]) if known else []
        return Rent(schedule.added(now) if now else None, steps if len(steps) > 1 or not now else [])

    def charges(self, block: Block) -> Iterator[tuple[str, RentColumns, int]]:
        """The name, columns and row of each charge that is not base rent."""
        for group, row in self._rows(block):
            if not group.is_steps and not self._is_base(group, row, block):
                for name in self._names(group, row, block):
                    yield name, group, row

    def monthly(self, group: RentColumns, row: int, area: int | None) -> Monthly | None:
        billed = frequency_of(self.table, group.owner, row)
        found = [each for column in group.amounts if (each := monthly_amount(self.table, row, column, area, billed))]
        if not found:
            self._explain_gap(group, row, area)
        elif len(found) > 1 and not group.amounts[1].meaning.per_area and not _close(found[0], found[1]):
            self.table.warn(
                found[0].source,
                f"This rent is compared, but {found[1].source} gives {dollars(found[1].cents)} a month.",
            )
        return next(iter(found), None)

    def _is_repeated(self, parts: list[Rent], areas: list[int | None]) -> bool:
        """Some systems print the whole lease's rent on the row of each of its suites."""
        return len({part.now and part.now.cents for part in parts}) == 1 and len(set(areas)) > 1

    def _of_space(self, block: Block, area: int | None) -> Rent:
        lines: dict[RentColumns, list[Line]] = {}
        for group, row in self._rows(block):
            if self._is_base(group, row, block) and (line := self._line(group, row, block, area)):
                lines.setdefault(group, []).append(line)
        stated = self._stated(lines, block)
        dated = [line for each in lines.values() for line in each if line.start or not stated]
        if stated:
            dated = list({(line.start, line.charge): line for line in dated if self._plausible(line, stated)}.values())
            return Rent(stated, schedule.around_stated(stated, schedule.timeline(dated), self.table.as_of))
        steps = schedule.timeline(dated)
        return Rent(self._now(steps, only_steps=all(group.is_steps for group in lines)), steps)

    def _stated(self, lines: dict[RentColumns, list[Line]], block: Block) -> Monthly | None:
        """The rent that the lease's own row calls current, unless its charges say which part of that is base rent."""
        plain = next(
            (group for group in lines if group in self.groups and not group.codes and not group.is_steps), None
        )
        if plain is None:
            return None
        day = self.table.as_of or date.today()
        itemised = [
            line
            for group, each in lines.items()
            if group.codes and group in self.groups and not group.is_steps
            for line in each
        ]
        if plain.amounts[0].meaning.rank < 6 and any((line.start or date.min) <= day for line in itemised):
            del lines[plain]
            return None
        lines[plain] = self._without_repeats(lines[plain], block)
        return lines.pop(plain)[0].monthly if len(lines[plain]) == 1 and lines[plain][0].charge != "later" else None

    def _without_repeats(self, lines: list[Line], block: Block) -> list[Line]:
        """In a plain rent column, a labelled line replaces the lease's total, and two rents from one day clash."""
        lines = [line for line in lines if line.charge == "labelled" and not line.start] or lines
        distinct = list({(line.start, line.monthly.cents): line for line in reversed(lines)}.values())[::-1]
        if len({line.start for line in distinct}) < len(distinct):
            self.table.warn(
                self.table.sheet.row_name(block.row), "The rent is left empty: the lease's rows give different rents."
            )
            return []
        return [replace(line, charge="") for line in distinct] if len(distinct) > 1 else distinct

    def _now(self, steps: Timeline, *, only_steps: bool) -> Monthly | None:
        day = self.table.as_of or date.today()
        now = schedule.in_force(steps, day) or (steps[0][1] if steps and not only_steps else None)
        if now and len(steps) > 1:
            return replace(
                now, working="; ".join(filter(None, [f"the step in force on {day.isoformat()}", now.working]))
            )
        return now

    def _plausible(self, line: Line, stated: Monthly) -> bool:
        low, high = PLAUSIBLE_STEP
        if stated.cents and line.monthly.cents and not low <= line.monthly.cents / stated.cents <= high:
            self.table.warn(line.monthly.source, "This step is left out: it is out of proportion to the rent.")
            return False
        return True

    def _line(self, group: RentColumns, row: int, block: Block, area: int | None) -> Line | None:
        table, own = self.table, row == block.row or row in block.repeats
        start = table.day(row, group.start)
        names = self._names(group, row, block)
        if not start and not group.is_steps and not group.codes and group in self.groups and (block.below or not own):
            start = table.day(row, table.columns.by_role.get(Role.COMMENCEMENT))
        if not start and (group.is_steps or not (own or any(map(labels.is_base_charge, names)) or group.codes)):
            return None
        if not (monthly := self.monthly(group, row, area)):
            return None
        if group.codes:
            unit = group.owner.cell(table.sheet.rows[row], Role.SUITE) if group not in self.groups else ""
            return Line(monthly, start, table.day(row, group.end), unit and f"in {unit}")
        if group.is_steps or group not in self.groups:
            return Line(monthly, start, table.day(row, group.end))
        return Line(monthly, start, charge="" if own else "later" if start else "labelled")

    def _rows(self, block: Block) -> Iterator[tuple[RentColumns, int]]:
        tables = [(self.groups, [block.row, *block.below])]
        tables += [(self._inner_groups(header, rows), rows) for header, rows in block.inner]
        for groups, rows in tables:
            for row in rows:
                cells = self.table.sheet.rows[row]
                yield from ((g, row) for g in groups if not all(is_nothing(cells[c.index]) for c in g.amounts))

    def _inner_groups(self, header: Header, rows: list[int]) -> list[RentColumns]:
        if header.layout not in self._inner:
            body = [self.table.sheet.rows[row] for row in rows]
            columns = settle_columns(header, body, self.table.answers, steps_only=True)
            of_rent = not re.search(
                r"option|amendment|renewal|recover|percent|free", " ".join(header.headings[:3]).casefold()
            )
            self._inner[header.layout] = rent_columns(columns) if of_rent else []
        return self._inner[header.layout]

    def _names(self, group: RentColumns, row: int, block: Block) -> list[str]:
        """What the row calls its charge: its codes, or where the table has none, the words on a row beneath a lease."""
        cells = self.table.sheet.rows[row]
        if group.codes:
            return [cells[column.index] for column in group.codes if cells[column.index]]
        if row == block.row or row in block.repeats:
            return []
        return [
            cell
            for cell in cells[: group.amounts[0].index]
            if is_text(cell) and cell not in (block.suite, block.property)
        ]

    def _is_base(self, group: RentColumns, row: int, block: Block) -> bool:
        names = self._names(group, row, block)
        other = any(map(labels.is_other_charge, names))
        if not group.codes:
            return not other
        if not names:
            return group.is_steps or (row == block.row and not block.below and group.amounts[0].role == Role.RENT)
        likely = "base" if not other and any(map(labels.is_base_charge, names)) else "other"
        topic = f"charge.{plain_words(names[0])[:40]}"
        if len(self.table.questions) > MOST_CHARGE_QUESTIONS:
            return (self.table.answer(topic) or likely) == "base"
        return (
            self.table.ask(topic, f'Is the charge "{names[0]}" base rent?', CHARGE_KINDS, likely, "its name") == "base"
        )

    def _settle(self, group: RentColumns, samples: list[Sample]) -> None:
        peers = group.amounts + [
            column for column in self.table.columns.having(Role.RENT) if column not in group.amounts
        ]
        for column in group.amounts:
            if not group.owner.having(Role.FREQUENCY) or column.meaning.period:
                settle_period(self.table, column, samples, peers, group.owner.key(column))
        best = max(
            group.amounts, key=lambda c: (bool(c.meaning.period), not c.meaning.per_area or c.declared, c.meaning.rank)
        )
        for column in group.amounts:
            if column is not best and not self._agrees(group.owner, column, best, samples):
                column.recast(Role.IGNORED)
                self.table.questions.pop(group.owner.key(column), None)
        kept = [column for column in group.amounts if column.role != Role.IGNORED]
        group.amounts = sorted(
            kept,
            key=lambda c: (not c.declared, c.meaning.per_area, c.meaning.period is not Period.MONTHLY, -c.meaning.rank),
        )

    def _agrees(self, columns: Columns, column: Column, best: Column, samples: list[Sample]) -> bool:
        """Whether the column is the same rent in other units, and so can stand in where the best one is empty."""
        outcomes = []
        for sample in samples[:SAMPLE_ROWS]:
            size = self.table.peek(sample.lease_row, self.table.columns.by_role.get(Role.AREA), self.table.amount)
            area, billed = size and int(size.number), frequency_of(self.table, columns, sample.row)
            one, other = (monthly_amount(self.table, sample.row, each, area, billed) for each in (column, best))
            if one and other:
                outcomes.append(_close(one, other))
        return sum(outcomes) > len(outcomes) / 2 if outcomes else column.meaning.rank > 2

    def _explain_gap(self, group: RentColumns, row: int, area: int | None) -> None:
        for column in group.amounts:
            if not self.table.read(row, column, self.table.amount):
                continue
            if column.meaning.period is None:
                message = (
                    f'"{column.heading}" is left empty: nothing in the sheet says whether it is monthly or annual.'
                )
                self.table.warn(self.table.sheet.title, message)
            elif not area:
                where = self.table.sheet.cell_name(row, column.index)
                self.table.warn(where, "The rent is left empty: it is a rate a square foot, and the lease has no area.")


def _close(one: Monthly, other: Monthly) -> bool:
    """Equal, but for the rounding of a rate."""
    return abs(one.cents - other.cents) <= max(100, abs(other.cents) * 0.01)
