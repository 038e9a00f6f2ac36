"""What a heading says that its column holds."""

import re
from functools import lru_cache

from abstracts.catalogue import Catalogue
from abstracts.rent_roll.meanings import PERIODIC, UNUSED, Meaning, Period, Role
from abstracts.rent_roll.vocabulary import heading_words

# A heading of this rank or lower ("From", "Type", "Amount") may mean something else in its table.
VAGUE = 3

_NEVER = (
    "percent|market|asking|proforma|budget|budgeted|potential|projected|forecast|underwritten|stabilized|variance|"
    "average|avg|prior|previous|last|former|ytd|note|contact|phone|email|sales|breakpoint|guarantor|broker|days|late|"
    "notice|deadline|interest|commission|share|insurance|ins|coi|parking|storage|pet|key|utility|utilities"
)
_NOT_BASE = (
    "gross|other|misc|additional|addl|free|abatement|abated|concession|recovery|cam|nnn|opex|tax|taxes|expense|"
    "initial|starting|original|due|owed|arrears|balance|paid|collected|received|loss|overage|sign|signage|ground|"
    "holdover|deferred|straight|gaap|type|review|period|months|years|term|roll|annual \\d\\d?|net effective|"
    "effective rent|effective annual|all in|including|incl|plus|status|option|renewal|day"
)
_STEP = "step|future|next|new|upcoming|rent schedule"
_FROM = "start|from|commencement|effective"
_TO = "end|to|expiration"
_AMOUNT = "rent|rate|amount|monthly|annual|quarterly|psf"
_LIMIT = r"(?: (?:date|dates|on))?"


def _has(words: str, also: str = "", unless: str = "") -> str:
    also = rf"(?=.*\b(?:{also})\b)" if also else ""
    unless = rf"(?!.*\b(?:{unless})\b)" if unless else ""
    return rf"(?=.*\b(?:{words})\b){also}{unless}.*"


def _only(words: str) -> str:
    return rf"(?:{words})(?: (?:{words}))*"


# The first rule that matches the whole heading decides.
_RULES = [
    (re.compile(pattern), role, rank)
    for pattern, role, rank in [
        (_has("default", "landlord", unless="cure|days|remedy|remedies|clause|note"), Role.DEFAULT, 5),
        (_has(_NEVER), Role.IGNORED, 5),
        (_has("amendment", "date|effective", unless="and|name|expiration"), Role.AMENDMENT_DATE, 5),
        (_has("amendment", unless="type|status|expiration|rent|end"), Role.AMENDMENTS, 5),
        (r"(?:(?:rent roll|report|abstract|data) )?asof(?: date)?|(?:rent roll|report) date", Role.AS_OF, 5),
        (_has("allowance|ti|tia|improvement|improvements", "unpaid|outstanding|remaining|balance|owed|due|unfunded",
              unless="psf|date"), Role.ALLOWANCE, 5),
        (_has("prepaid", unless="date|to|months|cam|applied|period"), Role.PREPAID, 5),
        (_has("deposit|security", "type|form|instrument"), Role.DEPOSIT_FORM, 5),
        (_has("deposit", "loc", unless="cash|date|expiration|amount loc"), Role.DEPOSIT, 2),
        (_has("loc|guarantee|bond|non cash|noncash", unless="excl|excluding"), Role.LETTER_OF_CREDIT, 5),
        (_has("deposit|security", "other|additional|date|months|psf|refund|refunded|applied|burn|reduction|due|owed"),
         Role.IGNORED, 5),
        (_has("deposit|security", "required|req|reqd|billed|original|total"), Role.DEPOSIT, 3),
        (_has("deposit|security", "cash"), Role.DEPOSIT, 8),
        (_has("deposit|security", "held|hand|received|balance|paid|current|file"), Role.DEPOSIT, 7),
        (_has("security", "deposit"), Role.DEPOSIT, 6),
        (_has("deposit") + "|security(?: amount)?", Role.DEPOSIT, 5),
        (_has("option|renewal", "termination|purchase|expansion|rofr|rofo|contraction|cancellation|cancel|date|rent|"
              "rate|psf|probability|prob|length|years|annual|months|monthly|type|status|start|end|expiration|step|by"),
         Role.IGNORED, 5),
        (_has("option|renewal", "exercised|used"), Role.OPTIONS_USED, 5),
        (_has("option|renewal", "remaining|available|outstanding"), Role.OPTIONS, 8),
        (_has("option|renewal", "number|granted|total"), Role.OPTIONS, 7),
        (_has("option|renewal", "term|period"), Role.OPTIONS, 2),
        (_has("renewal"), Role.OPTIONS, 6),
        (_has("option"), Role.OPTIONS, 5),
        (_has("frequency") + r"|(?:billing|rent|charge|payment) (?:period|basis)|per|basis|billed", Role.FREQUENCY, 5),
        (_has("step|rent schedule", "current", unless="date|" + _FROM + "|" + _TO), Role.RENT, 5),
        (_has(_STEP, "code|charge", unless=_AMOUNT.replace("rent|", "") + "|date"), Role.STEP_CHARGE, 5),
        (_has(_STEP, _TO, unless="lease"), Role.STEP_TO, 5),
        (_has(_STEP, f"date|{_FROM}", unless="lease") + "|next (?:rent )?step", Role.STEP_FROM, 5),
        (_has(_STEP, _AMOUNT, unless="type|cam|tax|expense|recovery"), Role.STEP_RENT, 5),
        (_has(_STEP), Role.IGNORED, 5),
        (_has("rent|charge|billing|bill|period", _FROM, unless="free|lease|" + _AMOUNT[5:] + "|effective rent"),
         Role.STEP_FROM, 4),
        (_has("rent|charge|billing|bill|period", "end|to", unless="free|lease|paid|" + _AMOUNT[5:]), Role.STEP_TO, 4),
        (_has(_FROM, _TO, unless="free|rent") + r"|(?:current )?(?:lease )?(?:term|dates|period|term dates)",
         Role.TERM, 4),
        (_has("expiration|end", "original|initial"), Role.EXPIRATION, 1),
        (_has("expiration|end", "free|abatement|guaranty|rent|fiscal|annual|months|years|remaining|monthly"),
         Role.IGNORED, 5),
        (_has("expiration|end", "current|amended|revised|extended"), Role.EXPIRATION, 7),
        (_has("expiration") + rf"|(?:lease|term|lease term|lease dates|lease period|tenancy) (?:end|to|stop){_LIMIT}"
         + r"|end (?:lease|term)(?: date)?", Role.EXPIRATION, 6),
        (rf"(?:lease )?(?:termination|maturity){_LIMIT}|(?:lease )?term date", Role.EXPIRATION, 4),
        (rf"(?:dates? )?(?:end|to|stop){_LIMIT}", Role.EXPIRATION, 3),
        (_has("commencement", unless="free|rent") + r"|(?:current )?(?:lease|term|lease term|lease dates|lease period"
         + rf"|tenancy) (?:start|from){_LIMIT}", Role.COMMENCEMENT, 6),
        (rf"(?:dates? )?(?:start|from){_LIMIT}", Role.COMMENCEMENT, 3),
        (r"(?:effective )?date|effective(?: from)?", Role.STEP_FROM, 2),
        (_has("cam", unless="total|type|cap|stop|method|base|date|and|reconciliation|code"), Role.CAM, 6),
        (_only(f"recovery|cost|opex|operating|expense|expenses|nnn|estimated|charge|{_AMOUNT[5:]}")
         .join(["(?=.*(?:recovery|opex|operating|nnn))", ""]), Role.CAM, 4),
        (r"(?:charge|billing|bill|income|trans|transaction|rent|gl|ar) (?:code|type|description|name|item)",
         Role.CHARGE, 5),
        (r"(?:lease )?charge|code|type|description|item|account|line item|component|ledger account", Role.CHARGE, 3),
        (_has("base|minimum|fixed|basic|net", _AMOUNT, unless=_NOT_BASE + "|base annual$|date|area"), Role.RENT, 6),
        (_has("rent", "nnn", unless=_NOT_BASE.replace("nnn|", "") + "|total|and"), Role.RENT, 3),
        (_has("rent|rate", unless=_NOT_BASE + "|total|date|area|charge|and|number"), Role.RENT, 5),
        (_only(f"{_AMOUNT}|charge|scheduled|current|actual|recurring|billed|billing|lease|payment|contract")
         .join(["(?!(?:lease|current|actual|contract)$)", ""]), Role.AMOUNT, 3),
        (r"base", Role.RENT, 4),
        (_has("area", "usable|usf|vacant|building|property|land|lot|label|type|psf|office|warehouse"), Role.AREA, 1),
        (_has("area", unless="rent|amount|cost"), Role.AREA, 5),
        (_has("status", unless="estoppel|snda|payment|credit") + "|occupancy|occupied|vacant", Role.STATUS, 5),
        (r"(?:lease|tenant) (?:id|number|code|ref|reference)|t ?code", Role.LEASE_ID, 5),
        (_has("dba") + "|(?:store|brand) name", Role.TRADE_NAME, 5),
        (r"(?:(?:building|tenant|leased|floor) )?(?:suite|unit|space)(?: (?:id|number|code|ref|reference|name|suite|"
         r"unit|space|floor|leased))*", Role.SUITE, 6),
        (r"(?:leased |demised )?(?:premises|demise|shop|bay|store|room|lot|apt|office|door|pad)(?: (?:id|number|suite))?",
         Role.SUITE, 4),
        (r"(?:suite|unit|space) (?:and )?tenant(?: name)?|tenant(?: name)? (?:and )?(?:suite|unit|space)", Role.TENANT, 5),
        (_only("tenant|name|legal|entity|current|full|company|business|primary|lease|on|per|or")
         .join([r"(?=.*\b(?:tenant|company|business|legal|lease name)\b)", ""]), Role.TENANT, 6),
        (r"name|lease|retailer|client|merchant|account name|party", Role.TENANT, 3),
        (r"(?:property|center|centre|asset|project|site|shopping center)(?: name)?", Role.PROPERTY, 6),
        (r"building(?: name)?", Role.PROPERTY, 5),
        (r"(?:property|building|asset|project|site) (?:id|code|number|address)", Role.PROPERTY, 4),
        (r"location", Role.SUITE, 2),
    ]
]  # fmt: skip


def meaning_of(heading: str, catalogue: Catalogue) -> Meaning | None:
    """None for a heading that says nothing known; UNUSED for one known to be of no use, such as market rent."""
    if code := catalogue.column_meaning(heading):
        return Meaning.declared(code)
    words = heading_words(heading)
    added = [item for item in catalogue.items if item.key not in _ROLES]
    for item in added:
        if words in {heading_words(name) for name in (item.key, item.label, *item.words)}:
            return Meaning(item.key, rank=9)
    return _by_rule(words)


_ROLES = frozenset(Role)


@lru_cache(maxsize=16384)
def _by_rule(words: str) -> Meaning | None:
    for pattern, role, rank in _RULES if words else []:
        if pattern.fullmatch(words):
            if role is Role.IGNORED:
                return UNUSED
            return _with_period(role, rank, words.split()) if role in PERIODIC else Meaning(role, rank=rank)
    return None


def _with_period(role: Role, rank: int, words: list[str]) -> Meaning:
    periods = [period for period in Period if period in words]
    # In "Annual Rent, Monthly" the nearer word counts: the first is a label over several columns.
    period = max(periods, key=lambda period: words[::-1].index(period) * -1, default=None)
    return Meaning(role, period, "psf" in words, rank + ("current" in words and rank > VAGUE))
