"""Which of a lease's certificates counts, and what each of the others is. The order of upload plays no part."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from reading.statements.records import CertificateKind


class Standing(StrEnum):
    """What a certificate counts as, among the others for its lease."""

    PENDING = "pending"
    RETURNED = "returned"  # the latest signed tenant's return
    SELLER = "seller"  # the latest signed one, where the tenant has signed none
    UNSIGNED = "unsigned"
    DRAFT = "draft"
    SUPERSEDED = "superseded"
    COVER_LETTER = "cover-letter"
    UNMATCHED = "unmatched"
    WITHDRAWN = "withdrawn"

    @property
    def label(self) -> str:
        return STANDING_LABELS[self]

    @property
    def is_delivered(self) -> bool:
        return self in (Standing.RETURNED, Standing.SELLER)


STANDING_LABELS = {
    "pending": "Being read",
    "returned": "Returned",
    "seller": "Seller's certificate",
    "unsigned": "Unsigned",
    "draft": "Draft",
    "superseded": "Earlier version",
    "cover-letter": "Cover letter",
    "unmatched": "Unmatched",
    "withdrawn": "Withdrawn",
}
_PRECEDENCE = (Standing.RETURNED, Standing.SELLER, Standing.UNSIGNED, Standing.DRAFT)


@dataclass(frozen=True)
class Version:
    kind: CertificateKind
    signed: bool
    dated: date | None
    fingerprint: tuple[str, int] = ("", 0)  # its document's hash and its place there, to settle a tie in any order
    received_on: date = date.min
    added_at: datetime | None = None
    chosen_at: datetime | None = None  # when a person named it the latest
    has_assertion: bool = False
    exception_count: int = 0


@dataclass(frozen=True)
class Placing:
    standing: Standing
    counts: bool = False  # it is the one that the tracker shows and, unless a draft, that the totals count
    order_unclear: bool = False  # it is signed and counts, but has a rival: a person is to choose
    is_rival: bool = False  # it may be as late as the one that counts: the dates do not say, and no person has


def standings(versions: Sequence[Version]) -> list[Placing]:
    """One for each of a lease's versions, in their order."""
    placings = [Placing(_class_of(version)) for version in versions]
    ranks = {n: _rank(each) for n, each in enumerate(versions) if each.kind is not CertificateKind.COVER_LETTER}
    if not ranks:
        return placings
    best = min(ranks.values())
    possible = _possibly_latest({n: versions[n] for n, rank in ranks.items() if rank == best})
    leader = max(possible, key=lambda n: _says(versions[n]))
    for n in ranks:
        standing = placings[n].standing
        if n == leader:
            placings[n] = Placing(standing, counts=True, order_unclear=standing.is_delivered and len(possible) > 1)
        elif not _stays_listed(versions[n], versions[leader]):
            placings[n] = Placing(Standing.SUPERSEDED, is_rival=n in possible)
    return placings


def without_lease(version: Version) -> Placing:
    is_said = version.kind in (CertificateKind.RETURN, CertificateKind.SELLER)
    return Placing(Standing.UNMATCHED if is_said else _class_of(version))


def latest_draft(versions: Sequence[Version]) -> int | None:
    """The position of the draft that a lease's returns are read beside."""
    drafts = {n: each for n, each in enumerate(versions) if each.kind is CertificateKind.DRAFT}
    return max(drafts, key=lambda n: _lateness(drafts[n]), default=None)


def _lateness(draft: Version) -> tuple[date, date, tuple[str, int]]:
    return draft.dated or date.min, draft.received_on, draft.fingerprint


def _class_of(version: Version) -> Standing:
    if version.kind in (CertificateKind.DRAFT, CertificateKind.COVER_LETTER):
        return Standing[version.kind.name]
    if not version.signed:
        return Standing.UNSIGNED
    return Standing.SELLER if version.kind is CertificateKind.SELLER else Standing.RETURNED


def _rank(version: Version) -> tuple[int, bool]:
    """The lowest leads. Of unsigned ones, the tenant's word comes before the seller's."""
    return _PRECEDENCE.index(_class_of(version)), version.kind is CertificateKind.SELLER


def _possibly_latest(peers: dict[int, Version]) -> list[int]:
    """A person's choice puts aside the versions that they saw, and none that came later."""
    if choices := [(version.chosen_at, n) for n, version in peers.items() if version.chosen_at]:
        when, chosen = max(choices)
        peers = {n: each for n, each in peers.items() if n == chosen or (each.added_at and each.added_at > when)}
    latest = max((version.dated for version in peers.values() if version.dated), default=None)
    return [n for n, version in peers.items() if version.dated in (None, latest)]


def _says(version: Version) -> tuple[bool, int, bool, tuple[str, int]]:
    """Where dates do not decide, the one that says more leads until a person chooses, so that no claim is hidden."""
    return version.has_assertion, version.exception_count, version.dated is not None, version.fingerprint


def _stays_listed(version: Version, leader: Version) -> bool:
    """A tenant's later word stays listed though unsigned: it may hold a claim that the one which counts does not."""
    if _class_of(version) is not Standing.UNSIGNED:
        return False
    if version.kind is CertificateKind.RETURN and leader.kind is CertificateKind.SELLER:
        return True
    if version.dated and leader.dated and version.dated != leader.dated:
        return version.dated > leader.dated
    return version.has_assertion
