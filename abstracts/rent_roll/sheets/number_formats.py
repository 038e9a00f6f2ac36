"""What a number format adds to a number. It gives units, and it may hide; how it rounds is never copied."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from abstracts.rent_roll.sheets.grid import StoredNumber, tidy

MONTH_ALONE = "mmm-yy"
# Workbooks name these by number. The other built-in formats add nothing.
BUILT_IN = {9: "0%", 10: "0.00%", 17: MONTH_ALONE}

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|.', re.IGNORECASE)
_DIGIT = re.compile(r"[0#?@]|general", re.IGNORECASE)
_CURRENCY = re.compile(r"\[\$([^\]-]*)(?:-(\w+))?\]")
_DOLLARS = {"1009": "C$", "C0C": "C$", "C09": "A$"}  # by Windows' number for the locale
_ADDS_NOTHING = re.compile(r"[-–—+($) ]*(?:USD|US\$|r?s\.?f\.?|sq\.? ?ft\.?)?[-–—+($) ]*", re.IGNORECASE)
_SCALE = re.compile(r"^(?: ?(?:k|mm?|thousands?|millions?)\b|,?000)", re.IGNORECASE)
_FIRST_OF_A_MONTH = re.compile(r"(\d{4})-(0[1-9]|1[0-2])-01")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass(frozen=True)
class _Section:
    """The part of a format for positive numbers, for negative ones, for zero, or for text."""

    before: str = ""
    after: str = ""
    shows_value: bool = True
    date_parts: frozenset[str] = frozenset()
    least_digits: int = 0  # "000" shows suite 7 as 007

    @property
    def is_plain(self) -> bool:
        if self.date_parts:
            return "d" in self.date_parts or "y" not in self.date_parts
        return self.shows_value and not (self.before or self.after or self.least_digits)


def adds_nothing(code: str) -> bool:
    return all(section.is_plain for section in _sections(code))


def formatted(cell: str, code: str) -> str:
    """The cell with its units, or empty where the format hides it."""
    sections = _sections(code)
    if isinstance(cell, StoredNumber):
        number = Decimal(cell)
        wanted = 0 if number > 0 else 1 if number < 0 else 2
        return _number(cell, sections[wanted if wanted < len(sections) else 0])
    # A month typed alone is stored as its first day. Any other day was meant, and the format only shortens it.
    if sections[0].date_parts and not sections[0].is_plain and (first := _FIRST_OF_A_MONTH.fullmatch(cell)):
        return f"{_MONTHS[int(first[2]) - 1]} {first[1]}"
    return "" if len(sections) > 3 and sections[3] == _Section(shows_value=False) else cell


def _number(cell: StoredNumber, section: _Section) -> str:
    if section.is_plain or section.date_parts:
        return cell
    if not section.shows_value:
        return tidy(section.before)
    if section.least_digits and not (section.before or section.after):
        return cell.zfill(section.least_digits) if cell.isdigit() else cell
    number = (Decimal(cell) * (100 if "%" in section.after else 1)).normalize()
    # As text, three decimals could be taken for thousands.
    digits = f"{number:f}{'0' * (number.as_tuple().exponent == -3)}".zfill(section.least_digits)
    return tidy(f"{section.before}{digits}{section.after}")


@lru_cache(maxsize=1024)
def _sections(code: str) -> tuple[_Section, ...]:
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code or "General"):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    # Under a condition, such as "[>999]", a section's place no longer says which numbers it is for.
    conditional = any(re.match(r"\[[<>=]", token) for part in parts for token in part)
    return tuple(map(_section, parts[-1:] if conditional else parts))


def _section(tokens: list[str]) -> _Section:
    if date_parts := frozenset(token.lower() for token in tokens) & frozenset("dyh"):
        return _Section(date_parts=date_parts)
    digits = [n for n, token in enumerate(tokens) if _DIGIT.fullmatch(token)]
    if not digits:
        words = "".join(map(_literal, tokens))
        return _Section() if words.strip() and _ADDS_NOTHING.fullmatch(words) else _Section(words, shows_value=False)
    before, after = ("".join(map(_literal, part)) for part in (tokens[: digits[0]], tokens[digits[-1] + 1 :]))
    if tokens[digits[-1] + 1 :][:1] == [","] or ",." in "".join(tokens):
        after = _SCALE.sub("", after)  # the format divided by a thousand, and the stored number is whole
    before, after = (
        "" if _ADDS_NOTHING.fullmatch(words) else re.sub("^[-(]|[)]$", "", words) for words in (before, after)
    )
    padded = len(digits) > 1 and set(tokens[digits[0] : digits[-1] + 1]) == {"0"}
    return _Section(before, after, least_digits=len(digits) * padded)


def _literal(token: str) -> str:
    if currency := _CURRENCY.fullmatch(token):
        sign = _DOLLARS.get((currency[2] or "").upper().lstrip("0"), "$") if currency[1] == "$" else currency[1]
        return f"{sign} " if sign.isalpha() else sign
    if token[0] in '"\\':
        return token[1:].removesuffix('"')
    return "" if token[0] in "_*[,." else token
