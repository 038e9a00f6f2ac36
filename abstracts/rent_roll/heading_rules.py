"""The rules that give a heading its role. They match its words as vocabulary.heading_words spells them."""

import re
from dataclasses import dataclass

from abstracts.rent_roll.meanings import Role

# A heading of this rank or lower ("From", "Type", "Amount") may mean something else in its table.
VAGUE = 3
# A rent heading of this rank says "base" or "minimum", so it is no total.
NAMED_BASE = 6
# An options heading of this rank says that they are those remaining.
NAMED_REMAINING = 8


@dataclass(frozen=True)
class Rule:
    role: Role
    rank: int
    pattern: re.Pattern[str]


def _having(role: Role, *groups: str, unless: str = "", rank: int = 5) -> Rule:
    """A heading with a word from each group, and none of `unless`."""
    wanted = "".join(rf"(?=.*\b(?:{group})\b)" for group in groups)
    return Rule(role, rank, re.compile(wanted + (rf"(?!.*\b(?:{unless})\b)" if unless else "") + ".*"))


def _exactly(role: Role, *headings: str, rank: int = 5) -> Rule:
    return Rule(role, rank, re.compile("|".join(f"(?:{heading})" for heading in headings)))


def _made_of(role: Role, words: str, *, needs: str, rank: int = 5) -> Rule:
    """A heading of only these words and at least one of `needs`."""
    either = f"{words}|{needs}"
    return Rule(role, rank, re.compile(rf"(?=.*\b(?:{needs})\b)(?:{either})(?: (?:{either}))*"))


_NEVER = (
    "percent|market|asking|proforma|budget|budgeted|potential|projected|forecast|underwritten|stabilized|variance|"
    "average|avg|prior|previous|last|former|ytd|note|contact|phone|email|sales|breakpoint|guarantor|broker|days|late|"
    "notice|deadline|interest|commission|share|insurance|ins|coi|parking|storage|pet|key deposit|utility|utilities|"
    "break|move|moved|vacate|erv|possession|execution|executed|signed|signing|delivery|occupancy date|audit|kick|"
    "currency|000s?|thousands|cents|week|weekly|biweekly|daily|semi|semiannual|prorated|rank|fully|outside"
)
_NOT_BASE = (
    "gross|other|misc|additional|addl|free|abatement|abated|concession|recovery|cam|opex|tax|taxes|expense|initial|"
    "starting|original|owed|arrears|balance|paid|collected|received|loss|overage|sign|signage|holdover|deferred|"
    r"straight|gaap|type|review|period|months|years|term|roll|annual \d\d?|net effective|effective rent|"
    "effective annual|all in|including|incl|plus|status|day|date|area|code"
)
_DEPOSIT = "deposit|security"
_OPTION = "option|renewal"
_STEP = "step|future|next|new|upcoming|rent schedule"
_BILLING = "rent|charge|billing|bill|period"
_FROM = "start|from|commencement|effective"
_TO = "end|to|expiration"
_UNITS = "amount|monthly|annual|quarterly|psf"
_AMOUNT = f"rent|rate|{_UNITS}"
_TERM = "(?:current )?(?:lease|term|lease term|lease terms|lease date|lease dates|lease period|tenancy|contract)"
_DATE = "(?: (?:date|dates|on))?"
_SPACE = "suite|unit|space"

# The first rule that matches the whole heading decides.
RULES = [
    _having(Role.DEFAULT, "default", "landlord|owner|seller", unless="cure|days|remedy|remedies|clause|note"),
    _having(
        Role.PREPAID,
        "prepaid|last (?:monthly|months) rent",
        unless="date|to|months prepaid|prepaid months|number|cam|applied|period|percent|note|insurance|tax",
    ),
    _exactly(Role.CURRENCY, "(?:lease |rent |billing )?(?:currency|ccy)(?: code)?"),
    _having(Role.IGNORED, f"{_NEVER}|prepaid"),
    _having(Role.AMENDMENT_DATE, "amendment", "date|effective", unless="and|name|expiration"),
    _having(Role.AMENDMENTS, "amendment", unless="type|status|expiration|rent|end"),
    _exactly(
        Role.AS_OF, "(?:(?:rent roll|report|abstract|data) )?asof(?: date)?", "(?:rent roll|report|abstract) date"
    ),
    _having(
        Role.ALLOWANCE,
        "allowance|ti|tia|improvement|improvements",
        "unpaid|outstanding|remaining|balance|owed|due|unfunded",
        unless="psf|date",
    ),
    # Deposits
    _having(Role.DEPOSIT_FORM, _DEPOSIT, "type|form|instrument"),
    _having(Role.DEPOSIT, _DEPOSIT, "or loc|cash loc", rank=2),
    _having(Role.LETTER_OF_CREDIT, "loc|guarantee|bond|non cash|noncash"),
    _having(Role.IGNORED, _DEPOSIT, "other|additional|date|months|psf|refund|refunded|applied|burn|reduction|due|owed"),
    _having(Role.DEPOSIT, _DEPOSIT, "required|req|reqd|billed|original|total", rank=3),
    _having(Role.DEPOSIT, _DEPOSIT, "cash", rank=8),
    _having(Role.DEPOSIT, _DEPOSIT, "held|hand|received|balance|paid|current|file", rank=7),
    _having(Role.DEPOSIT, "security", "deposit", rank=6),
    _having(Role.DEPOSIT, "deposit"),
    _exactly(Role.DEPOSIT, "(?:lease |tenant )?security(?: amount)?"),
    # Options
    _having(
        Role.IGNORED, _OPTION, "termination|purchase|expansion|rofr|rofo|contraction|cancellation|cancel|date|rent"
    ),
    _having(Role.OPTIONS, _OPTION, "x|number and (?:term|length)", rank=6),
    _having(
        Role.IGNORED,
        _OPTION,
        f"{_AMOUNT}|probability|prob|length|years|months|type|status|start|end|expiration|step|by",
    ),
    _having(Role.OPTIONS_USED, _OPTION, "exercised|used"),
    _having(Role.OPTIONS, _OPTION, "remaining|available|outstanding", rank=NAMED_REMAINING),
    _having(Role.OPTIONS, _OPTION, "number|granted|total", rank=7),
    _having(Role.OPTIONS, _OPTION, "term|period", rank=2),
    _having(Role.OPTIONS, "renewal", rank=6),
    _having(Role.OPTIONS, "option"),
    _having(Role.FREQUENCY, "frequency"),
    _exactly(Role.FREQUENCY, "(?:billing|rent|charge|payment) (?:period|basis)", "per|basis|billed"),
    # Steps
    _having(Role.RENT, "step|rent schedule", "current", unless=f"date|{_FROM}|{_TO}"),
    _having(Role.STEP_CHARGE, _STEP, "code|charge", unless=f"rate|{_UNITS}|date"),
    _having(Role.STEP_TO, _STEP, _TO, unless="lease"),
    _having(Role.STEP_FROM, _STEP, f"date|{_FROM}", unless="lease"),
    _exactly(Role.STEP_FROM, "next (?:rent )?step"),
    _having(Role.STEP_RENT, _STEP, _AMOUNT, unless="type|cam|tax|expense|recovery"),
    _exactly(Role.STEP_RENT, "step"),
    _having(Role.IGNORED, _STEP),
    _having(Role.STEP_FROM, _BILLING, _FROM, unless=f"free|lease|{_UNITS}|effective rent", rank=4),
    _having(Role.STEP_TO, _BILLING, "end|to", unless=f"free|lease|paid|{_UNITS}", rank=4),
    # The term
    _having(Role.TERM, _FROM, _TO, unless="free|rent", rank=4),
    _exactly(Role.TERM, "(?:current )?(?:lease )?(?:term|dates|period|term dates)", rank=4),
    _having(Role.EXPIRATION, "expiration|end", "original|initial", rank=1),
    _having(
        Role.IGNORED, "expiration|end", "free|abatement|guaranty|rent|fiscal|annual|months|years|remaining|monthly"
    ),
    _having(Role.EXPIRATION, "expiration|end", "current|amended|revised|extended", rank=7),
    _having(Role.EXPIRATION, "expiration", rank=6),
    _exactly(Role.EXPIRATION, f"{_TERM} (?:end|to|stop){_DATE}", "end (?:lease|term)(?: date)?", rank=6),
    _exactly(Role.EXPIRATION, f"(?:lease )?(?:termination|terminates|maturity){_DATE}", "(?:lease )?term date", rank=4),
    _exactly(Role.EXPIRATION, f"(?:dates? )?(?:end|to|stop){_DATE}", rank=VAGUE),
    _having(Role.COMMENCEMENT, "commencement", unless="free|rent", rank=6),
    _exactly(Role.COMMENCEMENT, f"{_TERM} (?:start|from){_DATE}", rank=6),
    _exactly(Role.COMMENCEMENT, f"(?:dates? )?(?:start|from){_DATE}", rank=VAGUE),
    _exactly(Role.DATED, "(?:original )?lease dated?", "date (?:of )?(?:original )?lease"),
    _exactly(Role.STEP_FROM, "(?:effective )?date", "effective(?: from)?", rank=2),
    # Rent and other charges
    _having(Role.CAM, "cam", unless="total|type|cap|stop|method|base|date|and|reconciliation|code|rent", rank=6),
    _made_of(Role.CAM, f"cost|expense|expenses|estimated|charge|{_UNITS}", needs="recovery|opex|operating|nnn", rank=4),
    _exactly(
        Role.CHARGE, "(?:charge|billing|bill|income|trans|transaction|rent|gl|ar) (?:code|type|description|name|item)"
    ),
    _exactly(Role.CHARGE, "(?:lease )?charge|code|type|description|item|account|line item|component", rank=VAGUE),
    _having(
        Role.RENT, "base|minimum|fixed|basic|net", _AMOUNT, unless=f"{_NOT_BASE}|base annual$|due", rank=NAMED_BASE
    ),
    _having(Role.RENT, "rent", "nnn|due", unless=f"{_NOT_BASE}|total|and|past", rank=VAGUE),
    _having(Role.RENT, "rent|rate", unless=f"{_NOT_BASE}|total|and|number|nnn|due"),
    _made_of(
        Role.AMOUNT,
        "current|actual|lease|contract|billed",
        needs=f"{_UNITS}|charge|scheduled|recurring|billing|payment",
        rank=VAGUE,
    ),
    _exactly(Role.RENT, "base", rank=4),
    # The premises and the tenant
    _having(Role.AREA, "area", "usable|usf|vacant|building|property|land|lot|label|type|psf|office|warehouse", rank=1),
    _having(Role.AREA, "area", unless="rent|amount|cost"),
    _having(Role.STATUS, "status", unless="estoppel|snda|payment|credit"),
    _exactly(Role.STATUS, "occupancy|occupied|vacant"),
    _exactly(Role.LEASE_ID, "(?:lease|tenant) (?:id|number|code|ref|reference)", "t ?code"),
    _having(Role.TRADE_NAME, "dba|store name|brand name"),
    _exactly(Role.TENANT, f"(?:{_SPACE}) (?:and )?tenant(?: name)?", f"tenant(?: name)? and (?:{_SPACE})"),
    _exactly(Role.SUITE, "leased space|space leased", rank=4),
    _made_of(Role.SUITE, "building|tenant|leased|floor|id|number|code|ref|reference|name|or", needs=_SPACE, rank=6),
    _made_of(Role.SUITE, "leased|demised|id|number", needs="premises|demise|shop|bay|store|room|lot|apt|pad", rank=4),
    _exactly(Role.SUITE, "location", rank=2),
    _exactly(Role.TENANT, "tenant(?: name)? (?:charge|description|use|address)", rank=4),
    _made_of(
        Role.TENANT,
        "name|entity|current|full|primary|lease|on|per|or|record",
        needs="tenant|company|business|legal|lease name",
        rank=6,
    ),
    _exactly(Role.TENANT, "name|lease|retailer|firm|client|merchant|account name|party", rank=VAGUE),
    _exactly(Role.PROPERTY, "(?:property|center|centre|asset|project|site|shopping center)(?: name)?", rank=6),
    _exactly(Role.PROPERTY, "building(?: name)?"),
    _exactly(Role.PROPERTY, "(?:property|building|asset|project|site) (?:id|code|number|address)", rank=4),
]
