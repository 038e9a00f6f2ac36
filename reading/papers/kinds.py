"""The kinds of page that the model tells apart."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum


class PageKind(StrEnum):
    ESTOPPEL = "estoppel"  # on a form, as a letter or mail, or inside an SNDA
    SELLER = "seller"
    BRING_DOWN = "bring-down"
    RIDER = "rider"  # or an exhibit to the certificate
    COVER = "cover"
    NOTICE = "notice"
    LEASE = "lease"
    AMENDMENT = "amendment"
    SNDA = "snda"
    INSURANCE = "insurance"
    GUARANTY = "guaranty"
    OTHER = "other"


ESTOPPELS = (PageKind.ESTOPPEL, PageKind.SELLER)
CERTIFICATES = (*ESTOPPELS, PageKind.BRING_DOWN)
# In these a tenant may say how things stand today.
MESSAGES = (PageKind.RIDER, PageKind.COVER, PageKind.NOTICE)
# These hold terms, and say nothing of how things stand.
INSTRUMENTS = (PageKind.LEASE, PageKind.AMENDMENT, PageKind.SNDA, PageKind.INSURANCE, PageKind.GUARANTY)


@dataclass(frozen=True)
class Chances:
    by_kind: Mapping[PageKind, float]

    def of(self, *kinds: PageKind) -> float:
        return sum(self.by_kind[kind] for kind in kinds)

    def likeliest(self, among: Collection[PageKind] = tuple(PageKind)) -> PageKind:
        return max(among, key=self.of)

    def weighed(self, factors: Mapping[PageKind, float]) -> "Chances":
        weights = {kind: chance * factors.get(kind, 1) for kind, chance in self.by_kind.items()}
        return Chances({kind: weight / sum(weights.values()) for kind, weight in weights.items()})
