"""One cell as an amount, a day or a count, with what people type around them."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from abstracts.rent_roll.meanings import Period
from abstracts.rent_roll.notation import NUMERIC_DATE, Ambiguous, number_in
from abstracts.rent_roll.sheets.grid import NO_STORED_VALUE, StoredFrom1904
from reading.values import Kind, UnreadableValue, parse_value
from reading.values.figure import Shape
from reading.values.figures import find_figures
from reading.values.typed import MOST_CENTS

# Spreadsheets count days from here. The range is 1968 to 2119.
SERIAL_ZERO = date(1899, 12, 30)
SERIAL_ZERO_1904 = date(1904, 1, 1)
SERIAL_DAYS = range(25_000, 80_000)
LEASE_YEARS = range(1901, 2200)

MONTH_TO_MONTH = re.compile(
    r"\b(?:mtm|m-t-m|m2m|m/m|mo(?:nth)?\.?[- ](?:to|2)[- ]mo(?:nth)?|hold ?over|at[- ]will)\b|^monthly$", re.I
)
LETTER_OF_CREDIT = re.compile(
    r"(?<![a-z])(?:l\.?o\.?c|l/c|lc|sblc|letter of credit|guarant(?:y|ee)|bond|surety)\b", re.I
)

_FOOTNOTE = re.compile(r"(?<=[\w)]) ?(?:\(\d\)|\([a-z]\)|\[\w\]|[*†‡⁰¹²³⁴-⁹]+)$")
# "$2,400 per month ($28,800 per year)" says one rent twice.
_RESTATED = re.compile(r"(?<=[a-z.]) ?\(\$[\d,.]+ ?(?:/|per |a |psf|annual|monthly)[^()$]*\)$", re.IGNORECASE)
_MONTH_ONLY = re.compile(r"[a-z]{3,9}[-., ']+\d\d(?:\d\d)?|\d\d?/\d{4}", re.IGNORECASE)
_ACCOUNTING_NIL = re.compile(r"[$€£] ?[-–—]{1,2}|[-–—] ?[€£]")
_PER_AREA = re.compile(r"(?:/|\bper |\ba )\s?(?:r?s\.?f|sq\.? ?f(?:oo)?t|square foot|ft)\b\.?|psf\b", re.I)
_PERIODS = {
    Period.MONTHLY: re.compile(r"(?:/ ?|\bper |\ba )(?:mo|mth|month|m)\b\.?|\b(?:monthly|pcm|mo)\b\.?", re.I),
    Period.QUARTERLY: re.compile(r"(?:/ ?|\bper |\ba )(?:qtr|quarter)\b\.?|\bquarterly\b", re.I),
    Period.ANNUAL: re.compile(r"(?:/ ?|\bper |\ba )(?:yr|year|annum)\b\.?|\b(?:annual(?:ly)?|yearly|p\.?a)\b\.?", re.I),
}
_HARMLESS = re.compile(
    r"\b(?:cash|held|nnn|net|gross|fsg|mg|in|on hand|deposit|only|r?sf|sq\.? ?ft|square feet)\b\.?|\( *\)", re.I
)
_SUM_OF_PARTS = re.compile(r"\s*(?:[+;&]|/(?= )|\b(?:and|plus)\b|,(?= )|(?=\([^()]*\$))\s*", re.I)


@dataclass(frozen=True, slots=True)
class Amount:
    number: Decimal
    period: Period | None = None  # where the cell itself says
    per_area: bool = False


def cents_of(number: Decimal) -> int:
    return int((number * 100).to_integral_value(ROUND_HALF_UP))


def check_has_value(cell: str) -> None:
    if cell == NO_STORED_VALUE:
        raise UnreadableValue("the formula has no stored value: open the workbook, let it calculate and save it")
    if re.fullmatch(r"#[A-Z/0]+[!?]|#N/A|#{3,}|Err:\d+", cell):
        raise UnreadableValue(f"the cell holds the spreadsheet error {cell}")


def amount_in(cell: str, decimal_comma: bool | None) -> Amount:
    number = number_in(cell, decimal_comma)
    amount = _worded_amount(cell, decimal_comma) if number is None else Amount(number)
    if abs(amount.number) * 100 > MOST_CENTS:
        raise UnreadableValue(f'"{cell[:60]}" is too large to be an amount')
    return amount


def _worded_amount(cell: str, decimal_comma: bool | None) -> Amount:
    check_has_value(cell)
    if _ACCOUNTING_NIL.fullmatch(cell):
        return Amount(Decimal(0))
    text, per_area = _PER_AREA.subn("", _FOOTNOTE.sub("", _RESTATED.sub("", cell)))
    periods = [period for period, pattern in _PERIODS.items() if pattern.search(text)]
    if periods:
        text = _PERIODS[periods[0]].sub("", text)
    text = _HARMLESS.sub("", _HARMLESS.sub("", text)).strip()
    number = number_in(text, decimal_comma)
    if number is None:
        number = Decimal(_value_text(Kind.MONEY, text, cell))
    return Amount(number, next(iter(periods), None), bool(per_area))


def _value_text(kind: Kind, text: str, cell: str, day_first: bool = False) -> str:
    """Parse the text, but quote the whole cell if that fails."""
    try:
        return parse_value(kind, text, day_first=day_first).text
    except UnreadableValue:
        return parse_value(kind, cell, day_first=day_first).text


def cash_part(cell: str) -> str | None:
    """Of "$5,000 cash + $20,000 LOC", the cash. None where the cell names only a letter of credit."""
    parts = [part for part in _SUM_OF_PARTS.split(cell) if part and not LETTER_OF_CREDIT.search(part)]
    if len(parts) != 1 or not re.search(r"cash|[+;&]|\b(?:and|plus)\b|^(?:none|\$?0(?:\.00)?)\b", cell, re.IGNORECASE):
        return None
    return parts[0].replace(":", "").strip(" (")


def day_in(cell: str, day_first: bool | None) -> date:
    day = _day_from_digits(cell) or _spelled_day(cell, day_first)
    if day.year not in LEASE_YEARS:
        raise UnreadableValue(f'"{cell[:60]}" is a placeholder, not a date in a lease')
    return day


def _day_from_digits(cell: str) -> date | None:
    if re.fullmatch(r"[0-9]{5}(?:[.,][0-9]+)?", cell) and int(cell[:5]) in SERIAL_DAYS:
        return (SERIAL_ZERO_1904 if isinstance(cell, StoredFrom1904) else SERIAL_ZERO) + timedelta(days=int(cell[:5]))
    try:
        return date.fromisoformat(cell) if len(cell) in (8, 10) else None
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def _spelled_day(cell: str, day_first: bool | None) -> date:
    check_has_value(cell)
    _check_order(cell, day_first)
    if _MONTH_ONLY.fullmatch(cell):
        raise UnreadableValue(f'"{cell}" names a month but not its day')
    text = re.sub(
        r"^(?:expires?|exp\.?|through|thru|to) |^[a-z]{3}, ", "", _FOOTNOTE.sub("", cell), flags=re.IGNORECASE
    )
    text = re.sub(r" ?\([^()\d]*(?:amend|extend|renew)[^()]*\)$", "", text, flags=re.IGNORECASE)
    return date.fromisoformat(_value_text(Kind.DATE, text, cell, bool(day_first)))


def _check_order(cell: str, day_first: bool | None) -> None:
    for found in NUMERIC_DATE.finditer(cell) if day_first is None else []:
        if int(found[1]) != int(found[3]) and max(int(found[1]), int(found[3])) <= 12:
            raise Ambiguous(f'"{found[0]}" may have the day or the month first')


def days_in(cell: str, day_first: bool | None) -> list[date]:
    """Every whole date in running text."""
    _check_order(cell, day_first)
    spaced = re.sub(r"(?<=/\d\d)-(?=\d\d?/)|(?<=/\d{4})-(?=\d)", " - ", cell)
    figures = find_figures(spaced, day_first=bool(day_first))
    return [figure.day for figure in figures if figure.day and figure.shape is Shape.DATE]
