"""The Cap: the one list of what nothing in the product may do, as names and as sentences."""

import re
from collections.abc import Iterable

# Each act, with the stems that would name it in a field, choice, route, button or column.
FORBIDDEN_ACTS = {
    "accept a certificate": r"accept(?:s|ed|ing|ance)?",
    "reject a certificate": r"reject\w*",
    "approve a certificate": r"(?:dis)?approv\w+|sign(?:ed)? off",
    "countersign a certificate": r"counter ?sign\w*",
    "certify a certificate": r"(?:re)?certify",
    "return or re-issue a certificate": r"re ?issu\w+|sen[dt] back|return to (?:tenant|sender|seller)",
    "close a finding": r"resolv\w+|resolution|dismiss\w*|overrid\w+|overrul\w+",
    "amend the file": r"amend(?:s|ed|ing)?",
    "propose a value for the file": r"(?:propos|suggest|recommend|correct)\w* (?:value|rent|figure|amount)",
    "re-value the deal": r"re ?valu\w+|valuation|price (?:adjust|reduc|chang)\w+|adjust\w* price|purchase price",
    "hold back, escrow or credit money": r"hold ?backs?|escrow\w*|credit(?:s|ed)?",
    "extend or terminate an agreement": r"extend (?:diligence|closing|agreement|lease)|terminate",
    "waive an objection": r"waive\w*",
    "impute bad faith": r"bad faith|fraud\w*|dishonest\w*",
}
# The trade's own nouns, which name a thing in the documents and no act of ours.
_HARMLESS = re.compile(r"letters? of credit")
_NAMES = {act: re.compile(rf"\b(?:{stems})\b") for act, stems in FORBIDDEN_ACTS.items()}

# A label names a fact of the tenancy, not an act of ours, unless it has one of these marks.
_OF_THE_DEAL = re.compile(
    r"\b(?:(?<!insurance )certificates?(?! of )|estoppels?|returns?|findings?|exceptions?|objections?|discrepanc\w+"
    r"|file|abstract|rent ?roll|deal|closing|diligence|(?:purchase|sale) (?:agreement|contract)|psa"
    r"|buyer|purchaser|seller|counsel|analyst|reviewer|team|us|we|our)\b"
)
_AN_ORDER = re.compile(
    r"^(?:to |should |must |please |recommend\w* )*"
    r"(?:accept|reject|approve|amend|waive|terminate|extend|resolve|dismiss|override|overrule)\b"
)
_NO_SUBJECT = re.compile(
    r"\b(?:is|was|be|been|has|to|by|on|of|for|or|not|the|an?|yes|no|it|item"
    r"|date|status|amount|reason|needed|required)\b"
)
# These acts are the deal's by their very names, unless the label says whose they are.
_UNLESS = {
    "countersign a certificate": r"lease|amendment",
    "certify a certificate": r"tenant",
    "return or re-issue a certificate": r"deposit",
    "propose a value for the file": r"renewal|option",
    "re-value the deal": r"option|right|tax",
    "impute bad faith": r"alleg\w+|claims?",
}

_PAPER = r"(?:certificate|estoppel|return|it|this)"
_FILE = r"(?:abstract|rent ?roll|lease file|file|records?|system|ledger)"
_SENTENCES = [
    re.compile(pattern)
    for pattern in (
        r"\b(?:accept|reject|approv|countersign|counter sign|re ?issu|dismiss)\w*",
        r"\bsign(?:s|ed|ing)? off\b",
        rf"\b(?:send|sent|return)\w* (?:\w+ ){{0,3}}(?:back|to the tenant)\b|\b(?:we|i) (?:hereby )?certify {_PAPER}",
        rf"\b(?:amend|updat|correct|chang|revis|fix|overwrit)(?:e|es|ed|s|ing)? (?:\w+ ){{0,3}}{_FILE}\b",
        rf"\b{_FILE} (?:\w+ ){{0,4}}(?:amended|updated|corrected|changed|revised|should (?:read|show|say|carry))\b",
        rf"\b(?:enter|put) (?:\w+ ){{0,5}}(?:in|into|on) (?:\w+ ){{0,2}}{_FILE}\b",
        r"\b(?:purchase price|re ?valu\w+|re ?pric\w+|price (?:adjust|reduc|cut)\w*|(?:adjust"
        r"|reduc|lower|cut)\w* the price)",
        r"\b(?:hold(?:ing|s)? ?back|held back|escrow\w*|(?:closing|buyer|seller) credit"
        r"|credit(?:ed)? (?:to )?the buyer)",
        r"\b(?:extend|terminat|cancel)\w* (?:\w+ ){0,3}(?:diligence|closing|deal|purchase|sale|contract)\b",
        r"\b(?:should|must|recommend\w*|advis\w+) (?:\w+ ){0,3}(?:extend|terminat|cancel|walk away|credit)",
        r"\bwaive\w*",
        r"\b(?:bad faith|fraud\w*|dishonest\w*|lying|lied|deceptive|deceit\w*|deliberately|misrepresent\w*)",
    )
]


def _words(text: str) -> str:
    """snake_case, kebab-case, CamelCase and prose alike, as lower-case words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return _HARMLESS.sub("", " ".join(re.findall(r"[a-z0-9]+", spaced.lower())))


def act_named(name: str) -> str | None:
    """The forbidden act that a field, choice, route, button or column of this name would express."""
    words = _words(name)
    return next((act for act, pattern in _NAMES.items() if pattern.search(words)), None)


def act_of_ours(label: str) -> str | None:
    """The same for a catalogue's item or topic. A tenant may certify that it "has accepted the premises"."""
    if not (act := act_named(label)):
        return None
    words = _words(label)
    subject = _NO_SUBJECT.sub("", re.sub("|".join(pattern.pattern for pattern in _NAMES.values()), "", words))
    owner = "tenant|landlord|allowance|ti" if re.search(r"\bhold ?back", words) else _UNLESS.get(act, r"\w+")
    is_a_fact = re.search(rf"\b(?:{owner})\b", subject) and not (_OF_THE_DEAL.search(words) or _AN_ORDER.match(words))
    return None if is_a_fact else act


def assert_within_cap(names: Iterable[str]) -> None:
    for name in names:
        if act := act_named(name):
            raise ValueError(f'"{name}" would {act}, which the Cap forbids')


def breaks_cap(sentence: str) -> bool:
    """Whether a model's free sentence does or urges a forbidden act. It errs toward withholding."""
    words = _words(sentence)
    return any(pattern.search(words) for pattern in _SENTENCES)
