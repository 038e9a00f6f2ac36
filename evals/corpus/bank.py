"""The remarks that the generator draws on, by family."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

ITEM_KEYS = {
    "rent": "base-rent",
    "deposit": "security-deposit",
    "prepaid": "prepaid-rent",
    "expiry": "lease-expiration",
    "options": "renewal-options",
    "default": "landlord-default",
}
_FAMILY_OF_KIND = {"moves": "assertion-{}", "explains": "assertion-{}", "distractor": "distractor-{}"}


@dataclass(frozen=True)
class Wording:
    kind: str
    family: str
    key: str
    change: str
    text: str


@cache
def wordings() -> tuple[Wording, ...]:
    found, kind = [], ""
    for line in Path(__file__).with_name("remarks.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            item, change, text = line.split("|")
            found.append(Wording(kind, _FAMILY_OF_KIND.get(kind, kind).format(item), ITEM_KEYS[item], change, text))
    return tuple(found)
