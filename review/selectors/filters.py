"""Narrowing and ordering the tracker and the exception list. The names are those of the pages' addresses."""

from collections.abc import Callable, Mapping
from typing import Any

from certificates.models import Standing
from certificates.rulebook.records import Verdict
from reading.catalogue import Total
from review.selectors.entries import Entry
from review.selectors.lean import LeaseLine
from review.selectors.ledger import Ledger, Line, Outcome
from review.selectors.tracker import TrackerRow

NO_VERDICT = "none"
STATUSES: dict[str, tuple[str, Callable[[TrackerRow], bool]]] = {
    "outstanding": ("Outstanding", lambda row: not row.is_returned),
    "overdue": ("Overdue", lambda row: row.is_overdue),
    "returned": ("Returned", lambda row: row.is_returned),
    "clear": ("CLEAR", lambda row: row.is_returned and row.outcome is Outcome.CLEAR),
    "clear-to-read": ("CLEAR, to read", lambda row: row.is_returned and row.outcome is Outcome.CLEAR_TO_READ),
    "exceptions": ("With exceptions", lambda row: row.is_returned and row.outcome is Outcome.EXCEPTIONS),
    "waiting": ("Waiting for a reading", lambda row: row.waits_for_reading),
    "unsigned": ("Unsigned", lambda row: row.standing == Standing.UNSIGNED),
    "draft": ("Draft only", lambda row: row.standing == Standing.DRAFT),
    "seller": ("Seller's certificate", lambda row: row.standing == Standing.SELLER),
}
SORTS: dict[str, Callable[[TrackerRow], Any]] = {
    "tenant": lambda row: row.lease.tenant.casefold(),
    "area": lambda row: row.lease.area,
    "requested": lambda row: row.lease.requested_on,
    "due": lambda row: row.lease.due_on,
    "returned": lambda row: row.returned_on,
    "signed": lambda row: row.signed_on,
    "days": lambda row: row.days_outstanding,
    "review": lambda row: row.review_by,
    "disposition": lambda row: row.outcome,
}
VERDICTS = {verdict.value: verdict.value for verdict in Verdict} | {NO_VERDICT: "No verdict"}
ROW_KINDS: dict[str, tuple[str, Callable[[Line], bool]]] = {
    "exceptions": ("Exceptions", lambda line: line.is_exception),
    "to-read": ("To read", lambda line: not line.is_exception),
    "unread": ("Unread", lambda line: not line.is_read),
    "analysts": ("With an analyst's reading", lambda line: line.own is not None),
}


def is_found(lease: LeaseLine | None, search: str) -> bool:
    text = f"{lease.tenant} {lease.suite_label}".casefold() if lease else ""
    return all(map(text.__contains__, search.casefold().split()))


def narrow_tracker(
    rows: list[TrackerRow], asked: Mapping[str, Any], people: Mapping[str, int | None]
) -> list[TrackerRow]:
    """`people` gives the user's key for each value that `assignee` may take."""
    if asked.get("status") in STATUSES:
        rows = list(filter(STATUSES[asked["status"]][1], rows))
    if asked.get("major"):
        rows = [row for row in rows if row.is_major]
    if asked.get("assignee") in people:
        rows = [row for row in rows if row.lease.assignee_id == people[asked["assignee"]]]
    return [row for row in rows if is_found(row.lease, asked["q"])] if asked.get("q") else rows


def sort_tracker(rows: list[TrackerRow], order: str, names: Mapping[int | None, str]) -> list[TrackerRow]:
    """A leading minus reverses it. Rows without the value come last either way."""
    backwards, column = order.startswith("-"), order.removeprefix("-")
    value_of = (lambda row: names.get(row.lease.assignee_id)) if column == "assignee" else SORTS.get(column)
    if value_of is None:
        return rows[::-1] if backwards else rows
    valued: list[tuple[Any, TrackerRow]] = [(value_of(row), row) for row in rows]
    known = sorted((pair for pair in valued if pair[0] is not None), key=lambda pair: pair[0], reverse=backwards)
    return [row for _, row in known] + [row for value, row in valued if value is None]


def narrow_lines(ledger: Ledger, lines: list[Line], asked: Mapping[str, Any]) -> list[Line]:
    def entry_of(line: Line) -> Entry:
        return line.with_analysts if asked.get("by") == "analysts" else line.entry

    if asked.get("kind") in ROW_KINDS:
        lines = list(filter(ROW_KINDS[asked["kind"]][1], lines))
    if (total := asked.get("total")) in list(Total):
        lines = [x for x in lines if x.entry.total == total and x.paper.in_totals and entry_of(x).is_exception]
    if (verdict := asked.get("verdict")) in VERDICTS:
        lines = [x for x in lines if x.entry.number and (entry_of(x).verdict or NO_VERDICT) == verdict]
    if sign := {"up": 1, "down": -1}.get(asked.get("direction", "")):
        lines = [x for x in lines if (entry_of(x).amount_at_issue or 0) * sign > 0]
    if item := asked.get("item"):
        lines = [x for x in lines if x.entry.key == item]
    if search := asked.get("q"):
        lines = [x for x in lines if is_found(ledger.leases.get(x.paper.lease_id or 0), search)]
    return lines
