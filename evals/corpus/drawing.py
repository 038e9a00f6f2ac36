"""Deal the families out over a building's certificates."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count, product
from random import Random

from evals.corpus.bank import Wording, wordings
from evals.corpus.entries import Entry, bare_entry, worded_entry
from evals.corpus.figures import usual_values
from evals.corpus.mix import CLEAN, apportion
from evals.refusal import Unusable
from evals.rules import LABELS
from reading.values import Value

PROPERTY = "Larkspur Exchange"
FIRST_RETURN = date(2026, 9, 8)
# Exceptions cluster in a real building: a third of its tenants just sign.
UNTOUCHED_SHARE = 1 / 3
# The chance that an entry has a remark, in the families that can do without one.
_REMARKED = {CLEAN: 0.03, "clerical": 0.4, "blank-non-answer": 0.0}
# Nobody mistypes Yes for No as often as a figure.
_SLIP_PRONE = tuple(key for key in LABELS if key != "landlord-default")

_NAMES = "Alder Bexley Corvid Dunlin Esker Fennel Garnet Harrow Isolde Jasper Kittredge Lumen Mistral Norcott Osprey"
_TRADES = "Dental Bakery Optics Tailoring Insurance Pilates Framing Pharmacy Books Engineering Florists Tutoring"
_SIGNERS = ("R. Adeyemi", "M. Castellano", "J. Thibodeaux", "P. Nakamura", "S. Lindqvist", "D. Rahimi", "C. Whitlock")


@dataclass(frozen=True)
class Return:
    number: int
    suite: str
    tenant: str
    signer: str
    returned: date
    usual: dict[str, Value]
    entries: dict[str, Entry] = field(default_factory=dict)
    to_landlord: str = ""


def draw_building(size: int, seed: int, mix: Mapping[str, int]) -> list[Return]:
    chance = Random(seed)
    returns = _blank_returns(size, chance)
    dealer = _Dealer(returns, chance)
    counts = apportion(mix, size * len(LABELS))
    # The families that fit the fewest items choose first.
    for family in sorted(counts, key=lambda name: (name == CLEAN, len(_keys_of(name)))):
        for _ in range(counts[family]):
            dealer.deal(family)
    return returns


def draw_each_remark(seed: int) -> list[tuple[Return, str]]:
    """A return for every remark of the bank, with the item that it stands beside."""
    chance = Random(seed)
    drawn = list(zip(_blank_returns(len(wordings()), chance), wordings(), strict=True))
    for each, wording in drawn:
        each.entries.update({key: bare_entry(CLEAN, value, chance) for key, value in each.usual.items()})
        each.entries[wording.key] = worded_entry(wording, each.usual[wording.key], each.returned, chance)
    return [(each, wording.key) for each, wording in drawn]


def _blank_returns(size: int, chance: Random) -> list[Return]:
    returns = []
    for index, tenant in zip(range(size), _tenants(chance), strict=False):
        returned = FIRST_RETURN + timedelta(chance.randrange(21))
        suite = f"Suite {100 * (1 + index // 16) + 5 * (index % 16)}"
        returns.append(
            Return(index + 1, suite, tenant, chance.choice(_SIGNERS), returned, usual_values(chance, returned))
        )
    return returns


def _tenants(chance: Random) -> Iterator[str]:
    names = list(product(_NAMES.split(), _TRADES.split()))
    chance.shuffle(names)
    for lap in count(1):
        yield from (f"{name} {trade}{f' No. {lap}' if lap > 1 else ''} LLC" for name, trade in names)


def _keys_of(family: str) -> set[str]:
    return set(LABELS) if family in _REMARKED else {each.key for each in wordings() if each.family == family}


class _Dealer:
    def __init__(self, returns: list[Return], chance: Random) -> None:
        self._chance = chance
        self._decks: dict[str, list[Wording]] = {}
        shuffled = chance.sample(returns, len(returns))
        untouched = int(len(returns) * UNTOUCHED_SHARE)
        spared, others = shuffled[:untouched], shuffled[untouched:]
        # For each item, the returns where it is still open. They are taken from the end.
        self._open = {key: [*spared, *chance.sample(others, len(others))] for key in LABELS}

    def deal(self, family: str) -> None:
        chance = self._chance
        wording = self._next_wording(family) if chance.random() < _REMARKED.get(family, 1) else None
        if wording is None and family not in _REMARKED:
            raise Unusable(f'The mix has more "{family}" than the certificates have room for. Lower its weight.')
        key = wording.key if wording else self._open_key(family)
        each = self._open[key].pop()
        usual = each.usual[key]
        entry = worded_entry(wording, usual, each.returned, chance) if wording else bare_entry(family, usual, chance)
        each.entries[key] = entry

    def _open_key(self, family: str) -> str:
        keys = [key for key in LABELS if self._open[key]]
        likely = [key for key in keys if key in _SLIP_PRONE] if family == "clerical" else []
        return self._chance.choice(likely or keys)

    def _next_wording(self, family: str) -> Wording | None:
        """No wording comes again until those of its family that still fit have been used."""
        deck = [each for each in self._decks.get(family, []) if self._open[each.key]]
        if not deck:
            deck = [each for each in wordings() if each.family == family and self._open[each.key]]
            self._chance.shuffle(deck)
        self._decks[family] = deck
        return deck.pop() if deck else None
