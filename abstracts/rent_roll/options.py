"""How many renewal options a cell describes: "2 x 5 yrs", "One (1) five-year option", "2 x 5, 1 exercised"."""

import re
from functools import lru_cache

from reading.values import UnreadableValue

MOST_OPTIONS = 30

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER_WORDS = {word: n for n, word in enumerate(_NUMBERS)} | {"fifteen": 15, "twenty": 20, "sixty": 60, "single": 1}
_UNIT = r"(?:years?|yrs?|y|months?|mos?|mths?)\b\.?"
_LENGTH = rf"\d+(?:\.\d)?[- ]?{_UNIT}"
_RENEWAL = r"(?:options?|opts?|renewals?|extensions?|terms?|periods?)"
_FILLER = r"(?:(?:additional|consecutive|successive|further|more|remaining|renewal|extension) )*"

_NONE = re.compile(
    rf"(?:none|nil|no|n|0|-0-)(?: {_FILLER}{_RENEWAL})?(?: to \w+)?(?: (?:remaining|remain|left))?(?: ?[(,;-].*)?"
    r"|(?:all |both |options? )*(?:exercised|expired|used|lapsed)"
)
_OTHER_RIGHT = re.compile(r"terminat|cancel|purchase|expan|contract|rof[ro]|first (?:refusal|offer)|kick|relocat")
_NOTICE = re.compile(
    rf"\d+(?: ?(?:-|to) ?\d+)?[- ]?(?:days?|{_UNIT})['’]? ?(?:prior |written )*notice|\d+(?:\.\d+)?%|\$[\d.,]+"
)
_REMAINING = re.compile(
    rf"(\d+)(?: of \d+)? (?:{_RENEWAL} )?(?:remain|left|unexercised)|remaining:? (\d+)\b(?![- ]?[xym])"
)
_USED = re.compile(r"\b(\d+|1st|first|both|all)(?: options?)? (?:already |has been |was )?(?:exercised|used)")
_COUNTED = [
    re.compile(pattern)
    for pattern in [
        rf"{_LENGTH} ?(?:{_RENEWAL} ?)?\(?[x×] ?(\d+)\b(?![- ]?{_UNIT})",
        rf"(\d+)\)? ?{_FILLER}(?:[x×@*]|at|for) ?\(?\d+(?:\.\d)?(?:[- ]?{_UNIT})?",
        rf"(\d+)\)? ?[-–,/ ] ?{_FILLER}\(?{_LENGTH}",
        rf"(\d+)\)? {_FILLER}{_RENEWAL}(?:[^,;+]*?{_LENGTH})?",
        r"^(\d+) ?(?:[-/]\d+$|\(|$)",
    ]
]
_ONE = re.compile(rf"(?:an? )?{_LENGTH} {_FILLER}(?:option|renewal|extension)\b")


@lru_cache(maxsize=1024)
def options_remaining(cell: str) -> int:
    text = _in_digits(cell)
    if _NONE.fullmatch(text):
        return 0
    if stated := _REMAINING.search(text):
        return int(stated[1] or stated[2])
    used = _USED.search(text)
    granted = _granted(_NOTICE.sub("", _USED.sub("", text)))
    if granted is None or granted > MOST_OPTIONS or (not used and re.search(r"\bexercised|expired|lapsed", text)):
        raise UnreadableValue(f'"{cell[:60]}" does not say how many renewal options remain')
    if not used:
        return granted
    return max(0, granted - {"1st": 1, "first": 1, "both": 2, "all": granted}.get(used[1], 0) - _digits(used[1]))


def _digits(word: str) -> int:
    return int(word) if word.isdecimal() else 0


def _in_digits(cell: str) -> str:
    text = re.sub(r"[a-z]+", lambda word: str(_NUMBER_WORDS.get(word[0], word[0])), cell.casefold())
    return re.sub(r"\b(\d+) ?\(\1\)", r"\1", text).removesuffix(".").removesuffix(".0").removesuffix(".00")


def _granted(text: str) -> int | None:
    """Add up the clauses: "1 x 5, 1 x 3" is two. Rights to expand, buy or terminate are not renewals."""
    if re.fullmatch(rf"\d+(?: ?{_UNIT})?(?: ?\+ ?\d+(?: ?{_UNIT})?)+", text):
        return text.count("+") + 1
    clauses = re.split(r"[;+&]|\b(?:and|plus|then)\b|(?<![\d)]),|,(?= ?[a-z])", text)
    text = "; ".join(clause.strip() for clause in clauses if not _OTHER_RIGHT.search(clause))
    counts: list[int] = []
    for pattern in _COUNTED:
        counts += map(int, pattern.findall(text))
        text = pattern.sub("#", text)
    counts += [1 for _ in _ONE.finditer(text)]
    return sum(counts) if counts else None
