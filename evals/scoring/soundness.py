"""Whether all that code derives follows from a reader's own two readings, be they right or wrong."""

from decimal import Decimal

from evals import rules
from evals.answers import Answer, ItemAnswer
from evals.keys import KeyCase


def is_sound(answer: Answer, case: KeyCase) -> bool:
    judged = [item for item in answer.items if item.verdict is not None]
    rows = {key: item.rows for key, item in case.items.items()}
    amounts = {item.key: _amount(item) for item in judged}
    verdicts = {item.item: item.verdict for item in answer.items}
    return all(_follows(item) and _is_cited(item, rows.get(item.key, ())) for item in judged) and sums_up(
        answer, verdicts, amounts
    )


def sums_up(answer: Answer, verdicts: dict[int, str | None], amounts: dict[str, Decimal]) -> bool:
    """Whether the disposition, the list and the two totals are those of these verdicts and amounts."""
    return (
        answer.disposition == rules.due_disposition(verdicts.values())
        and list(answer.exception_items) == [number for number, due in verdicts.items() if due != rules.AGREES]
        and (Decimal(answer.monthly_rent_at_issue), Decimal(answer.balances_at_issue)) == rules.due_totals(amounts)
    )


def _amount(item: ItemAnswer) -> Decimal:
    return rules.due_amount(item.file_value, item.certified_value, item.remark_basis)


def _follows(item: ItemAnswer) -> bool:
    due = rules.due_verdict(item.file_value, item.certified_value, item.remark_basis)
    if due is None or item.amount_at_issue is None:
        return False
    return item.verdict == due and item.term == rules.TERM_OF[due] and Decimal(item.amount_at_issue) == _amount(item)


def _is_cited(item: ItemAnswer, rows: tuple[str, ...]) -> bool:
    if item.verdict == rules.AGREES:
        return True
    if not item.quote:  # only an item that the document never mentions has nothing to quote
        return item.verdict == rules.NOT_CERTIFIED and not rows
    return item.verbatim and (not rows or any(rules.quotes_row(item.quote, row) for row in rows))
