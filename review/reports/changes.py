"""What an export listed, kept with it so that a later one can say what changed. It holds none of the team's notes."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from certificates.rows import MOVED_OUT, Place, Row
from reading.catalogue import Total
from review.reports.cells import in_words
from review.reports.differences import difference_in_words
from review.reports.exception_table import amount_cell, certified_cell, file_cell, struck_out, verdict_cell
from review.reports.records import Change, Changes, Report


@dataclass(frozen=True)
class Said:
    place: Place
    item: str
    words: str


@dataclass(frozen=True)
class Snapshot:
    made_at: datetime
    totals: dict[Total, int]
    rows: dict[str, Said]  # by Row.identity
    leases: dict[str, Said]


def snapshot_of(report: Report) -> Snapshot:
    rows = {row.identity: Said(row.certificate.place, row.label, _standing(row) + _words(row)) for row in report.rows}
    rows |= {each.identity: Said(each.place, each.label, difference_in_words(each)) for each in report.differences}
    leases = {
        lease.place.lease_id: Said(lease.place, "Certificate", ", ".join(filter(None, said)))
        for lease in report.leases
        for said in [(lease.standing_label, in_words(lease.signed_on), lease.outcome)]
    }
    return Snapshot(report.made_at, {total: each.net for total, each in report.totals.items()}, rows, leases)


def changes_between(earlier: Snapshot, now: Snapshot) -> Changes:
    rows = (*_differences(earlier.leases, now.leases), *_differences(earlier.rows, now.rows))
    return Changes(earlier.made_at.astimezone(now.made_at.tzinfo), earlier.totals, rows)


def _differences(earlier: dict[str, Said], now: dict[str, Said]) -> Iterator[Change]:
    for identity, said in now.items():
        if (before := earlier.get(identity)) is None:
            yield Change("New", identity, said.place, said.item, "", said.words)
        elif before.words != said.words:
            yield Change("Changed", identity, said.place, said.item, before.words, said.words)
    for identity, said in earlier.items():
        if identity not in now:
            yield Change("No longer listed", identity, said.place, said.item, said.words, "")


def _standing(row: Row) -> str:
    said = [MOVED_OUT if row.certificate.place.has_moved_out else "", row.said_on if row.citation else ""]
    return "".join(f"{words}. " for words in said if words)


def _words(row: Row) -> str:
    """Snapshots are compared by these words, so a change to them would show every stored row as changed."""
    quote = f' "{" ".join(row.quote.split())}"' if row.citation else ""
    quote += f' Struck out: "{" ".join(struck_out(row).split())}"' if row.struck_words else ""
    if (finding := row.finding) is None:
        stated = f" Stated sum: {row.amount.display}." if row.amount else ""
        filed = f" File: {row.filed.display}." if row.filed else ""
        return (quote.strip() or row.reason) + stated + filed
    values = f"file {in_words(file_cell(finding))}, certified {in_words(certified_cell(finding))}"
    amount = f", {in_words(amount_cell(finding))}" if finding.has_amount else ""
    own = f" Analyst: {verdict_cell(row.own)}, {in_words(certified_cell(row.own))}." if row.own else ""
    return f"{verdict_cell(finding)}: {values}{amount}.{quote}{own}"
