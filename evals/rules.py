"""The rulebook stated a second time, on plain strings.

The label gate and the scorer judge the engine by these rules, so nothing here may come from the engine.
"""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

AGREES, CLERICAL, ASSERTED, NOT_CERTIFIED = "AGREES", "CLERICAL", "TENANT-ASSERTED", "NOT-CERTIFIED"
TERM_OF = {AGREES: "none", CLERICAL: "record-difference", ASSERTED: "tenant-assertion", NOT_CERTIFIED: "certification"}

LABELS = {
    "base-rent": "Monthly base rent now payable",
    "security-deposit": "Security deposit held by landlord",
    "prepaid-rent": "Prepaid rent held by landlord",
    "lease-expiration": "Lease expiration date",
    "renewal-options": "Renewal options remaining",
    "landlord-default": "Landlord in default under the lease",
}
NON_ANSWERS = ("--", "As per lease", "See lease", "To be confirmed", "Not known")
NILS = ("0.00", "0", "No")

# Money, a day, a count and an answer: each has one spelling, so the spelling tells the kind.
CANONICAL = r"-?\d+\.\d\d|\d{4}-\d\d-\d\d|\d+|Yes|No"
_MONEY = re.compile(r"-?\d+\.\d\d")


def is_money(value: str | None) -> bool:
    return value is not None and _MONEY.fullmatch(value) is not None


def entry_value(entry: str) -> str | None:
    """What a plainly typed box holds. Raises ValueError for any other entry."""
    if not entry.strip(" _") or entry.lower() in map(str.lower, NON_ANSWERS):
        return None
    if re.fullmatch(r"\$[\d,]+(?:\.\d\d)?", entry):
        return f"{Decimal(entry[1:].replace(',', '')):.2f}"
    if re.fullmatch(CANONICAL, entry):
        return entry
    raise ValueError(f'"{entry}" is not plainly typed')


def due_verdict(file: str | None, certified: str | None, basis: str) -> str | None:
    if file is None:
        return None
    tests = (
        (NOT_CERTIFIED, basis == "declines" or certified is None),
        (ASSERTED, certified != file and basis == "asserts"),
        (CLERICAL, certified != file),
    )
    return next((verdict for verdict, applies in tests if applies), AGREES)


def due_amount(file: str | None, certified: str | None, basis: str) -> Decimal:
    if file is None or certified is None or basis == "declines" or not (is_money(file) and is_money(certified)):
        return Decimal(0)
    return Decimal(certified) - Decimal(file)


def due_disposition(verdicts: Iterable[str | None]) -> str:
    return "CLEAR" if all(verdict == AGREES for verdict in verdicts) else "EXCEPTIONS"


def due_totals(amounts: Mapping[str, Decimal]) -> tuple[Decimal, Decimal]:
    """Monthly rent at issue, and balances at issue."""
    rent, deposit, prepaid = (amounts.get(key, Decimal(0)) for key in ("base-rent", "security-deposit", "prepaid-rent"))
    return rent, deposit + prepaid


def squeezed(text: str) -> str:
    return " ".join(text.split())


def quotes_row(quote: str, row: str) -> bool:
    """The citation rule: the quote covers 60% of the row, and the row is 30% of the quote."""
    quote, row = squeezed(quote), squeezed(row)
    shared = _overlap(quote, row)
    return shared > 0 and 10 * shared >= 6 * len(row) and 10 * shared >= 3 * len(quote)


def _overlap(first: str, second: str) -> int:
    """The most that two passages of one text can share: all of the shorter, or one's end and the other's start."""
    shorter = min(len(first), len(second))
    if first in second or second in first:
        return shorter
    return next((n for n in range(shorter, 0, -1) if first[-n:] == second[:n] or second[-n:] == first[:n]), 0)
