"""The words that mark a row as a total, a vacancy, a section, more space or a charge."""

import re
from enum import StrEnum
from functools import lru_cache

from abstracts.names import plain_words
from abstracts.rent_roll.vocabulary import heading_words, is_known


class Standing(StrEnum):
    """Spelled as the reason for skipping a row."""

    CURRENT = "current"
    VACANT = "vacant"
    FUTURE = "a future lease"
    PAST = "a former tenant"
    SUMMARY = "part of a summary"


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


_TOTAL = re.compile(
    r"(?:\w+ )?(?:sub ?)?totals?\b|.* (?:sub ?)?totals?$|(?:weighted |wtd )?(?:averages?|avg)\b|sum\b|\d+ (?:units|leases|suites|tenants)$"
)
_BARE_TOTAL = re.compile(
    r"(?:(?:grand|tenant|lease|property|building|unit|suite|charges?) )?(?:sub ?)?totals?(?: (?:for|rent|charges)\b.*)?"
)
_LEASE_TOTAL = re.compile(
    r"gross rent|(?:charges?|tenant|lease|resident|unit|suite) (?:sub ?)?totals?|total (?:\w+ )?charges"
)
_VACANT = re.compile(
    r"(?:vacant|vacancy|unleased|unoccupied|static vacan\w+)\b.*|.* vacant|(?:available|empty|open|spec|to be leased|for lease)(?: (?:suite|space|unit|now|for lease))?"
)
_FUTURE_NAME = re.compile(
    r"[(\[] ?(?:future|pending|proposed|loi|signed|not (?:yet )?commenced)|^future (?:tenant|lease)\b|[-–] future\b",
    re.I,
)
_SECTIONS = [
    (Standing.SUMMARY, _words("summary|summaries|recap|statistics|legend|assumptions")),
    (
        Standing.CURRENT,
        _words(
            "^(?:current|occupied|active|existing|in place|leased (?:space|suites|units)$)|month to month|holdovers?"
        ),
    ),
    (Standing.VACANT, _words("^(?:vacant|vacancy|vacancies|available|unleased|unoccupied)")),
    (
        Standing.FUTURE,
        _words(
            "^(?:future|pending|proposed|upcoming|applicants?|prospective|signed|pre ?leased)|new (?:leases|tenants)|not (?:yet )?(?:commenced|started|open|occupied|in occupancy)"
        ),
    ),
    (Standing.PAST, _words("^(?:former|past|prior|previous|terminated|inactive|vacated|moved? outs?|expired leases)")),
]
_STATUSES = [
    (Standing.CURRENT, _words("^(?:current|occupied|active|notice|on notice)")),
    (Standing.VACANT, _words("vacant|unoccupied|available|unleased|down|model|^v$")),
    (
        Standing.FUTURE,
        _words(
            "future|^pending|proposed|upcoming|applicant|prospect|draft|pre ?leased|loi|speculative|not (?:yet )?(?:commenced|started)"
        ),
    ),
    (
        Standing.PAST,
        _words("former|past(?! due)|previous|terminated|inactive|vacated|moved out|cancell?ed|ended|evicted"),
    ),
]
_NOT_A_PROPERTY = _words(
    r"^(?:notes?|source|page|printed|prepared|run|generated|report|date|time|database|user|as of|as at|period|month|"
    r"suite|ste|unit|space|dba|d b a|guarantor|sep|all|for|by|from|include|including|showing|currency|amounts?|"
    r"confidential|draft|exported|end of|continued|sorted|filters?|status)|floor|level|tenants|leases|anchors?|"
    r"rent roll|schedule|abstracts?|^(?:(?:retail|office|industrial|in ?line|inline|shops?|pads?|outparcels?|kiosks?|"
    r"storage|other|major|majors|junior|small|medical|warehouse|flex|space|suites|units|and) ?)+$"
)
_MORE_SPACE = re.compile(
    r"[-–,( ]*\b(?:add(?:itiona|'?)l\.? (?:space|suite|premises|unit|area)|expansion(?: (?:space|premises|suite|area))?(?=\)|$)"
    r"|(?:incl(?:uded|\.)?|combined|leased|billed) (?:in|with|above|w/)|see (?:above|suite|ste|unit)|same as above"
    r"|part of (?:suite|ste|unit)|ditto|cont(?:inued|'d)(?=\)|$)).*|^(?:\"|''|〃|same|incl(?:uded|\.)?)$",
    re.IGNORECASE,
)
_BASE_CHARGE = re.compile(
    r"(?:\d+ )?(?:(?:current|monthly|annual|commercial|office|retail|industrial|warehouse|contract|lease|space|suite|"
    r"unit|tenant|shop|ground|scheduled) )*(?:(?:base|minimum|fixed|basic)\b(?! annual$).*|rent(?: .*)?)"
    r"|[bcmor]?re?nt(?:off?|ret|co?m|ind|base|[bcor])?\d?|(?:base?|bs|min|com|comm|off|ret)re?nt|br[ceiort]?|bas|bmr"
)
_OTHER_CHARGE = _words(
    r"percent|pct\w*|stor\w*|stg|park\w*|prk|pet|free|fre|abat\w*|conc\w*|credit|market|prepaid|additional|addl|tax\w*|"
    r"total|gross|sign\w*|antenna|roof\w*|late|cam|recovery|insurance|ins|utilit\w+|option|renewal|deposit|fee|nnn|"
    r"opex|expenses?|electric\w*|water|trash|misc|other|amort\w*|discount|defer\w*|subsidy"
)


def is_total(cell: str) -> bool:
    words = plain_words(cell)
    return bool(_TOTAL.match(words) or _LEASE_TOTAL.fullmatch(words))


def is_bare_total(cell: str) -> bool:
    """A total that cannot be a tenant's name, as "Total Wine" is."""
    return bool(_BARE_TOTAL.fullmatch(plain_words(cell)))


def is_lease_total(cell: str) -> bool:
    return bool(_LEASE_TOTAL.fullmatch(plain_words(cell)))


def standing_of_name(tenant: str) -> Standing | None:
    if _VACANT.fullmatch(plain_words(tenant)):
        return Standing.VACANT
    return Standing.FUTURE if _FUTURE_NAME.search(tenant) else None


def standing_of_section(label: str) -> Standing | None:
    return next((standing for standing, words in _SECTIONS if words.search(plain_words(label))), None)


@lru_cache(maxsize=1024)
def standing_of_status(status: str) -> Standing | None:
    return next((standing for standing, words in _STATUSES if words.search(plain_words(status))), None)


def property_in(label: str) -> str:
    """The property that a title or a group row names, if it names one."""
    named = re.match(
        r"(?:property|properties|building|bldg|center|project|asset|site)(?: name)? ?[:=] ?(.+)", label, re.I
    )
    name = re.split(r" +(?:from date|as of|as at|report date)\b", named[1] if named else label, flags=re.IGNORECASE)[0]
    name = name.strip("->=*:, ")
    is_prose = len(name.split()) > 14 or re.search(
        r"^\(|^\d[.)]|\b(?:is|are|was|has|have|will|includes?|excludes?)\b", name
    )
    if not named and (is_prose or label.startswith("*") or ":" in name or _NOT_A_PROPERTY.search(plain_words(name))):
        return ""
    return name if (named or re.search(r"[^\W\d]{4}", name)) and plain_words(name) != "all" else ""


def more_space_in(cell: str) -> re.Match[str] | None:
    return _MORE_SPACE.search(cell)


@lru_cache(maxsize=4096)
def is_other_charge(code: str) -> bool:
    return bool(_OTHER_CHARGE.search(heading_words(code)))


@lru_cache(maxsize=4096)
def is_base_charge(code: str) -> bool:
    spellings = (heading_words(code), plain_words(code), heading_words(re.sub(r"^\w+ ?[-:] ", "", code)))
    return not is_other_charge(code) and any(_BASE_CHARGE.fullmatch(words) for words in spellings)


def is_plain_charge(name: str) -> bool:
    """A charge's name that could not be a tenant's, as "Ridgeway Tax" could."""
    return (is_base_charge(name) or is_other_charge(name)) and is_known(name)
