"""How a sheet writes its dates and decimals, as far as its own cells show."""

import re
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from abstracts.rent_roll.sheets.grid import Row, StoredNumber

NUMERIC_DATE = re.compile(r"(?<![\d/.])(?<!\d-)(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)")

_CURRENCY = re.compile(r"US\$|C\$|A\$|[$€£]|\b(?:usd|cad|eur|gbp)|(?<=\d)(?:usd|eur)|(?<=\d)[ '’](?=\d{3}(?!\d))", re.I)
_SIGNED = re.compile(r"(?P<minus>[-−–] ?|\()?\+?(?P<digits>[\d.,]*\d)(?:[.,]-?|(?P<after> ?(?:-|cr)|\)))?", re.I)
_POINT = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d{1,2}(?:,\d\d)+,\d{3}|\d*)(?:\.\d+)?")
_COMMA = re.compile(r"(?:\d{1,3}(?:\.\d{3})+|\d*)(?:,\d+)?")
_PLAIN = re.compile(
    r"\$?([0-9]{1,15}|(?:[0-9]{1,3}(?:,[0-9]{3}){0,4}|[0-9]{1,15})\.[0-9]{2})"
)  # most cells: read at once
_STORED = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d\d?)?", re.IGNORECASE)
_EXPONENT = re.compile(r"-?[0-9](?:\.[0-9]+)?[eE][-+]?[0-9]{1,2}")
LONGEST_NUMBER = 30


class Ambiguous(ValueError):
    """The cell can be read two ways. The message says which."""


@dataclass(frozen=True)
class Evidence:
    answer: bool | None
    reason: str = ""
    proven: bool = True  # false where the sheet only makes it likely


def number_in(cell: str, decimal_comma: bool | None) -> Decimal | None:
    """The number that the whole cell spells, if it is one."""
    if isinstance(cell, StoredNumber) or _EXPONENT.fullmatch(cell):
        return Decimal(cell) if _STORED.fullmatch(cell) else None
    if not decimal_comma and (plain := _PLAIN.fullmatch(cell)):
        return Decimal(plain[1].replace(",", ""))
    signed = _SIGNED.fullmatch(_CURRENCY.sub("", cell).replace("( ", "(").strip())
    if not signed or len(cell) > LONGEST_NUMBER or (signed["minus"] == "(") != (signed["after"] == ")"):
        return None
    digits = signed["digits"]
    by_point, by_comma = _POINT.fullmatch(digits), _COMMA.fullmatch(digits)
    if not by_point and not by_comma:
        return None
    # Alone, "4,287" is thousands, as in every English sheet. "4.287" could be either.
    if by_point and by_comma and "." in digits and decimal_comma is None and "$" not in cell:
        raise Ambiguous(f'the point in "{cell}" may mark thousands or decimals')
    comma = not by_point or bool(by_comma and decimal_comma)
    number = Decimal(digits.replace(".", "").replace(",", ".") if comma else digits.replace(",", ""))
    return -number if signed["minus"] or signed["after"] else number


def decimal_comma_in(cells: list[str]) -> Evidence:
    seen: Counter[bool] = Counter()
    for cell in cells:
        signed = None if isinstance(cell, StoredNumber) else _SIGNED.fullmatch(_CURRENCY.sub("", cell).strip())
        if signed and bool(_POINT.fullmatch(signed["digits"])) != bool(_COMMA.fullmatch(signed["digits"])):
            seen[not _POINT.fullmatch(signed["digits"])] += 1
    return Evidence(seen.most_common(1)[0][0] if seen else None)


def day_order_in(cells: list[str]) -> set[bool]:
    """The orders that the cells prove, by a day over 12: True for day first."""
    pairs = {(int(found[1]), int(found[3])) for cell in set(cells) for found in NUMERIC_DATE.finditer(cell)}
    return {first > 12 for first, second in pairs if min(first, second) <= 12 < max(first, second) <= 31}


def day_first_in(rows: list[Row]) -> Evidence:
    """Whether the sheet as a whole puts the day first."""
    cells = [cell for row in rows for cell in row if cell]
    dates = [cell for cell in cells if NUMERIC_DATE.search(cell)]
    if orders := day_order_in(dates):
        return Evidence(orders.pop() if len(orders) == 1 else None, "a day over 12 in the sheet")
    text = " ".join(cells[:5000]).casefold()
    if len(patterns := set(re.findall(r"\b(dd?|mm?)[-/.](?:dd?|mm?)[-/.]yy", text))) == 1:
        return Evidence(patterns.pop().startswith("d"), "the pattern printed in the sheet")
    found = [match for cell in dates for match in NUMERIC_DATE.finditer(cell)]
    firsts, seconds = {int(match[1]) for match in found}, {int(match[3]) for match in found}
    for ones, others, day_first in ((firsts, seconds, True), (seconds, firsts, False)):
        if ones == {1} and len(others) > 2:
            return Evidence(day_first, "every date then falls on the first of a month", proven=False)
    if re.search(r"(?<![a-z])\$|\busd\b|\bus\$", text) and not re.search(r"[€£]|\b(?:cad|aud|nzd|gst|hst|vat)\b", text):
        return Evidence(False, "the amounts are in US dollars", proven=False)
    return Evidence(None)
