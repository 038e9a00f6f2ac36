"""Every claim is BOUND, with the pin of the words that it rests on, or a named GAP."""

from collections.abc import Mapping
from dataclasses import replace

from certificates.rows import Row
from certificates.rulebook.records import Check, Finding
from reading.catalogue import Total
from reading.intake.pages import Pin
from reading.readers.records import Reading
from reading.statements.records import Statements
from reading.values import Kind, Value
from reading.values.figures import find_figures
from reading.values.typed import cents_text
from review.pack.layout import Claim, Passage, Status


def item_claims(check: Check, statements: Statements, reading: Reading) -> list[Claim]:
    return [claim_of(finding, finding.citation or _pin(finding.key, statements, reading)) for finding in check.findings]


def claim_of(finding: Finding, pin: Pin | None) -> Claim:
    gap = _gap(finding, pin)
    return Claim(
        key=finding.key,
        status=Status.GAP if gap else Status.BOUND,
        gap=gap,
        pin=pin,
        file_value=finding.file.value.text if finding.file else None,
        certified_value=finding.certified.text if finding.certified else None,
        remark_basis=finding.basis,
        verdict=finding.verdict.value if finding.verdict else None,
        term=finding.term,
        amount_at_issue=None if finding.amount_at_issue is None else cents_text(finding.amount_at_issue),
        citation=finding.citation,
    )


def analysts_claim(finding: Finding, analyst: str) -> Claim:
    gap = "a person's own reading, not parsed from a quote"
    return replace(claim_of(finding, finding.citation), status=Status.GAP, gap=gap, analyst=analyst)


def passage_claim(row: Row) -> Passage:
    topic, amount, filed = row.topic.key if row.topic else "", _text(row.amount), _text(row.filed)
    claim = Passage(Status.BOUND, "", row.citation, row.continued, topic, amount, filed, row.added_by)
    if row.citation is None:
        return replace(claim, status=Status.GAP, gap=f"no words to quote: {row.message}")
    if not quotes_its_sum(claim):  # a figure with a digit struck out, say
        return replace(claim, status=Status.GAP, gap="the sum does not stand whole in the quote")
    return claim


def quotes_its_sum(passage: Passage) -> bool:
    if passage.amount is None:
        return True
    quote = " ".join(pin.quote for pin in (passage.pin, *passage.continued) if pin)
    return any(_text(figure.as_value(Kind.MONEY)) == passage.amount for figure in find_figures(quote))


def _text(value: Value | None) -> str | None:
    return value.text if value else None


def totals_in(check: Check) -> dict[Total, int]:
    return {Total.MONTHLY_RENT: check.monthly_rent_at_issue, Total.BALANCES: check.balances_at_issue}


def as_text(totals: Mapping[Total, int]) -> dict[Total, str]:
    return {total: cents_text(totals.get(total, 0)) for total in Total}


def _pin(key: str, statements: Statements, reading: Reading) -> Pin | None:
    """An item that agrees has no citation, but its reading still rests on words."""
    box, read = statements.items[key].box if key in statements.items else None, reading.items.get(key)
    if read and read.remark and (box is None or read.certified != box.value):
        return read.remark
    return (read.box if read else None) or (box.pin if box else None)


def _gap(finding: Finding, pin: Pin | None) -> str:
    if pin is None:
        return "the certificate has no words for this item"
    if not finding.compared:
        return "a manager left this item uncompared"
    if finding.file is None:
        return "there is no file value to compare"
    return "" if finding.verdict else "the entry cannot be read, or its statements conflict"
