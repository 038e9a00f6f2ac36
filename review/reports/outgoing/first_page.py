"""What a lender or a committee must see first. The summary and the memo both open with it.

`room` is how many of each thing to show. Whatever does not fit is counted.
"""

from collections.abc import Iterator, Sequence

from certificates.rows import Row
from reading.catalogue import Total
from reading.topics import OTHER
from review.listing.disclosures import Disclosed, TopicLine
from review.listing.totals import totals_of
from review.listing.tracker import counts_of
from review.reports.blocks import Block, footnote, section, table_blocks
from review.reports.cells import Cell, Column, Money, Table, in_words
from review.reports.outgoing.coverage_chart import coverage_blocks
from review.reports.outgoing.naming import abridged, named, short, some_of
from review.reports.outgoing.points import pages_in_words
from review.reports.outgoing.words import is_removal, quote_of
from review.reports.records import Report
from review.reports.wording import counted

LONGEST_QUOTE, LONGEST_COMMENT = 380, 240
STATED_SUMS = "Sums that tenants state"
_ALL_TOPICS = "All topics"
_ABOUT_SUMS = "The tenants' own figures, each counted once. They may be wrong, and are in neither amount at issue."


def first_page_blocks(report: Report, room: int) -> Iterator[Block]:
    yield _figures(report)
    yield from coverage_blocks(report, room)
    yield from _disclosures(report, room)
    yield from _stated_sums(report, room)


def _claims(report: Report) -> list[TopicLine]:
    return [line for line in report.disclosures.topics if line.cents is not None and not line.topic.stands_apart]


def _figures(report: Report) -> Block:
    returns, claims = counts_of(report.leases), _claims(report)
    figures = [
        ("Leases returned", f"{returns.returned:,} of {returns.leases:,}"),
        (STATED_SUMS, in_words(Money(sum(line.cents or 0 for line in claims))) if claims else "none listed"),
        *(_at_issue(report, total) for total in report.totals),
    ]
    return {"type": "figures", "figures": figures}


def _at_issue(report: Report, total: Total) -> tuple[str, ...]:
    label, net = report.totals[total].label, report.totals[total].net
    if not any(lease.is_heard_from for lease in report.leases):
        return label, "nothing yet"  # $0.00 would read as agreement
    own = report.own_totals[total].net if report.own_totals else net
    doubted = totals_of([row for row in report.rows if row.is_in_doubt])[total].both
    asides = [
        f"In doubt: {in_words(Money(doubted.net, signed=True))}" if doubted.up or doubted.down else "",
        f"Analysts: {in_words(Money(own, signed=True))}" if own != net else "",
    ]
    return label, in_words(Money(net, signed=True)), *filter(None, asides)


def _disclosures(report: Report, room: int) -> Iterator[Block]:
    disclosures = report.disclosures
    if not disclosures.topics:
        yield section("What tenants disclose", "The list has no disclosure from the certificates in hand.")
        return
    by_topic = [
        (line.topic, _leading([tenant.cells[at] for tenant in disclosures.tenants if tenant.cells[at]]))
        for at, line in enumerate(disclosures.topics)
    ]
    # Words under no topic may be a mere courtesy, so they are quoted only where a person vouches for them.
    quotable = [pair for pair in by_topic if pair[0].key != OTHER or any(map(_is_vouched_for, pair[1]))][:room]
    each = max(room // max(len(quotable), 1), 1)
    yield section("What tenants disclose", "The weightiest topics first, in the tenants' words.")
    rows = []
    for topic, said in quotable:
        quoted = [row for row in said if topic.key != OTHER or _is_vouched_for(row)][:each]
        others = [_who(row, report) for row in said if not any(row is one for one in quoted)]
        also = f"Also: {some_of(others, 2)}" if others else ""
        rows.append({"topic": topic.label, "quotes": [_quoted(row, report) for row in quoted], "also": also})
    yield {"type": "disclosed", "rows": rows}
    shown = {topic for topic, _ in quotable}
    if rest := [f"{short(topic.label)} ({len(said):,})" for topic, said in by_topic if topic not in shown]:
        yield footnote(f"Further topics, with the number of tenants: {some_of(rest, 20)}.")


def _leading(cells: Sequence[Sequence[Disclosed]]) -> list[Row]:
    """Each tenant's most telling row under a topic, the most telling first."""
    return sorted((max((each.row for each in cell), key=_weight) for cell in cells), key=_weight, reverse=True)


def _weight(row: Row) -> tuple[bool, bool, bool, bool, int, int]:
    is_said = row.citation is not None and not is_removal(row)
    place, cents = row.certificate.place, row.amount.cents if row.amount else 0
    return is_said, not row.not_repeated, _is_vouched_for(row), place.is_major, cents, min(len(row.quote), 200)


def _is_vouched_for(row: Row) -> bool:
    return bool(row.added_by or row.comment)


def _who(row: Row, report: Report) -> str:
    caveat = ", which removed the form's denial" if is_removal(row) else ", not repeated" if row.not_repeated else ""
    return named(row.certificate.place, report) + caveat


def _quoted(row: Row, report: Report) -> Block:
    paper = row.certificate
    where = [
        "major tenant" if paper.place.is_major else "",
        "" if paper.is_plain_return or row.not_repeated else paper.label.lower(),
        f"page {pages_in_words(row.pins)}" if row.pins else "",
        row.said_on.replace("Said", "said"),
        "removed from the form" if is_removal(row) else "",
        f"added by {short(row.added_by)}" if row.added_by else "",
    ]
    return {
        "who": named(paper.place, report),
        "where": ", ".join(filter(None, where)),
        "quote": abridged(quote_of(row), LONGEST_QUOTE),
        "statement": "" if is_removal(row) or not (row.filed or row.message) else short(row.reason, LONGEST_QUOTE),
        "comment": short(row.comment, LONGEST_COMMENT),
    }


def _stated_sums(report: Report, room: int) -> Iterator[Block]:
    def who(line: TopicLine) -> str:
        at = disclosures.topics.index(line)
        sums = ((sum(e.row.amount.cents for e in t.cells[at] if e.row.amount and e.is_counted), t) for t in tenants)
        return some_of([short(t.place.tenant) for cents, t in sorted(sums, key=lambda pair: -pair[0]) if cents], 1)

    disclosures = report.disclosures
    tenants, claims = disclosures.tenants, sorted(_claims(report), key=lambda line: -(line.cents or 0))
    held = [line for line in disclosures.topics if line.cents is not None and line.topic.stands_apart]
    if not (claims or held):
        return
    shown = claims if len(claims) <= room else claims[: room - 1]
    lines: list[tuple[str, str, Cell]] = [(short(line.topic.label), who(line), _sum([line])) for line in shown]
    if rest := claims[len(shown) :]:
        lines.append((counted(len(rest), "more topic"), "", _sum(rest)))
    if len(claims) > 1:
        lines.append((_ALL_TOPICS, "", _sum(claims)))
    columns: list[Column[tuple[str, str, Cell]]] = [
        Column("Topic", 26, lambda line: line[0]),
        Column("Stated by", 58, lambda line: line[1]),
        Column("Sum", 16, lambda line: line[2], is_figure=True),
    ]
    yield section(STATED_SUMS)
    yield from table_blocks(Table(STATED_SUMS, columns, lines), total_name=_ALL_TOPICS)
    apart = (f" {line.topic.label}, held and not claimed: {in_words(_sum([line]))}, of {who(line)}." for line in held)
    yield footnote(_ABOUT_SUMS + "".join(apart))


def _sum(lines: Sequence[TopicLine]) -> Money:
    return Money(sum(line.cents or 0 for line in lines))
