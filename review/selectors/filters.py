"""Narrowing and ordering the tracker and the exception list. The names are those of the pages' addresses."""

from collections.abc import Callable, Mapping
from typing import Any

from certificates.rows import Outcome, Place, Row
from certificates.rulebook.records import Finding, Verdict
from certificates.standing import Standing
from reading.catalogue import Total
from reading.names import search_words
from review.listing.totals import AtIssue, totals_of
from review.listing.tracker import LeaseRow
from review.selectors.ledger import Ledger

NO_VERDICT = "none"
STATUSES: dict[str, tuple[str, Callable[[LeaseRow], bool]]] = {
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
SORTS: dict[str, Callable[[LeaseRow], Any]] = {
    "tenant": lambda row: row.place.tenant.casefold(),
    "area": lambda row: row.area,
    "requested": lambda row: row.requested_on,
    "due": lambda row: row.due_on,
    "returned": lambda row: row.returned_on,
    "signed": lambda row: row.signed_on,
    "days": lambda row: row.days_outstanding,
    "review": lambda row: row.review_by,
    "disposition": lambda row: row.outcome,
}
VERDICTS = {verdict.value: verdict.value for verdict in Verdict} | {NO_VERDICT: "No verdict"}
ROW_KINDS: dict[str, tuple[str, Callable[[Row], bool]]] = {
    "exceptions": ("Exceptions", lambda row: row.is_exception),
    "to-read": ("To read", lambda row: not row.is_exception),
    "disclosures": ("Disclosures", lambda row: row.topic is not None),
    "unread": ("Unread", lambda row: row.is_unread),
    "analysts": ("With an analyst's reading", lambda row: row.own is not None),
}


def is_found(place: Place, search: str) -> bool:
    text = f"{place.tenant} {place.suite}".casefold()
    return all(word.casefold() in text for word in search_words(search))


def narrow_tracker(
    ledger: Ledger, rows: list[LeaseRow], asked: Mapping[str, Any], people: Mapping[str, int | None]
) -> list[LeaseRow]:
    """`people` gives the user's key for each value that `assignee` may take."""
    if asked.get("status") in STATUSES:
        rows = list(filter(STATUSES[asked["status"]][1], rows))
    if asked.get("major"):
        rows = [row for row in rows if row.place.is_major]
    if asked.get("assignee") in people:
        rows = [row for row in rows if ledger.leases[row.key].assignee_id == people[asked["assignee"]]]
    return [row for row in rows if is_found(row.place, asked["q"])] if asked.get("q") else rows


def sort_tracker(ledger: Ledger, rows: list[LeaseRow], order: str, names: Mapping[int | None, str]) -> list[LeaseRow]:
    """A leading minus reverses it. Rows without the value come last either way."""
    backwards, column = order.startswith("-"), order.removeprefix("-")
    by_assignee = {"assignee": lambda row: names.get(ledger.leases[row.key].assignee_id)}
    value_of = (SORTS | by_assignee).get(column)
    if value_of is None:
        return rows[::-1] if backwards else rows
    valued: list[tuple[Any, LeaseRow]] = [(value_of(row), row) for row in rows]
    known = sorted((pair for pair in valued if pair[0] is not None), key=lambda pair: pair[0], reverse=backwards)
    return [row for _, row in known] + [row for value, row in valued if value is None]


def narrow_rows(rows: list[Row], asked: Mapping[str, Any]) -> list[Row]:
    def where(holds: Callable[[Finding], bool]) -> list[Row]:
        by_analysts = asked.get("by") == "analysts"
        return [row for row in rows if (finding := row.finding_by(analysts=by_analysts)) and holds(finding)]

    if asked.get("kind") in ROW_KINDS:
        rows = list(filter(ROW_KINDS[asked["kind"]][1], rows))
    if (total := asked.get("total")) in list(Total):
        rows = [row for row in where(lambda f: f.total == total and f.is_exception) if row.certificate.in_totals]
    if (verdict := asked.get("verdict")) in VERDICTS:
        rows = where(lambda finding: (finding.verdict or NO_VERDICT) == verdict)
    if sign := {"up": 1, "down": -1}.get(asked.get("direction", "")):
        rows = where(lambda finding: (finding.amount_at_issue or 0) * sign > 0)
    if item := asked.get("item"):
        rows = [row for row in rows if row.key == item]
    if topic := asked.get("topic"):
        rows = [row for row in rows if row.topic and row.topic.key == topic]
    return [row for row in rows if is_found(row.certificate.place, asked["q"])] if asked.get("q") else rows


def narrow_by_either_reading(
    rows: list[Row], asked: Mapping[str, Any]
) -> tuple[list[Row], list[tuple[AtIssue, AtIssue]]]:
    """The rows that fit by the machine's reading or an analyst's. Each side totals those that fit by its own."""
    filters = {name: asked[name] for name in asked}
    own = narrow_rows(rows, filters | {"by": "analysts"})
    machine = narrow_rows(own if asked.get("by") == "analysts" else rows, filters | {"by": "machine"})
    fitting = set(map(id, [*machine, *own]))
    totals = zip(totals_of(machine).values(), totals_of(own, with_analysts=True).values(), strict=True)
    return [row for row in rows if id(row) in fitting], list(totals)
