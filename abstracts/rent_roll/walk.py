"""The rows of a table, sorted into leases, totals and rows to skip."""

import re
from bisect import bisect_left

from abstracts.rent_roll import labels
from abstracts.rent_roll.beneath import Labelled, among_remarks, at_the_start
from abstracts.rent_roll.blocks import Block, TotalRow, wants_future_leases
from abstracts.rent_roll.header import Header
from abstracts.rent_roll.labels import Standing
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.properties import is_code
from abstracts.rent_roll.rows import RowFacts, describe, fit
from abstracts.rent_roll.shapes import SUITE
from abstracts.rent_roll.signs import number_at
from abstracts.rent_roll.skipped import BARE_SUM, NO_TENANT, TOTAL
from abstracts.rent_roll.table import Table
from reading.names import plain_words, suite_key, tenant_key, without_system_code

LONGEST_SECTION = 8  # words

_TRADING_AS = re.compile(r"\(?d/?b/?a\b", re.IGNORECASE)
_SUITE_HEADING = re.compile(rf"(?:Suite|Ste\.?|Unit):? ?#?{SUITE}", re.IGNORECASE)


class Walk:
    """One pass down a table, remembering the property, the section and the lease that each row falls under."""

    def __init__(self, table: Table, headers: dict[int, Header], property_name: str, section: Standing | None) -> None:
        self.table, self.headers, self.property, self.section = table, headers, property_name, section
        self.blocks: list[Block] = []
        self.totals: list[TotalRow] = []
        self.unread: list[int] = []  # vacant, future and former rows, which a total may count
        self.vacancies: list[tuple[str, int]] = []  # property and row
        self._listed: dict[tuple[str, str], list[Block]] = {}
        self._by_id: dict[tuple[str, str], Block] = {}
        self._by_tenant: dict[tuple[str, str], Block] = {}
        self._open: Block | None = None  # the lease or additional space that a row with no name continues
        self._inner: tuple[Header, list[int]] | None = None
        self._group_starts = table.body.start
        self._property_cell = ""
        self._suite_heading = ""  # in a table with no suite column, "Suite 210" on a row of its own
        self._after_skipped = False  # the last row to name a suite was not a current lease
        for row in table.body:
            self._take(row)

    def _take(self, row: int) -> None:
        if header := self.headers.get(row):
            return self._take_header(row, header)
        facts = describe(self.table, row)
        if self._inner and self._continues_inner(facts, self._inner[0]):
            return self._inner[1].append(row)
        self._inner = None
        if self._open and (labelled := self._item_beneath(facts)):
            self._open.labelled[row] = labelled
            return self._continue(self._open, facts, repeats=False)
        if facts.total and not self._is_a_tenant_called_total(facts):
            return self._take_total(facts)
        if facts.label:
            return self._take_label(row, facts.label, facts.at_margin)
        return self._take_entry(facts) if facts.cells else None

    def _item_beneath(self, facts: RowFacts) -> Labelled | None:
        """A label may stand where a suite or a name would. A remark on a row that has either is another lease's."""
        if facts.has_dates:
            return None
        return at_the_start(self.table, facts.row) or (
            None if facts.suite or facts.tenant or facts.total else among_remarks(self.table, facts.row)
        )

    def _take_header(self, row: int, header: Header) -> None:
        if row != header.rows.start:
            return
        self._inner = None
        if header.layout == self.table.header.layout:
            self.table.skip(row, "the header again")
        elif self._open:
            self._inner = (header, [])
            self._open.inner.append(self._inner)
        else:
            self.section = Standing.SUMMARY if self.blocks else self.section
            self.table.skip(row, "the header of another table")

    def _continues_inner(self, facts: RowFacts, header: Header) -> bool:
        if not facts.cells or facts.total:
            return False
        cells = self.table.sheet.rows[facts.row]
        margin = next(n for n, heading in enumerate(header.headings) if heading)
        outdented = any(cells[:margin])
        if facts.label:
            return not outdented and not cells[margin]
        if not facts.is_named:
            return not (outdented and facts.suite)
        return fit(cells, header.meanings) - outdented >= fit(cells, self.table.header.meanings)

    def _is_a_tenant_called_total(self, facts: RowFacts) -> bool:
        """It has a suite and a term of its own, and its figures are not the sums of those above."""
        if not (facts.total == facts.tenant and facts.has_dates and re.fullmatch(SUITE, facts.suite)):
            return False
        rows = [block.row for block in self.blocks if block.row >= self._group_starts]
        figures = [
            (number_at(self.table, facts.row, column), sum(number_at(self.table, row, column) for row in rows))
            for column in self.table.columns.having(Role.RENT, Role.AREA)
        ]
        return not any(own and abs(own - above) < 1 for own, above in figures)

    def _take_total(self, facts: RowFacts) -> None:
        self.table.skip(facts.row, TOTAL)
        if not labels.is_lease_total(facts.total):
            self._open = None
            if self.section is not Standing.SUMMARY:
                self.totals.append(TotalRow(facts.row, self._group_starts))
                self._close_property(facts)

    def _close_property(self, facts: RowFacts) -> None:
        """Yardi's roll of several properties names each only in its total: "Total | Alder Court(alder)"."""
        if not self.property and len(facts.cells) > 1 and re.fullmatch(r".+\(\w+\)", facts.cells[1]):
            for block in self.blocks[bisect_left(self.blocks, self._group_starts, key=lambda block: block.row) :]:
                block.property = facts.cells[1]
            self.vacancies = [(name or facts.cells[1], row) for name, row in self.vacancies]
            self.section, self._group_starts, self._listed, self._by_id = None, facts.row, {}, {}

    def _take_label(self, row: int, label: str, at_margin: bool) -> None:
        if Role.SUITE not in self.table.columns.by_role and _SUITE_HEADING.fullmatch(label):
            self._suite_heading, self._open = label, None
        elif self._open and row == self._open.row + 1 and _TRADING_AS.match(label):
            self._open.tenant += f" {label}"
        elif at_margin and len(label.split()) <= LONGEST_SECTION and (section := labels.standing_of_section(label)):
            self.section, self._open = section, None
            self.table.skip(row, "a section heading")
        elif at_margin and (name := labels.property_in(label)):
            self._enter_group(row, name)
            self.table.skip(row, "a group heading")
        else:
            self.table.skip(row, "a note or a heading")

    def _enter_group(self, row: int, name: str) -> None:
        self.section, self._open = None, None
        if name != self.property:
            self.property, self._group_starts = name, row

    def _take_entry(self, facts: RowFacts) -> None:
        if self.section is Standing.SUMMARY and not (facts.is_named and facts.has_dates):
            return self.table.skip(facts.row, Standing.SUMMARY)
        self.section = None if self.section is Standing.SUMMARY else self.section
        if facts.is_named and self._suite_heading:
            facts.suite, self._suite_heading = self._suite_heading, ""
        self._follow_property(facts)
        if reason := self._reason_to_skip(facts):
            return self._skip_suite(facts.row, reason)
        if listed := self._already_listed(facts):
            return self._continue(listed, facts, repeats=bool(facts.tenant))
        if owner := self._owner_of_space(facts):
            return self._add_space(owner, facts)
        if facts.is_named or (facts.suite and facts.has_dates):
            return self._start(facts)
        return self._take_unnamed(facts)

    def _skip_suite(self, row: int, reason: str) -> None:
        self._open, self._after_skipped = None, True
        self.unread.append(row)
        if reason in (Standing.VACANT, NO_TENANT):
            self.vacancies.append((self.property, row))
        self.table.skip(row, reason)

    def _take_unnamed(self, facts: RowFacts) -> None:
        if facts.suite:
            self._skip_suite(facts.row, NO_TENANT)
        elif facts.is_bare_sum:
            self.totals.append(TotalRow(facts.row, self._group_starts))
            self.table.skip(facts.row, BARE_SUM)
        elif self._open:
            self._continue(self._open, facts, repeats=False)
        else:
            self.table.skip(facts.row, "belongs to no current lease")

    def _follow_property(self, facts: RowFacts) -> None:
        cell = self.table.cell(facts.row, Role.PROPERTY)
        if not cell or cell == self._property_cell or labels.more_space_in(cell) or not (facts.suite or facts.is_named):
            return
        # A code such as "B01" gives way to the name in the title or group row that it first stands under.
        is_its_code = is_code(cell) and self.table.lists_one_property
        spelled_out = plain_words(cell) in plain_words(self.property).split()
        if not self.property or not (spelled_out or is_its_code):
            self.property, self._group_starts = without_system_code(cell), facts.row
        self._property_cell = cell

    def _reason_to_skip(self, facts: RowFacts) -> str:
        if facts.more_space == "" and self._after_skipped and not facts.tenant:
            return "additional space of a skipped row"
        if not (facts.suite or facts.is_named):
            return ""
        standing = facts.standing or self.section
        if standing is Standing.VACANT and not facts.standing and facts.is_named and facts.has_dates:
            standing = self.section = None  # the vacant section has ended without a heading
        if standing is Standing.FUTURE and (self._awaits_renewal(facts) or wants_future_leases(self.table)):
            return ""
        return standing.value if standing in (Standing.VACANT, Standing.FUTURE, Standing.PAST) else ""

    def _awaits_renewal(self, facts: RowFacts) -> bool:
        """On a suite's only row, "renewal pending" describes today's tenant."""
        return facts.renewing and bool(facts.suite) and (self.property, suite_key(facts.suite)) not in self._listed

    def _already_listed(self, facts: RowFacts) -> Block | None:
        same_name = self._open and facts.tenant and tenant_key(facts.tenant) == tenant_key(self._open.tenant)
        if same_name and not facts.suite:
            return self._open if facts.more_space is None else None
        for block in self._listed.get((self.property, suite_key(facts.suite)), [])[-20:] if facts.suite else []:
            if not facts.tenant or tenant_key(facts.tenant) == tenant_key(block.tenant):
                return block
        return None

    def _owner_of_space(self, facts: RowFacts) -> Block | None:
        """The lease to which this row adds a suite."""
        last = self.blocks[-1] if self.blocks and self.blocks[-1].property == self.property else None
        if facts.more_space is not None:
            return self._named_owner(facts) if facts.more_space or facts.tenant else last
        expiry = self.table.cell(facts.row, Role.EXPIRATION)
        if (owner := self._by_id.get((self.property, facts.lease_id))) and self._ends_on(owner, expiry):
            return owner
        if not (last and last.tenant and self._open and facts.suite):
            return None
        if not facts.tenant:
            return last if expiry and self._ends_on(last, expiry) else None
        same_lease = facts.only_area and (not expiry or self._ends_on(last, expiry))
        return last if same_lease and tenant_key(facts.tenant) == tenant_key(last.tenant) else None

    def _named_owner(self, facts: RowFacts) -> Block | None:
        if facts.more_space and (named := self._listed.get((self.property, suite_key(facts.more_space)))):
            return named[-1].owner or named[-1]
        return self._by_tenant.get((self.property, tenant_key(facts.tenant)))

    def _ends_on(self, block: Block, expiry: str) -> bool:
        return self.table.cell(block.row, Role.EXPIRATION) == expiry

    def _continue(self, block: Block, facts: RowFacts, *, repeats: bool) -> None:
        self._open = block
        block.below.append(facts.row)
        if repeats:
            block.repeats[facts.row] = None

    def _add_space(self, owner: Block, facts: RowFacts) -> None:
        self._open = Block(facts.row, self.property, facts.suite, owner.tenant, owner=owner)
        owner.spaces.append(self._open)
        self._listed.setdefault((self.property, suite_key(facts.suite)), []).append(self._open)

    def _start(self, facts: RowFacts) -> None:
        known_current = (facts.standing or self.section) is Standing.CURRENT
        self._open = Block(facts.row, self.property, facts.suite, facts.tenant, known_current)
        self.blocks.append(self._open)
        if remark := among_remarks(self.table, facts.row):
            self._open.labelled[facts.row] = remark
        self._listed.setdefault((self.property, suite_key(facts.suite)), []).append(self._open)
        self._by_tenant[self.property, tenant_key(facts.tenant)], self._after_skipped = self._open, False
        if facts.lease_id:
            self._by_id[self.property, facts.lease_id] = self._open
