"""Which of a lease's papers counts, and what each of the others is. The order of upload plays no part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum

from reading.statements.records import CERTIFYING, CertificateKind

Fingerprint = tuple[str, int]  # a paper's document's hash, and its place there


class Standing(StrEnum):
    """What a certificate counts as, among the others for its lease."""

    PENDING = "pending"
    RETURNED = "returned"  # the latest signed tenant's return
    SELLER = "seller"  # the latest signed one, where the tenant has signed none
    UNSIGNED = "unsigned"
    DRAFT = "draft"
    SUPERSEDED = "superseded"
    COVER_LETTER = "cover-letter"
    BRING_DOWN = "bring-down"
    OTHER_PAPER = "other-paper"
    KIND_UNSURE = "kind-unsure"  # it waits for a person to say what it is
    UNMATCHED = "unmatched"
    WITHDRAWN = "withdrawn"

    @property
    def label(self) -> str:
        return STANDING_LABELS[self]

    @property
    def is_delivered(self) -> bool:
        return self in (Standing.RETURNED, Standing.SELLER)

    @property
    def is_beside(self) -> bool:
        """It certifies no item, but what it says may need reading."""
        return self in BESIDE


BESIDE = (Standing.COVER_LETTER, Standing.BRING_DOWN, Standing.OTHER_PAPER, Standing.KIND_UNSURE)
STANDING_LABELS = {
    "pending": "Being read",
    "returned": "Returned",
    "seller": "Seller's certificate",
    "unsigned": "Unsigned",
    "draft": "Draft",
    "superseded": "Earlier version",
    "cover-letter": "Cover letter or rider",
    "bring-down": "Bring-down",
    "other-paper": "Other paper",
    "kind-unsure": "Kind unclear",
    "unmatched": "Unmatched",
    "withdrawn": "Withdrawn",
}
_PRECEDENCE = (Standing.RETURNED, Standing.SELLER, Standing.UNSIGNED, Standing.DRAFT)


@dataclass(frozen=True)
class Version:
    kind: CertificateKind
    signed: bool
    dated: date | None
    fingerprint: Fingerprint = ("", 0)  # it settles a tie in any order
    received_on: date = date.min
    added_at: datetime | None = None
    chosen_at: datetime | None = None  # when a person named it the latest
    has_assertion: bool = False
    exception_count: int = 0
    is_kind_unsure: bool = False
    reaffirms: date | None = None  # the date of the certificate that a bring-down names
    came_with: frozenset[Fingerprint] = frozenset()  # a cover letter's papers


@dataclass(frozen=True)
class Placing:
    standing: Standing
    counts: bool = False  # it is the one that the tracker shows and, unless a draft, that the totals count
    order_unclear: bool = False  # it is a signed one that counts but has a rival, or is that rival: a person chooses
    is_rival: bool = False  # it may be as late as the one that counts: the dates do not say, and no person has
    accompanies: bool = False  # a bring-down that renews the one that counts, or a cover letter or rider of either


def standings(versions: Sequence[Version]) -> list[Placing]:
    """One for each of a lease's versions, in their order."""
    placings = [Placing(_class_of(version)) for version in versions]
    ranks = {n: _rank(each) for n, each in enumerate(versions) if not placings[n].standing.is_beside}
    if not ranks:
        return placings
    best = min(ranks.values())
    possible = _possibly_latest({n: versions[n] for n, rank in ranks.items() if rank == best})
    leader = max(possible, key=lambda n: _says(versions[n]))
    is_unclear = placings[leader].standing.is_delivered and len(possible) > 1
    for n in ranks:
        if n == leader:
            placings[n] = Placing(placings[n].standing, counts=True, order_unclear=is_unclear)
        elif not _stays_listed(versions[n], versions[leader]):
            is_rival = n in possible
            placings[n] = Placing(Standing.SUPERSEDED, order_unclear=is_unclear and is_rival, is_rival=is_rival)
    for n in _accompanying(dict(enumerate(versions)), versions[leader]):
        placings[n] = replace(placings[n], accompanies=True)
    return placings


def without_lease(version: Version) -> Placing:
    is_said = version.kind in CERTIFYING and not version.is_kind_unsure
    return Placing(Standing.UNMATCHED if is_said else _class_of(version))


def latest_draft(versions: Sequence[Version]) -> int | None:
    """The position of the draft that a lease's returns are read beside."""
    drafts = {n: each for n, each in enumerate(versions) if _class_of(each) is Standing.DRAFT}
    return max(drafts, key=lambda n: _lateness(drafts[n]), default=None)


def _lateness(draft: Version) -> tuple[date, date, Fingerprint]:
    return draft.dated or date.min, draft.received_on, draft.fingerprint


def _class_of(version: Version) -> Standing:
    if version.is_kind_unsure:
        return Standing.KIND_UNSURE
    if version.kind not in CERTIFYING:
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


def _says(version: Version) -> tuple[bool, int, bool, Fingerprint]:
    """Where dates do not decide, the one that says more leads until a person chooses, so that no claim is hidden."""
    return version.has_assertion, version.exception_count, version.dated is not None, version.fingerprint


def _accompanying(versions: Mapping[int, Version], leader: Version) -> list[int]:
    """A cover letter that came alone goes with whichever counts, and one that came with another version does not."""
    renewing = _renewing(versions, leader)
    held = {leader.fingerprint, *(versions[n].fingerprint for n in renewing)}
    others = {each.fingerprint for each in versions.values()} - held
    covers = {n: each for n, each in versions.items() if _class_of(each) is Standing.COVER_LETTER}
    return [*renewing, *(n for n, each in covers.items() if each.came_with & held or not each.came_with & others)]


def _renewing(versions: Mapping[int, Version], leader: Version) -> list[int]:
    """The signed bring-downs that name the leader's date, or another such bring-down's, or none."""
    if not (leader.dated and _class_of(leader).is_delivered):
        return []
    named: set[date | None] = {leader.dated, None} if leader.kind is CertificateKind.RETURN else {leader.dated}
    signed = ((n, each) for n, each in versions.items() if _class_of(each) is Standing.BRING_DOWN and each.signed)
    renewing = []
    for dated, n in sorted((each.dated, n) for n, each in signed if each.dated and each.dated >= leader.dated):
        if versions[n].reaffirms in named and (versions[n].reaffirms != dated or dated == leader.dated):
            renewing.append(n)
            named.add(dated)
    return renewing


def _stays_listed(version: Version, leader: Version) -> bool:
    """A tenant's later word stays listed though unsigned: it may hold a claim that the one which counts does not."""
    if _class_of(version) is not Standing.UNSIGNED:
        return False
    if version.kind is CertificateKind.RETURN and leader.kind is CertificateKind.SELLER:
        return True
    if version.dated and leader.dated and version.dated != leader.dated:
        return version.dated > leader.dated
    return version.has_assertion
