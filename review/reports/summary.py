"""The summary. Every count is of the report's own rows, and `audit` holds the totals to them."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from certificates.rows import Row
from certificates.rulebook.records import Verdict
from reading.catalogue import Total
from review.listing.totals import TOTAL_LABELS, AtIssue, Split, totals_of
from review.listing.tracker import Counts, LeaseRow, counts_of
from review.reports.cells import Cell, Column, Money, Table, in_words
from review.reports.records import Changes, CoverageCounts, Report
from review.reports.tables import weight_cell
from review.reports.wording import counted, moment

BOTH = "Asserted and clerical"


class TotalLine(NamedTuple):
    name: str
    split: Split | None  # None where there are no amounts to add
    rows: int
    uncertified: int | None = None


def facts(report: Report) -> Iterator[tuple[str, str]]:
    yield "Covers", report.scope
    yield "Made", moment(report.made_at) + (f", by {report.made_by}" if report.made_by else "")
    yield "Rules", f"{report.rulebook_version}, catalogue {report.catalogue_version}"
    yield "Team's notes", "included" if report.with_notes else "not included"
    yield "Buyer's file", "for the team alone" if report.with_notes else "only the values compared"


def running_title(report: Report) -> str:
    """For every printed page, since pages get parted."""
    return dated_title(report) + (", team copy" if report.with_notes else "")


def dated_title(report: Report) -> str:
    return f"{report.title}, {in_words(report.made_at.date())}"


def byline(report: Report) -> str:
    made = f"As it stood on {moment(report.made_at)}" + (f" · Prepared by {report.made_by}" if report.made_by else "")
    is_of_a_part = report.scope != report.title and any(report.scope == e.place.building for e in report.leases)
    return f"{report.scope} only · {made}" if is_of_a_part else made


def in_brief(report: Report) -> str:
    returns = counts_of(report.leases)
    verdicts: Counter[Verdict | None] = Counter()
    unread = 0
    for row in report.rows:
        unread += row.is_unread
        if row.is_exception:
            verdicts[row.finding.verdict if row.finding else None] += 1
    exceptions, places = verdicts.total(), len(report.differences)
    return (
        f"Tenants have returned signed certificates for {returns.returned:,} of {counted(returns.leases, 'lease')}. "
        f"The list has {counted(exceptions, 'exception')}{_by_verdict(verdicts)} and "
        f"{counted(len(report.rows) - exceptions, 'further row')} to read."
        + (f" Not yet read by a person: {unread:,} of its {counted(len(report.rows), 'row')}." if unread else "")
        + (f" The file differs from the lease papers in {counted(places, 'place')}." if places else "")
    )


def since(report: Report, changes: Changes) -> str:
    sentences = [f"{counted(len(changes.rows), 'change')} since the export of {moment(changes.since)}."]
    for total, now in report.totals.items():
        before, after = (in_words(Money(cents, signed=True)) for cents in (changes.earlier_totals[total], now.net))
        sentences.append(f"{now.label}: {'unchanged' if before == after else f'{before} then, {after} now'}.")
    return " ".join(sentences)


def whole_of(counts: CoverageCounts) -> str:
    whole, required = (in_words(weight_cell(counts, weight)) for weight in (counts.whole, counts.required))
    unit = "" if counts.by_rent or counts.whole is None else " sq ft"
    return f"The whole is {whole}{unit} ({counts.whole_source}), and the terms ask for {required}{unit}."


def returns_table(report: Report) -> Table[tuple[str, Counts]]:
    buildings: dict[str, list[LeaseRow]] = {}
    for lease in report.leases:
        buildings.setdefault(lease.place.building, []).append(lease)
    records = [(name or "The property", counts_of(leases)) for name, leases in buildings.items()]
    columns: list[Column[tuple[str, Counts]]] = [
        Column("Property", 34, lambda pair: pair[0]),
        Column("Leases", 12, lambda pair: pair[1].leases, is_figure=True),
        Column("Outstanding", 14, lambda pair: pair[1].outstanding, is_figure=True),
        Column("Returned", 12, lambda pair: pair[1].returned, is_figure=True),
        Column("CLEAR", 12, lambda pair: pair[1].clear, is_figure=True),
        Column("CLEAR, to read", 16, lambda pair: pair[1].clear_to_read, is_figure=True),
        Column("EXCEPTIONS", 14, lambda pair: pair[1].with_exceptions, is_figure=True),
    ]
    if report.own_totals:
        title = "EXCEPTIONS with analysts' readings"
        columns.append(Column(title, 18, lambda pair: pair[1].with_exceptions_by_analysts, is_figure=True))
    return Table("Returns", columns, records if len(records) == 1 else [*records, ("All", counts_of(report.leases))])


def total_table(report: Report, total: Total) -> Table[TotalLine]:
    stated = report.totals[total]
    lines = list(_total_lines(stated))
    if report.own_totals:
        own = report.own_totals[total]
        uncertified = own.uncertified if own.uncertified_rows else None
        lines.append(TotalLine("With analysts' readings", own.both, own.both.rows, uncertified))
    columns: list[Column[TotalLine]] = [
        Column(stated.label, 34, lambda line: line.name),
        Column("Rows", 10, lambda line: line.rows, is_figure=True),
        Column("Above the file", 15, _amount(lambda split: split.up), is_figure=True),
        Column("Below the file", 15, _amount(lambda split: split.down), is_figure=True),
        Column("Net", 15, _net, is_figure=True),
        Column("File amount left uncertified", 24, _uncertified, is_figure=True),
    ]
    return Table(stated.label, columns, lines)


def property_totals_table(report: Report) -> Table[tuple[str, dict[Total, AtIssue]]]:
    counted_in: dict[str, list[Row]] = {lease.place.building: [] for lease in report.leases}
    for row in report.rows:
        if row.finding and row.certificate.in_totals:
            counted_in.setdefault(row.certificate.place.building, []).append(row)
    heard_from = {lease.place.building for lease in report.leases if lease.is_heard_from}

    def net(total: Total, pair: tuple[str, dict[Total, AtIssue]]) -> Cell:
        """Where nothing has come, $0.00 would read as agreement."""
        name, totals = pair
        return Money(totals[total].net, signed=True) if name in heard_from or counted_in[name] else "nothing returned"

    columns: list[Column[tuple[str, dict[Total, AtIssue]]]] = [
        Column("Net, by property", 60, lambda pair: pair[0] or "The property"),
        *(Column(TOTAL_LABELS[total], 26, partial(net, total), is_figure=True) for total in Total),
    ]
    return Table("By property", columns, [(name, totals_of(rows)) for name, rows in counted_in.items()])


def _total_lines(total: AtIssue) -> Iterator[TotalLine]:
    yield TotalLine("Tenant-asserted", total.asserted, total.asserted.rows)
    yield TotalLine("Clerical", total.clerical, total.clerical.rows)
    yield TotalLine(BOTH, total.both, total.both.rows)
    if total.uncertified_rows:
        yield TotalLine("Not certified", None, total.uncertified_rows, total.uncertified)
    if total.no_verdict_rows:
        yield TotalLine("No verdict", None, total.no_verdict_rows)


def _amount(of: Callable[[Split], int]) -> Callable[[TotalLine], Cell]:
    return lambda line: Money(of(line.split), signed=True) if line.split else None


def _net(line: TotalLine) -> Cell:
    return Money(line.split.net, signed=True) if line.split else "unknown"


def _uncertified(line: TotalLine) -> Cell:
    return None if line.uncertified is None else Money(line.uncertified)


def _by_verdict(verdicts: Counter[Verdict | None]) -> str:
    names = {
        Verdict.TENANT_ASSERTED: "tenant-asserted",
        Verdict.CLERICAL: "clerical",
        Verdict.NOT_CERTIFIED: "not certified",
        None: "with no verdict",
        Verdict.AGREES: "by an analyst's reading alone",
    }
    parts = [f"{verdicts[verdict]:,} {name}" for verdict, name in names.items() if verdicts[verdict]]
    return f" ({', '.join(parts)})" if parts else ""
