"""The words of headings, with their abbreviations spelled out."""

import re
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from reading.names import plain_words
from reading.values.currency import SOME_DOLLAR, currency_in
from reading.values.figure import Shape
from reading.values.figures import find_figures

LONGEST_HEADING = 120
SHORTEST_MISSPELLING = 6

_SPELLINGS = {
    "monthly": "mo mth mthly mnth mnthly mon month mos pcm mtly",
    "annual": "yr yrly year yearly annually annualized annualised annum ann annl pa",
    "quarterly": "qtr qtrly quarter",
    "area": "sf rsf sqft sqf gla nra nla rba size footage nrsf gsf ft2",
    "suite": "ste suites suit",
    "unit": "units",
    "space": "spaces spc",
    "building": "bldg bldgs bld",
    "property": "prop properties",
    "tenant": "tenants tnt lessee lessees occupant occupants occupier resident residents customer leaseholder",
    "landlord": "ll lessor landlords lessors",
    "lease": "lse leases ls",
    "rent": "rents rental rnt installment instalment",
    "rate": "rates",
    "minimum": "min",
    "current": "curr cur present existing inplace todays",
    "security": "sec secur secy scrty",
    "deposit": "dep deposits depo",
    "security deposit": "secdep sd secdeposit",
    "annual base rent": "abr",
    "monthly base rent": "mbr",
    "base rent": "baserent",
    "prepaid": "prepay prepays prepayment prepayments prepaids ppd adv",
    "expiration": "exp expir expiry expire expires expiring expirations expn",
    "lease expiration": "lxd led lexp",
    "commencement": "comm commence commences commenced commencing",
    "lease commencement": "lcd",
    "rent start": "rcd",
    "start": "starts begin begins beginning beg",
    "end": "ends ending finish",
    "to": "thru through until",
    "date": "dt dated",
    "amount": "amt amounts",
    "option": "options opt opts optn optns",
    "renewal": "renewals renew ren extension extensions extend ext",
    "remaining": "rem left unexercised remain",
    "number": "no num nbr nos qty count",
    "charge": "charges chg chgs chrg",
    "code": "codes cd cat category",
    "step": "steps increase increases incr inc escalation escalations esc bump bumps adjustment adjustments escalator",
    "amendment": "amendments amend amends amdt amdts modification modifications",
    "default": "defaults breach",
    "description": "desc descr",
    "frequency": "freq cycle",
    "effective": "eff",
    "market": "mkt",
    "total": "totals tot ttl",
    "recovery": "recoveries rec recov reimbursement reimbursements reimb",
    "loc": "lc",
    "balance": "bal",
    "name": "names",
    "percent": "pct percentage",
    "note": "notes comment comments remarks",
}
_WORDS = {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_OFTEN_MISSPELLED = ("tenant", "monthly", "annual", "expiration", "commencement", "security", "deposit", "renewal")
_SIGNS = [
    (re.compile(r"\b(?:excl?(?:uding|usive of)?|net of|before|not including)\b[^)]*", re.IGNORECASE), ""),
    (re.compile(r"\(s\)|\(\d\)|\[\d\]|[¹²³*]"), ""),
    (re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[a-zA-Z]{3})(?=\d)"), " "),
    (re.compile(r"\bl/c\b", re.IGNORECASE), "loc"),
    (re.compile(r"(?:/|&) ?(?=loc\b|lc\b|letter of)", re.IGNORECASE), " or "),
    (re.compile(r"/ ?(?=(?:r?s\.?f|sq|area|ft|foot|gla|mo|yr|year|ann)\w*\b)", re.IGNORECASE), " per "),
    (re.compile("#"), " number "),
    (re.compile("%"), " percent "),
]
_PHRASES = [
    (re.compile(pattern), word)
    for pattern, word in [
        (r"\b(?:sq|square|sqr) ?(?:ft|feet|foot|area)\b|\br? ?s f\b", " area"),
        (r"\bp s f\b|\bper (?:rentable )?(?:area|ft|foot)\b|\bp?prsf\b|\bppsf\b", "psf"),
        (r"\b(?:per|a) (monthly|annual|quarterly)\b", r"\1"),
        (r"\bp a\b", "annual"),
        (r"\bin place\b|\bnow payable\b", "current"),
        (r"\bpre paid\b|\bpaid (?:in advance|ahead)\b|\b(?:in )?advanced?\b", "prepaid"),
        (r"\bletters? of credit\b|\bbank guarantee\b|\bl o c\b", "loc"),
        (r"\bcommon area(?: maintenance)?\b", "cam"),
        (r"\bd b a\b|\bdoing business as\b|\btrading as\b|\btrad(?:e|ing) name\b", "dba"),
        (r"\bpro forma\b", "proforma"),
        (r"\bas (?:of|at)\b", "asof"),
        (r"\b(?:in )?(?:usd|us|cad|gbp|eur|euros|aud|nzd|chf|mxn|dollars)\b", ""),
        (r"\b(?:the|of|mm dd yy(?:yy)?|dd mm yy(?:yy)?|y n|yes number)\b", ""),
    ]
]

# Words that say nothing by themselves, and take their sense from a label above: "Base Rent" over "Monthly".
_DEPENDENT = """
    monthly annual quarterly psf amount date dates start end from to code type rate number term total effective
    commencement expiration remaining percent charge cash loc held required current next description frequency
"""
_OTHER_WORDS = """
    per future base fixed basic contract actual scheduled schedule status id move in out received cost expense other
    misc cam tax taxes insurance gross net rentable leased share pro rata use floor plan years months days asof dba
    information info details detail general proforma due past on hand stop income notice exercised legal premises
    billing recurring credits allowance ti original label and or period length guarantee bank sq ft feet square
    field value item terms additional nnn opex financial occupancy real estate
"""
DEPENDENT = frozenset(_DEPENDENT.split())
KNOWN = DEPENDENT.union(" ".join(_SPELLINGS).split(), _OTHER_WORDS.split())


@lru_cache(maxsize=16384)
def heading_words(heading: str) -> str:
    """The heading in one spelling: "Mo. Rent/SF" is "monthly rent psf"."""
    text = _without_dates(heading[:LONGEST_HEADING])
    for sign, word in _SIGNS:
        text = sign.sub(word, text)
    text = " ".join(_spelled_out(word) for word in plain_words(text).split())
    for phrase, word in _PHRASES:
        text = " ".join(phrase.sub(word, text).split())
    return text


def _spelled_out(word: str) -> str:
    if word in _WORDS or word in KNOWN or len(word) < SHORTEST_MISSPELLING:
        return _WORDS.get(word, word)
    near = process.extractOne(word, _OFTEN_MISSPELLED, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near else word


def _without_dates(text: str) -> str:
    if re.search(r"\d\d", text):
        for figure in reversed(find_figures(text)):
            if figure.shape in (Shape.DATE, Shape.MONTH):
                text = text[: figure.start] + text[figure.end :]
    return text


def currency_named_in(heading: str) -> str:
    """In a heading or after a label, a code or a word needs no figure beside it: "Rent CAD", "Currency: EUR"."""
    words = re.findall(r"[^\W\d_]+", heading)
    codes = (currency_in(f"in {spelling}") for word in words for spelling in (word, word.upper()))
    found = currency_in(heading)
    return found if found not in ("", SOME_DOLLAR) else next(filter(None, codes), found)


def is_known(heading: str) -> bool:
    """Whether it is made wholly of words that headings use."""
    words = [word for word in heading_words(heading).split() if not word.isdigit()]
    return bool(words) and KNOWN.issuperset(words)
