"""The tags of the training text, as outputs of the model's head."""

from reading.claims.outputs import DISCLOSES, PROMPTS, SUM, Output, Stance

ITEM_KEYS = {
    "rent": "base-rent",
    "dep": "security-deposit",
    "pre": "prepaid-rent",
    "exp": "lease-expiration",
    "opt": "renewal-options",
    "def": "landlord-default",
}
FIGURE_KEYS = {tag: key for tag, key in ITEM_KEYS.items() if tag != "def"} | {
    "annual": "annual-rent",
    "thru": "paid-through",
    "granted": "options-granted",
    "used": "options-used",
    "area": "area",
    "start": "commencement-date",
    "cam": "monthly-cam",
    "ti": "unpaid-allowance",
    "signed": "date-signed",
}
# Marks words that nobody sorted by disclosure topic, so that they teach nothing of those.
UNSORTED = "unsorted"

_ANSWERS = {"nil": Stance.DENIES, "yes": Stance.STATES} | dict.fromkeys(
    ("lease", "unknown", "blank"), Stance.LEAVES_OPEN
)
_SINGLE = {"open": PROMPTS, "sum": SUM} | {name: Output(Stance.NAMES, name) for name in ("suite", "tenant", "signer")}


def outputs_of(tag: str) -> list[Output]:
    """Raises KeyError for a tag that the README does not give."""
    first, *rest = tag.split(".")
    if first == "has":
        return [DISCLOSES, *(Output(Stance.STATES, topic) for topic in rest)]
    if first == "no":
        return [Output(Stance.DENIES, topic) for topic in rest]
    if first == "say":
        return [Output(Stance.REMARKS, ITEM_KEYS[item]) for item in rest]
    if rest:
        return [Output(_ANSWERS[rest[0]], ITEM_KEYS[first])]
    if first == UNSORTED:
        return []
    return [_SINGLE[first] if first in _SINGLE else Output(Stance.GIVES, FIGURE_KEYS[first])]
