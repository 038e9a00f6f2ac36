"""The base rent of each lease in a table: not its CAM, its market rent or its total."""

from dataclasses import dataclass, replace
from datetime import date

from abstracts.rent_roll import labels, schedule
from abstracts.rent_roll.blocks import Block
from abstracts.rent_roll.charges import Charges
from abstracts.rent_roll.heading_rules import NAMED_BASE
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.rent_columns import Monthly, RentColumns, monthly_amount
from abstracts.rent_roll.rent_units import adopt_whole_amounts, settle_units
from abstracts.rent_roll.schedule import Line, Timeline
from abstracts.rent_roll.signs import SAMPLE_ROWS, Sample, number_at
from abstracts.rent_roll.step_dates import step_start
from abstracts.rent_roll.table import Table
from abstracts.rent_roll.written_steps import written_steps
from reading.values import dollars

# A step outside these multiples of the rent is the size of an increase, or another charge.
LEAST_STEP, GREATEST_STEP = 0.3, 4.0


@dataclass(frozen=True)
class Rent:
    now: Monthly | None
    steps: Timeline
    is_unread: bool = False  # some of it is written there, and gave no amount


class Rents:
    def __init__(self, table: Table, blocks: list[Block]) -> None:
        adopt_whole_amounts(table, [block.row for block in blocks])
        self.table, self.charges = table, Charges(table, blocks)
        self._plain = next((g for g in self.charges.groups if not g.codes and not g.is_steps), None)
        samples: dict[RentColumns, list[Sample]] = {}
        for block in blocks:
            for group, row in self.charges.rows(block):
                if len(samples.setdefault(group, [])) < SAMPLE_ROWS and self.charges.is_base(group, row, block):
                    samples[group].append(Sample(row, block.row))
        for group, rows in samples.items():
            settle_units(table, group, rows)

    def of(self, block: Block, areas: dict[int, int | None]) -> Rent:
        """The rent of the lease, its additional space included."""
        parts = [self._of_space(space, areas[space.row]) for space in (block, *block.spaces)]
        known = [part for part in parts if part.now or part.steps]
        if any(part.is_unread for part in parts):
            return Rent(None, [], is_unread=True)
        if len({part.now and part.now.cents for part in known}) == 1 and len(set(areas.values())) > 1:
            known = known[:1]  # some systems print the whole lease's rent on the row of each of its suites
        now = [part.now for part in known if part.now]
        steps = schedule.combined([part.steps for part in known]) if known else []
        return Rent(schedule.added(now) if now else None, steps if len(steps) > 1 or not now else [])

    def monthly(self, group: RentColumns, row: int, area: int | None) -> Monthly | None:
        found = {c: each for c in group.amounts if (each := monthly_amount(self.table, group, row, c, area))}
        if not found:
            self._explain_gap(group, row, area)
            return None
        first, *others = found
        for other in (found[column] for column in others if not column.meaning.per_area):
            if not found[first].is_close_to(other):
                message = f"This rent is compared, but {other.source} gives {dollars(other.cents)} a month."
                self.table.warn(found[first].source, message)
        return found[first]

    def _of_space(self, block: Block, area: int | None) -> Rent:
        lines: dict[RentColumns, list[Line]] = {}
        is_unread = False
        for group, row in self.charges.rows(block):
            if not self.charges.is_base(group, row, block):
                if question := self.charges.open_question(group, row, block):
                    self.table.leave_until_answered(row, group.amounts[0], question)
                    is_unread |= not group.is_steps
                self.table.used |= {row} if self.charges.is_another_charge(group, row, block) else set()
            elif line := self._line(group, row, block, area):
                lines.setdefault(group, []).append(line)
                self.table.used.add(row)
            elif group.is_steps:
                self._explain_lost_step(group, row, block)
            elif row == block.row and self.table.has_figure(row, group.amounts[0]):
                is_unread |= not labels.more_space_in(self.table.sheet.rows[row][group.amounts[0].index])
        stated = self._take_stated(lines, block)
        # Inner tables of steps and of charges both list the line in force.
        every = [line for each in lines.values() for line in each]
        if len(lines) > 1:
            every = list({(line.start, line.charge, line.monthly.cents): line for line in reversed(every)}.values())
        if stated:
            every += written_steps(self.table, block.row, stated)
            steps = schedule.timeline([line for line in every if line.start and self._is_plausible(line, stated)])
            return Rent(stated, schedule.around_stated(stated, steps, self.table.as_of))
        steps = schedule.timeline(every)
        now = self._now(steps, only_steps=self.table.is_supplement or all(g.is_steps for g in lines))
        return Rent(now, steps, is_unread and not steps)

    def _take_stated(self, lines: dict[RentColumns, list[Line]], block: Block) -> Monthly | None:
        """The one rent in a plain rent column, unless the lease's charges say which part of that is base rent."""
        plain = self._plain
        if plain is None or plain not in lines:
            return None
        itemised = [line for g in self.charges.groups if g.codes and not g.is_steps for line in lines.get(g, [])]
        if plain.amounts[0].meaning.rank < NAMED_BASE and any(
            (e.start or date.min) <= self.table.today for e in itemised
        ):
            del lines[plain]
            return None
        lines[plain] = self._without_repeats(lines[plain], block)
        if len(lines[plain]) != 1 or (
            lines[plain][0].start and (self.table.is_supplement or not lines[plain][0].is_own)
        ):
            return None
        return lines.pop(plain)[0].monthly

    def _without_repeats(self, lines: list[Line], block: Block) -> list[Line]:
        """A line labelled as base rent replaces the lease's total. Two rents from one day clash."""
        lines = [line for line in lines if not line.is_own and not line.start] or lines
        distinct = list({(line.start, line.monthly.cents): line for line in reversed(lines)}.values())[::-1]
        if len({line.start for line in distinct}) < len(distinct):
            self.table.warn(self.table.sheet.row_name(block.row), "The rent is left empty: the lease's rows differ.")
            return []
        return distinct

    def _now(self, steps: Timeline, *, only_steps: bool) -> Monthly | None:
        now = schedule.in_force(steps, self.table.today) or (steps[0][1] if steps and not only_steps else None)
        if now and len(steps) > 1:
            step = f"the step in force on {self.table.today.isoformat()}"
            return replace(now, working="; ".join(filter(None, [step, now.working])))
        return now

    def _is_plausible(self, line: Line, stated: Monthly) -> bool:
        if stated.cents and line.monthly.cents and not LEAST_STEP <= line.monthly.cents / stated.cents <= GREATEST_STEP:
            self.table.warn(line.monthly.source, "This step is left out: it is out of proportion to the rent.")
            return False
        return True

    def _line(self, group: RentColumns, row: int, block: Block, area: int | None) -> Line | None:
        table, start = self.table, step_start(self.table, row, group.start, block)
        if not start and group is self._plain and block.below:
            start = step_start(table, row, table.columns.by_role.get(Role.COMMENCEMENT), block)
        if not start and not self._is_current_line(group, row, block):
            return None
        if not (monthly := self.monthly(group, row, area)):
            return None
        if group is self._plain:
            return Line(monthly, start, is_own=block.is_own(row))
        unit = group.owner.cell(table.sheet.rows[row], Role.SUITE) if group.owner is not table.columns else ""
        return Line(monthly, start, table.day(row, group.end), unit)

    def _is_current_line(self, group: RentColumns, row: int, block: Block) -> bool:
        """Whether a line with no date can be the rent now. One whose date cannot be read cannot."""
        names = self.charges.names(group, row, block)
        undated = group.start is None or not self.table.has_figure(row, group.start)
        if group.is_steps or not (undated or (row == block.row and not block.below)):
            return False
        return block.is_own(row) or bool(group.codes) or any(map(labels.is_base_charge, names))

    def _explain_lost_step(self, group: RentColumns, row: int, block: Block) -> None:
        column = next((each for each in group.amounts if number_at(self.table, row, each)), None)
        if column and not step_start(self.table, row, group.start, block):
            self.table.warn(self.table.sheet.cell_name(row, column.index), "This step is left out: its day is unclear.")

    def _explain_gap(self, group: RentColumns, row: int, area: int | None) -> None:
        for column in group.amounts:
            if labels.more_space_in(self.table.sheet.rows[row][column.index]):
                return
            if not self.table.read(row, column, self.table.amount):
                continue
            where = self.table.sheet.cell_name(row, column.index)
            if column.question and not column.question.answer:
                self.table.leave_until_answered(row, column, column.question)
                self.table.used.add(row)
            elif column.meaning.period is None:
                self.table.warn(
                    where, f'"{column.heading}" is left empty: its row does not say how often it is billed.'
                )
            elif not area:
                self.table.warn(where, "The rent is left empty: it is a rate a square foot, and the lease has no area.")
