"""When two spellings of a suite, a tenant or a heading are the same one."""

import re
import unicodedata
from functools import lru_cache

MOST_SUITES_IN_A_RANGE = 12

_LOOKALIKES = str.maketrans("01i58", "ollsb")
_SUITE_WORD = re.compile(r"\b(?:suites?|stes?|units?|spaces?|shops?|stores?|rooms?|no|nos|number)(?![a-z])\.?|#")
_BEFORE_A_SUITE = re.compile(rf"(?:{_SUITE_WORD.pattern})(?=[ #]*(?:[a-z]{{0,2}}-?\d|[a-z]\b))")
_SUITE_LIST = re.compile(r"\s*(?:[,;&+\n]|\band\b|(?<=\d{3})\s*/(?=\s*\w*\d{3}))\s*", re.IGNORECASE)
_SUITE_RANGE = re.compile(r"(?P<word>[A-Za-z.# ]*?)(?P<first>\d{3,4}) ?(?:[-–]|to|thru|through) ?(?P<last>\d{3,4})")
_SYSTEM_CODE = re.compile(r"\s*\((?:[a-z]{1,2}\d{4,}|\d{5,})\)\s*$")
_COMPANY_FORM = re.compile(
    r"^the |(?: (?:llc|l l c|llp|pllc|lp|l p|inc|incorporated|corp|corporation|co|company|ltd|limited|pc|p c|pa))+$"
)
_TRADING_AS = re.compile(r"\b(?:d/?b/?a|d\.b\.a|t/a|doing business as|trading as)\b\.?", re.IGNORECASE)


@lru_cache(maxsize=4096)
def plain_words(text: str) -> str:
    """Lower case, without accents or punctuation."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold()).replace("&", " and ")))


@lru_cache(maxsize=65536)
def suite_key(suite: str) -> str:
    """The same for "Ste. 210", "#0210" and "210", and for "A-1" and "a1"; not for "1-10" and "110"."""
    parts = re.findall(r"\d+|[^\W\d_]+", _SUITE_WORD.sub(" ", unicodedata.normalize("NFKC", suite).casefold()))
    return "-".join(part.lstrip("0") or "0" for part in parts)


def search_words(typed: str) -> list[str]:
    """What a name or a suite must hold. A file may say "210" or "Ste 210", so "suite" before a number asks nothing."""
    return _BEFORE_A_SUITE.sub(" ", typed.lower()).split()


@lru_cache(maxsize=4096)
def split_suites(premises: str) -> tuple[str, ...]:
    """The suites in "210, 215 & 220". A range stays, beside its two ends: "101-103" may be one suite's name."""
    suites: list[str] = []
    for part in filter(None, _SUITE_LIST.split(premises.strip())):
        suites.append(part)
        ends = _SUITE_RANGE.fullmatch(part)
        if ends and 0 < int(ends["last"]) - int(ends["first"]) <= MOST_SUITES_IN_A_RANGE:
            suites += [ends["first"], ends["last"]]
    return tuple(dict.fromkeys(suites))


def without_system_code(name: str) -> str:
    """Property systems print their own id after a name: "Vantry Software (t0000502)"."""
    return _SYSTEM_CODE.sub("", name)


@lru_cache(maxsize=65536)
def tenant_key(tenant: str) -> str:
    """The same for "The Halvorsen & Pike Co., LLC" and "HALVORSEN AND PIKE"."""
    words = plain_words(without_system_code(tenant))
    return _COMPANY_FORM.sub("", words) or words


def tenant_names(tenant: str) -> tuple[str, ...]:
    """The whole name, then the legal and the trading name where it gives both."""
    parts = [part.strip(" ,()") for part in _TRADING_AS.split(tenant)]
    return tuple(dict.fromkeys([tenant, *filter(None, parts)]))


def suite_order(suite: str) -> str:
    """A key that sorts Suite 9 before Suite 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(8), suite.casefold())[:200]


def as_scanned(words: str) -> str:
    """Plain words in which the letters that OCR confuses are one letter."""
    return words.translate(_LOOKALIKES).replace("rn", "m").replace("vv", "w")
