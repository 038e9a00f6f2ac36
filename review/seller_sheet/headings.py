"""What a heading of the seller's log says that its column holds. Suites and tenants are known as in a rent roll."""

import re
from collections.abc import Sequence

from abstracts.rent_roll.header import IDENTITY
from abstracts.rent_roll.meanings import UNKNOWN, Meaning, Role
from abstracts.rent_roll.shapes import is_date, is_nothing, is_number
from reading.names import plain_words

REQUESTED, DUE, RECEIVED, MAJOR = "requested_on", "due_on", "received_on", "is_major"
DATES = (REQUESTED, DUE, RECEIVED)
MEANINGS: dict[str, str] = {
    Role.IGNORED: "Not used",
    Role.PROPERTY: "Property",
    Role.SUITE: "Suite",
    Role.TENANT: "Tenant",
    Role.TRADE_NAME: "Trading name",
    REQUESTED: "Date requested",
    DUE: "Date due",
    RECEIVED: "Date returned",
    MAJOR: "Major tenant",
}

# A log tracks SNDAs, notices and reminders too, so a heading with any word that is not here is left to a person.
_SAYS = {
    DUE: r"(?:(?:response|reply|return) )?(?:due|deadline)(?: back)?(?: by)?|(?:return|respond|needed) by",
    RECEIVED: r"(?:(?:signed|executed) (?:copy )?)?(?:returned|received|rec ?d|rcvd|return|receipt)(?: back| signed)?",
    REQUESTED: r"(?:(?:first|1st|initial) )?(?:requested|request(?: sent)?|sent(?: out)?|mailed|e ?mailed|issued|out)",
    MAJOR: r"(?:is )?(?:major|anchor)(?: (?:or )?anchor)?(?: tenant)?(?: y n| yes no)?",
}
_OURS = re.compile(r"\b(?:estoppels?|est|certificates?|certs?)\b")
_WITH_AN_SNDA = re.compile(r"(?<=estoppel )(?:and )?snda\b|\bsnda (?:and )?(?=estoppel)")
_IDLE = re.compile(r"\b(?:date|dt|on|of|(?:to|from|by) tenant|(?:in |within )?\d+ (?:business |bus )?days?)\b")
_ASIDE = re.compile(r"\([^()]*(?:\d|[dm]/[dmy]|days?)[^()]*\)", re.IGNORECASE)


def meaning_in_a_log(heading: str, in_a_roll: Meaning, cells: Sequence[str]) -> Meaning:
    """One that names the estoppel outranks one that does not. A date's column must hold a date."""
    words = _WITH_AN_SNDA.sub("", plain_words(_ASIDE.sub(" ", heading)))
    bare = " ".join(_IDLE.sub(" ", _OURS.sub(" ", words)).split())
    role = next((role for role, says in _SAYS.items() if re.fullmatch(says, bare)), None)
    if role is None:
        return in_a_roll if in_a_roll.role in (*IDENTITY, Role.PROPERTY) else UNKNOWN
    filled = [cell for cell in cells if not is_nothing(cell)]
    if role in DATES and filled and not any(map(_may_be_a_date, filled)):
        return UNKNOWN
    names_the_estoppel = bool(_OURS.search(words))
    return Meaning(role, rank=3 + 2 * names_the_estoppel + bool(filled))


def _may_be_a_date(cell: str) -> bool:
    return is_date(cell) or (is_number(cell) and len(cell) > 4)  # a spreadsheet's count of days has five digits
