"""The words that mark a row as a total, a vacancy, a section, more space or a charge."""

import re
from enum import StrEnum
from functools import lru_cache

from abstracts.rent_roll.vocabulary import heading_words, is_known
from reading.names import plain_words

LONGEST_PROPERTY_NAME = 14  # words


class Standing(StrEnum):
    """Spelled as the reason for skipping a row."""

    CURRENT = "current"
    VACANT = "vacant"
    FUTURE = "a future lease"
    PAST = "a former tenant"
    SUMMARY = "part of a summary"


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.IGNORECASE)


def _words(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_TOTAL = _any(
    r"(?:\w+ )?(?:sub ?)?totals?\b",
    r".* (?:sub ?)?totals?$",
    r"(?:weighted |wtd )?(?:averages?|avg)\b",
    r"sum$|(?:occupied|leased)(?: (?:area|space|sf|sq ?ft))?$",
    r"(?:\d+|all) (?:units|leases|suites|tenants)$",
)
_BARE_TOTAL = _any(
    r"(?:(?:grand|tenant|lease|property|building|unit|suite|charges?) )?(?:sub ?)?totals?"
    r"(?: (?:for|rent|charges|and|average|averages|weighted|wtd)\b.*)?"
)
_LEASE_TOTAL = _any(
    "gross rent", r"(?:charges?|tenant|lease|resident|unit|suite) (?:sub ?)?totals?", r"total (?:\w+ )?charges"
)
_VACANCY = "vacant|vacancy|unleased|unoccupied"
_OF_A_VACANCY = (
    r"space|suite|unit|shell|spec|retail|office|warehouse|storage|restaurant|pad|lot|land|bay|end ?cap|inline|floor|"
    r"available|ready|not|rented|leased|for|lease|sf|static|\d+\w?"
)
_MAY_BE_VACANT = _any(rf"(?:{_VACANCY}|static vacan\w+)\b.*", ".* vacant")
_SET_APART = _any(rf"\b(?:{_VACANCY})\b ?[-–—:(,/*]", rf"[-–—:(,/*] ?(?:{_VACANCY})\b")
_VACANT = _any(
    rf"(?:(?:{_OF_A_VACANCY}) )*(?:{_VACANCY})(?: (?:{_OF_A_VACANCY}))*",
    rf"(?:{_VACANCY}) (?:former|formerly|fmr|was|prev|previously|prior|ex|since|as of|until|from)\b.*",
    r"(?:available|avail|vac|empty|open|spec|to be leased|for lease|no tenant|model|down)"
    r"(?: (?:suite|space|unit|now|for lease|immediately|sf|\d+))*",
)
_FUTURE_NAME = _any(
    r"[(\[] ?(?:future|pending|proposed|loi|signed|not (?:yet )?commenced)",
    r"^future(?: tenant\b| lease\b| ?[:–-])",
    r"[-–] future\b",
)
_NOT_BEGUN = "not (?:yet )?(?:commenced|started|open|occupied|in occupancy)|out for signature|(?:in|under) negotiation"
_SECTIONS = {
    Standing.SUMMARY: _words("summary|summaries|recap|statistics|legend|assumptions"),
    Standing.FUTURE: _words(
        "^(?:future|pending|proposed|upcoming|applicants?|prospective|signed|pre ?leased|lois?)",
        "new (?:renewed )?(?:leases|tenants)",
        _NOT_BEGUN,
    ),
    Standing.CURRENT: _words(
        "^(?:current|occupied|active|existing|in place|leased (?:space|suites|units)$)", "month to month|holdovers?"
    ),
    Standing.VACANT: _words("^(?:vacant|vacancy|vacancies|available|unleased|unoccupied)"),
    Standing.PAST: _words("^(?:former|past|prior|previous|terminated|inactive|vacated|moved? outs?|expired leases)"),
}
_STATUSES = {
    Standing.CURRENT: _words("^(?:current|occupied|active|notice|on notice)"),
    Standing.VACANT: _words("vacant|unoccupied|available|unleased|down|model|non ?revenue|^v$|^vac$"),
    Standing.FUTURE: _words(
        "future|^pending|proposed|upcoming|applicant|prospect|draft|pre ?leased|loi|speculative|^f$", _NOT_BEGUN
    ),
    Standing.PAST: _words(
        "former|past(?! due)|previous|terminated|inactive|vacated|moved out|cancell?ed|ended|evicted"
    ),
}
_NAMED_PROPERTY = _any(r"(?:property|properties|building|bldg|center|project|asset|site)(?: name)? ?[:=] ?(.+)")
_PROSE = re.compile(
    r"^[(*]|^\d[.)]|[:=$]|\d/\d+/\d|(?i:\b(?:options?|increases?)\b)|\b(?:is|are|was|has|have|will|includes?|excludes?)\b"
)
_NOT_A_PROPERTY = _words(
    "^(?:notes?|source|page|printed|prepared|run|generated|report|date|time|as of|as at|period|month)",
    r"^(?:database|user|(?:db|server) \w+$)",
    "^(?:suite|ste|unit|space|dba|d b a|guarantor|all|for|by|from|include|including|showing|currency|amounts?)",
    "^(?:confidential|draft|exported|end of|continued|sorted|filters?|status|sep ?$|values$|data$)",
    "floor|level|tenants|leases|anchors?|rent roll|schedule|abstracts?",
    "^(?:(?:retail|office|industrial|in line|inline|shops?|pads?|outparcels?|kiosks?|storage|other|majors?|junior"
    "|small|medical|warehouse|flex|space|suites|units|and)(?: |$))+$",
)
_REPORT_FIELD = _any("database|server|user(?: id| name)?", "(?:prepared|printed|run|generated) (?:by|for)")
_MORE_SPACE = _any(
    r"[-–,( ]{0,3}\badd(?:itiona|'?)l\.? (?:space|suite|premises|unit|area)\b.*",
    r"(?:^|[-–,(] ?)(?:expansion(?: (?:space|premises|suite|area))?|continued|cont'd)\)?$",
    r"[-–,( ]{0,3}\b(?:incl(?:uded|\.)?|combined|leased|billed) (?:in\b|with\b|above|w/).*",
    r"[-–,( ]{0,3}\b(?:see (?:above|suite|ste|unit)|same as above|part of (?:suite|ste|unit))\b.*",
    r"^(?:\"|''|〃|same|ditto|incl(?:uded|\.)?|\+ .*)$",
)
_BASE_CHARGE = _any(
    r"(?:\d+ )?(?:(?:current|monthly|annual|commercial|office|retail|industrial|warehouse|contract|lease|space|suite"
    r"|unit|tenant|shop|ground|scheduled) )*(?:(?:base|minimum|fixed|basic)\b(?! annual).*|rent(?: .*)?)",
    r"[bcmor]?re?nt(?:off?|ret|co?m|ind|base|[bcor])?\d?",
    r"(?:base?|bs|min|com|comm|off|ret)re?nt",
    r"br[ceiort]?|bas|bmr",
)
_OTHER_CHARGE = _words(
    r"percent|pct\w*|stor\w*|stg|park\w*|prk|pet|free|fre|abat\w*|conc\w*|credit|market|prepaid|additional|addl",
    r"tax\w*|ret|total|gross|sign\w*|antenna|roof\w*|late|cam\w?|recovery|insurance|ins|utilit\w+|option|renewal",
    r"deposit|fee|nnn|opex|expenses?|electric\w*|water|trash|misc|other|amort\w*|discount|defer\w*|subsidy|amenity",
)


@lru_cache(maxsize=4096)
def is_total(cell: str) -> bool:
    words = plain_words(cell)
    return bool(_TOTAL.match(words) or _LEASE_TOTAL.fullmatch(words))


def is_bare_total(cell: str) -> bool:
    """A total that cannot be a tenant's name, as "Total Wine" is."""
    return bool(_BARE_TOTAL.fullmatch(plain_words(cell)))


def is_lease_total(cell: str) -> bool:
    return bool(_LEASE_TOTAL.fullmatch(plain_words(cell)))


def standing_of_name(tenant: str, *, has_lease: bool = False) -> Standing | None:
    """With a lease's figures, "Vacant Lot Skate Shop" is a tenant. "Vacant - was Pinch" never is."""
    words = plain_words(tenant)
    if _VACANT.fullmatch(words) or (_MAY_BE_VACANT.fullmatch(words) and (not has_lease or _SET_APART.search(tenant))):
        return Standing.VACANT
    return Standing.FUTURE if _FUTURE_NAME.search(tenant) else None


def standing_of_section(label: str) -> Standing | None:
    return next((standing for standing, words in _SECTIONS.items() if words.search(plain_words(label))), None)


@lru_cache(maxsize=1024)
def standing_of_status(status: str) -> Standing | None:
    return next((standing for standing, words in _STATUSES.items() if words.search(plain_words(status))), None)


def property_in(label: str) -> str:
    """The property that a title or a group row names, if it names one."""
    named = _NAMED_PROPERTY.match(label)
    name = re.split(r"(?i) +(?:from date|as of|as at|report date)\b", named[1] if named else label)[0]
    if named:
        return "" if plain_words(name) == "all" else name.strip("=*:, ")
    name = name.strip("->=:, ")
    is_name = len(name.split()) <= LONGEST_PROPERTY_NAME and re.search(r"[^\W\d]{4}", name)
    return name if is_name and not _PROSE.search(name) and not _NOT_A_PROPERTY.search(plain_words(name)) else ""


def labels_the_next_cell(cell: str) -> bool:
    """As "Database:" does "PROD"."""
    return cell.endswith((":", "=")) or bool(_REPORT_FIELD.fullmatch(plain_words(cell)))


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
