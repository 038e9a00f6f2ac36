"""What a cell looks like, before anyone knows what it means."""

import re
from functools import lru_cache

_NUMBER = re.compile(
    r"[-−(]? ?(?:[$€£]|US\$|USD)? ?[-−(]? ?\.?\d[\d,.' ]*\)?-? ?(?:[$€£%]|USD|r?sf|sq\.? ?ft\.?)?", re.I
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(?:[a-z]+day,? )?(?:\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|\d\d?\w{{0,2}}[- /]?{_MONTH}[-,/ ]*\d{{2,4}}"
    rf"|{_MONTH}[- /]?(?:\d\d?\w{{0,2}}[-,/ ]+)?'?\d{{2,4}}|\d\d?/20\d\d$)(?!\d)",
    re.IGNORECASE,
)
_NOTHING = re.compile(r"[-–—_=.* ]*|n/?a|n\.a\.|null|nan|tbd|tbc|unknown|\?+|not applicable", re.IGNORECASE)

SUITE = r"(?:[A-Z]{1,2}-?)?\d{1,5}(?:-?[A-Z]{1,2}|-\d+)?"
_SUITE_AND_TENANT = [
    re.compile(rf"(?:(?:Suite|Ste\.?|Unit|#) ?)?(?P<suite>{SUITE}) ?[-–—:/|] (?P<tenant>.+)"),
    re.compile(rf"(?P<tenant>.+?)(?: ?[-–—,/|] ?| \(| )(?:Suite|Ste\.?|Unit) ?#?(?P<suite>{SUITE})\)?"),
]


@lru_cache(maxsize=4096)
def is_date(cell: str) -> bool:
    return bool(_DATE.match(cell))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) and not is_date(cell)


@lru_cache(maxsize=4096)
def is_figure(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) or is_date(cell)


@lru_cache(maxsize=4096)
def is_nothing(cell: str) -> bool:
    """Empty, or a mark that stands for empty. Never zero."""
    return not cell or bool(_NOTHING.fullmatch(cell))


def is_text(cell: str) -> bool:
    return not is_nothing(cell) and not is_figure(cell)


def suite_and_tenant(cell: str) -> re.Match[str] | None:
    """Both in one cell: "210 - Vantry Software", "Vantry Software (Suite 210)"."""
    found = next(filter(None, (pattern.fullmatch(cell) for pattern in _SUITE_AND_TENANT)), None)
    return found if found and re.search(r"[^\W\d]{3}", found["tenant"]) else None
