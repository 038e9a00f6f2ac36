"""How the items of a corpus are shared among the families."""

from collections.abc import Mapping
from fractions import Fraction

from evals.corpus.bank import ITEM_KEYS
from evals.refusal import Unusable

CLEAN = "clean"
# Items in a building of 62 certificates. About 80% of them agree, and about 8% turn on the remark.
REALISTIC = {
    CLEAN: 282,
    "clerical": 26,
    "corrected": 2,
    "blank-nil": 5,
    "blank-non-answer": 15,
    "declined": 5,
    "orders": 4,
    **{f"assertion-{item}": n for item, n in zip(ITEM_KEYS, (4, 3, 1, 4, 3, 3), strict=True)},
    **{f"distractor-{item}": n for item, n in zip(ITEM_KEYS, (3, 3, 1, 3, 3, 2), strict=True)},
}


def parse_mix(text: str) -> dict[str, int]:
    """The realistic mix with some weights changed: "clean=60,declined=20". The name "others" stands for the rest."""
    named = {}
    for entry in filter(None, map(str.strip, text.split(","))):
        family, _, weight = map(str.strip, entry.partition("="))
        if family not in (*REALISTIC, "others"):
            raise Unusable(f'There is no family "{family}". The families are {", ".join(REALISTIC)}.')
        if not weight.isdecimal() or family in named:
            raise Unusable(f'"{entry}" should give its family one whole-number weight, as in {family}=10.')
        named[family] = int(weight)
    mix = {family: named.get(family, named.get("others", usual)) for family, usual in REALISTIC.items()}
    if not any(mix.values()):
        raise Unusable("Every weight of the mix is 0.")
    return mix


def apportion(mix: Mapping[str, int], items: int) -> dict[str, int]:
    """By largest remainder, so that the shares are those asked for and not a matter of luck."""
    quotas = {family: Fraction(weight * items, sum(mix.values())) for family, weight in mix.items()}
    counts = {family: int(quota) for family, quota in quotas.items()}
    for family in sorted(quotas, key=lambda name: counts[name] - quotas[name])[: items - sum(counts.values())]:
        counts[family] += 1
    return counts
