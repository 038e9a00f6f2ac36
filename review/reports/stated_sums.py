"""What tenants disclose, topic by topic, for the workbook's summary and the memo."""

from review.listing.disclosures import HELD_APART, TopicLine
from review.reports.cells import Cell, Column, Money, Table
from review.reports.records import Report

TITLE = "What tenants disclose"


def stated_sums_table(report: Report, *, with_names: bool = False) -> Table[TopicLine]:
    columns: list[Column[TopicLine]] = [
        Column("Topic", 36, lambda line: line.topic.label),
        *([Column("Who", 62, _who)] if with_names else []),
        Column("Tenants", 10, lambda line: len(line.tenants), is_figure=True),
        Column("Stated sums", 18, _claimed, is_figure=True),
    ]
    lines = report.disclosures.with_security_last
    if any(line.topic.stands_apart and line.cents is not None for line in lines):
        columns.append(Column(HELD_APART.capitalize(), 22, _held, is_figure=True))
    return Table(TITLE, columns, lines)


def _claimed(line: TopicLine) -> Cell:
    if line.cents is None:
        return line.in_place_of_a_sum
    return None if line.topic.stands_apart else Money(line.cents)


def _held(line: TopicLine) -> Cell:
    return Money(line.cents) if line.topic.stands_apart and line.cents is not None else None


def _who(line: TopicLine) -> str:
    first, *others = (place.tenant for place in line.tenants)
    return f"{first} and {len(others):,} more" if len(others) > 1 else "; ".join([first, *others])
