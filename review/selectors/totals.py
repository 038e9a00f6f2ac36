"""The two totals of some lines of the exception list."""

from collections.abc import Iterable, Sequence

from reading.catalogue import Total
from review.listing.totals import TOTAL_LABELS as TOTAL_LABELS
from review.listing.totals import AtIssue as AtIssue
from review.listing.totals import Split as Split
from review.listing.totals import at_issue
from review.selectors.ledger import Line


def totals_of(lines: Iterable[Line], *, with_analysts: bool = False) -> dict[Total, AtIssue]:
    """By the machine's readings, or with an analyst's in place of the machine's wherever there is one."""
    counted = [line for line in lines if line.entry.total and line.paper.in_totals]
    entries = [line.with_analysts if with_analysts else line.entry for line in counted]
    return at_issue(entries)


def both_totals(lines: Sequence[Line]) -> list[tuple[AtIssue, AtIssue]]:
    """Each total by the machine's readings, and beside it with the analysts'."""
    machine, own = totals_of(lines), totals_of(lines, with_analysts=True)
    return [(machine[total], own[total]) for total in machine]
