"""The rent schedule. Each paper's periods replace the earlier ones from the day on which they begin."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from abstracts.folding.dates import Dates, extends
from abstracts.folding.findings import cited, day_in, empty, name_of, unsure, worked
from abstracts.folding.lengths import DAY, months_on
from abstracts.folding.records import FiledPaper, Step, Term
from abstracts.folding.rent_periods import Period, periods_of
from abstracts.folding.rent_rows import total_of
from abstracts.folding.rises import with_rises
from reading.leases.records import Mode, PaperKind, Says


@dataclass(frozen=True)
class _Table:
    filed: FiledPaper
    periods: Sequence[Period]
    is_added: bool  # for added space alone

    @property
    def is_dated(self) -> bool:
        return any(each.first_day for each in self.periods)

    def on(self, day: date) -> Period | None:
        begun = [each for each in self.periods if each.first_day and each.first_day <= day]
        if not begun and self.is_dated and self.periods[0].first_day is None:
            begun = [self.periods[0]]  # only its start is left open: "Commencement Date to June 30"
        return begun[-1] if begun and (begun[-1].ends or day) >= day else None


class Rents:
    def __init__(self, dates: Dates) -> None:
        self._dates = dates
        self._tables: list[_Table] = []
        for filed in dates.chain.papers:
            whole, added = (
                with_rises(periods_of(filed, mode, dates), filed, mode, dates) for mode in (Mode.PLAIN, Mode.ADDED)
            )
            if self._tables and filed.paper.kind is PaperKind.COMMENCEMENT:  # it often repeats only the first rent
                whole = [each for each in whole if not each.is_whole_term]
            if not whole and filed.paper.of(Says.EXERCISED):
                whole = self._option_rents(filed)
            if not whole and not self._tables:
                whole = self._recited(filed)
            self._tables += [_Table(filed, each, each is added) for each in (whole, added) if each]

    def on(self, day: date) -> Term:
        """The monthly base rent."""
        added: list[Term] = []
        for table in reversed(self._tables):
            rent = self._in_table(table, day)
            if rent and (rent.value is None or not table.is_added):
                return total_of([rent, *added]) if rent.value else rent
            added += [rent] if rent else []
        if added and self._dates.chain.lease and not any(not each.is_added for each in self._tables):
            return total_of(added)
        periods = [each for table in self._tables for each in table.periods]
        reason = f"The papers in hand give no rent for {day}." if periods else "The papers in hand give no rent."
        return empty(reason, *(periods[-1].rent.citations if periods else ()))

    def schedule(self) -> list[Step]:
        """Dated steps for the whole premises, and then the rows that nothing dates."""
        periods = [each for table in self._tables for each in table.periods]
        days = sorted({day for each in periods for day in (each.first_day, each.ends and each.ends + DAY) if day})
        end = day_in(self._dates.end)
        days = [day for day in days if day <= (end or day)]
        steps: list[Step] = []
        for starts, following in zip(days, [*days[1:], None], strict=False):
            rent, ends = self.on(starts), following - DAY if following else end
            if rent.value and steps and steps[-1].rent == rent and steps[-1].ends == starts - DAY:
                starts = steps.pop().starts or starts
            if rent.value:
                steps.append(Step(f"{starts} to {ends}" if ends else f"From {starts}", starts, ends, rent))
        redated = any(each.is_dated and each.filed.paper.kind is PaperKind.COMMENCEMENT for each in self._tables)
        tables = [each for each in self._tables if not (redated and each.filed.paper.kind is PaperKind.LEASE)]
        undated = (each for table in tables for each in table.periods if not each.first_day)
        return steps + [Step(each.words, None, each.ends, each.rent) for each in undated]

    def _in_table(self, table: _Table, day: date) -> Term | None:
        filed, first = table.filed, table.periods[0]
        is_flat = first.is_whole_term and len(table.periods) == 1 and filed.paper.kind is PaperKind.LEASE
        if not table.is_dated and not is_flat:
            if first.ends and first.ends >= day:
                return first.rent
            reason = f"The rent in {name_of(filed)} runs from a day that the papers do not fix."
            return empty(reason, *first.rent.citations, *first.starts.citations)
        period = table.on(day) if table.is_dated else first
        if period is None:
            return None
        last_day = day_in(self._dates.ends[self._dates.chain.papers.index(filed)])
        if period.ends is None and last_day and day > last_day:
            return None
        rent = period.rent
        if rent.value and period.starts.value and not period.is_whole_term:
            rent = worked(rent.value, "", rent, period.starts)
        since = period.first_day or filed.paper.dated
        if period.ends is None and period is table.periods[-1] and since and day >= months_on(since, 12):
            return unsure(rent, "No later step was found, and the rent may have risen since.")
        return rent

    def _option_rents(self, filed: FiledPaper) -> list[Period]:
        """What an earlier paper fixed for the option that this one exercises."""
        papers, onset = self._dates.chain.papers, self._dates.onset(filed)
        used = filed.cite(filed.paper.of(Says.EXERCISED)[0].pin)
        for earlier in reversed(papers[: papers.index(filed)]):
            if periods := periods_of(earlier, Mode.OPTION, self._dates, onset):
                doubt = f"It is the rent that {name_of(earlier)} fixed for an option term."
                periods = with_rises(periods, earlier, Mode.OPTION, self._dates)
                return [replace(each, rent=unsure(cited(each.rent, used), doubt)) for each in periods]
        return []

    def _recited(self, filed: FiledPaper) -> list[Period]:
        """Where no paper in hand sets a rent, what one says that it was."""
        periods = [] if extends(filed) else periods_of(filed, Mode.WAS, self._dates, self._dates.own_date(filed))
        return [replace(each, rent=unsure(each.rent, f"It is only recited, in {name_of(filed)}.")) for each in periods]
