"""Whether a column headed only "Rent" is monthly or annual, and whether it is a rate for each square foot.

One sign alone is a guess. Short of proof or two signs that agree, the amounts stay empty until a person answers.
"""

from dataclasses import replace

from abstracts.questions import ONE_SIGN, RENT_PERIOD
from abstracts.rent_roll.columns import Column, Columns
from abstracts.rent_roll.meanings import Meaning, Period, meaning_choices
from abstracts.rent_roll.signs import SAMPLE_ROWS, Sample, Scales, Sign, stated_in_a_note
from abstracts.rent_roll.table import Table
from abstracts.rent_roll.vocabulary import heading_words

DEAREST_RATE = 300  # dollars a square foot a year: above it, "Monthly Rate" is what a parking lot pays
UNITS = {"rate": "A rate for each square foot", "whole": "The whole amount"}


def settle_period(table: Table, owner: Columns, column: Column, samples: list[Sample], peers: list[Column]) -> None:
    """Give the column its unit and period, or else the question that it awaits."""
    scales = Scales(table, column, samples[:SAMPLE_ROWS])
    if not scales.amounts:
        return
    place = f"{column.index}" if owner is table.columns else f"{owner.layout}-{column.index}"
    if not column.declared and not column.meaning.per_area and scales.looks_per_area():
        _settle_unit(table, column, scales, peers, f"unit.{place}")
    if column.meaning.period is None and not column.awaits_unit and not all(each.period for each in scales.cells):
        column.period_is_inferred = True
        period = _period(table, column, scales, peers, f"period.{place}")
        column.meaning = replace(column.meaning, period=period)


def _settle_unit(table: Table, column: Column, scales: Scales, peers: list[Column], topic: str) -> None:
    """Amounts too small to be rents are one sign of a rate."""
    as_headed, column.meaning = column.meaning, replace(column.meaning, per_area=True)
    if all(each.per_area for each in scales.cells):
        return
    a_year = max(scales.amounts.values()) * 12 / (as_headed.period or Period.ANNUAL).months
    others = {
        "its heading calls it a rate": "rate" in heading_words(column.heading).split() and a_year < DEAREST_RATE,
        "it is then in proportion to the leases' other figures": scales.by_peers(peers) or scales.by_sums_held(),
    }
    second = next((reason for reason, holds in others.items() if holds), "")
    evidence = "the amounts are too small to be rents" + (f" and {second}" if second else ONE_SIGN)
    text = f'Is "{column.heading}" a rate a square foot?'
    answer = table.ask(topic, text, UNITS, "rate" if second else "", evidence)
    if answer != "rate":
        column.meaning = as_headed
    column.awaits_unit = not answer
    column.question = table.question(topic)


def _period(table: Table, column: Column, scales: Scales, peers: list[Column], topic: str) -> Period | None:
    if proof := scales.by_peers([peer for peer in peers if peer.meaning.period]):
        return proof.period
    if not (table.answer(topic) or table.answer(RENT_PERIOD)) and (proof := scales.by_peers(peers)):
        return proof.period
    stated = stated_in_a_note(table, column)
    likely, evidence = (stated.period, stated.reason) if stated else _weighed(scales.signs())
    labels, meaning = meaning_choices(table.catalogue), column.meaning
    options = {period.value: labels[Meaning(meaning.role, period, meaning.per_area).code] for period in Period}
    text = f'Is "{column.heading}" monthly or annual?'
    answer = table.ask(topic, text, options, likely, evidence, general=RENT_PERIOD)
    column.question = table.question(topic)
    if likely and answer != likely:
        table.warn(table.sheet.title, f'"{column.heading}" is read as {answer}, as answered, though {evidence}.')
    return Period(answer) if answer else None


def _weighed(signs: list[Sign]) -> tuple[str, str]:
    """The period that the signs settle, if they do, and what they are."""
    reasons = [sign.reason for sign in signs]
    if len({sign.period for sign in signs}) > 1:
        return "", f"the signs differ: {'; '.join(reasons)}"
    if len(signs) < 2:
        return "", "".join(reason + ONE_SIGN for reason in reasons)
    return signs[0].period.value, " and ".join(reasons)
