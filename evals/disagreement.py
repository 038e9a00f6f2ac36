"""Where two readers part. With no key, these are the items most worth a person's reading."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from evals.answers import Answer, ItemAnswer


@dataclass(frozen=True)
class Pairing:
    document: str
    suite: str | None
    key: str
    first: ItemAnswer | None  # None where that reader gave no answer for the certificate
    second: ItemAnswer | None

    @property
    def differs(self) -> bool:
        if self.first is None or self.second is None:
            return True
        # With no file there is no verdict, and the basis is all that tells a claim from a slip.
        bases_differ = self.first.verdict is None and self.first.remark_basis != self.second.remark_basis
        return bases_differ or self.first.outcome != self.second.outcome

    @property
    def quotes(self) -> list[str]:
        return list(dict.fromkeys(item.quote for item in (self.first, self.second) if item and item.quote))


def pair_up(first: Sequence[Answer], second: Sequence[Answer]) -> list[Pairing]:
    sides = _by_item(first), _by_item(second)
    return [
        Pairing(place[0], place[1], place[3], sides[0].get(place), sides[1].get(place)) for place in sides[0] | sides[1]
    ]


def _by_item(answers: Sequence[Answer]) -> dict[tuple[str, str | None, int, str], ItemAnswer]:
    seen: Counter[tuple[str, str | None]] = Counter()
    items = {}
    for answer in answers:
        seen[answer.name, answer.suite] += 1
        items.update({(answer.name, answer.suite, seen[answer.name, answer.suite], i.key): i for i in answer.items})
    return items
