"""The sentences that every report carries. No option leaves them out."""

from datetime import datetime

CLOSING_STATEMENT = (
    "This list decides nothing: it accepts, rejects and waives nothing, and changes no lease, rent roll or price. "
    "It was read by software, which can be wrong. Before relying on it, a person must verify each row against the "
    "certificate and the lease, read every row marked to read, and confirm who signed each certificate. "
    "CLEAR speaks only of the items compared."
)
TOTALS_APART = (
    "Monthly rent is a rate and balances are sums held, so the two are never added. Amounts are certified minus file, "
    "and are not projected over a term. A row that is unmatched, is on a second paper for its lease, "
    "or is of a tenant who has moved out, is listed but not counted."
)
COVERAGE_IS_A_COUNT = "These are counts under the terms that a manager entered. They decide no condition of closing."
NO_TERMS = "No delivery terms are entered for what this report covers."
NO_TERMS_OF_THE_AGREEMENT = "No terms of the purchase agreement are entered for what this report covers."
VERDICTS = (
    ("TENANT-ASSERTED", "The values differ, and the tenant names a right or an event that changes the fact."),
    ("CLERICAL", "The values differ and nothing is asserted. The tenant has still certified another figure."),
    ("NOT-CERTIFIED", "Nothing was certified: an open item, not a disagreement."),
    ("No verdict", "The file has no value to compare, or the entry cannot be read."),
    ("To read", "Not an exception, but the tenant's words or the reader's doubt call for a person's reading."),
)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def moment(when: datetime) -> str:
    return f"{when:%b} {when.day}, {when:%Y, %H:%M %Z}".strip()
