"""Which of a lease's certificates counts: the latest signed one, whatever the order of upload."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from reading.statements.records import CertificateKind


@dataclass(frozen=True)
class Version:
    kind: CertificateKind
    signed: bool
    dated: date | None
    fingerprint: str = ""  # the document's hash, which settles a tie the same way in any order
    added_at: datetime | None = None
    chosen_at: datetime | None = None  # when a person named it the latest
    has_assertion: bool = False
    exception_count: int = 0


@dataclass(frozen=True)
class Counted:
    index: int | None  # None where there are only cover letters
    rivals: tuple[int, ...] = ()  # others that may be as late: the dates do not say, and no person has

    @property
    def order_unclear(self) -> bool:
        return bool(self.rivals)


def which_counts(versions: Sequence[Version]) -> Counted:
    """A signed return, else a signed seller's certificate, else an unsigned one, else a draft; of those, the latest."""
    ranks = {n: _rank(each) for n, each in enumerate(versions) if each.kind is not CertificateKind.COVER_LETTER}
    if not ranks:
        return Counted(None)
    best = max(ranks.values())
    peers = _not_put_aside({n: versions[n] for n, rank in ranks.items() if rank == best})
    latest = max((version.dated for version in peers.values() if version.dated), default=None)
    possible = [n for n, version in peers.items() if version.dated in (None, latest)]
    index = max(possible, key=lambda n: _says(versions[n]))
    return Counted(index, tuple(n for n in possible if n != index))


def _rank(version: Version) -> int:
    if version.kind is CertificateKind.DRAFT:
        return 0
    if not version.signed:
        return 1
    return 2 if version.kind is CertificateKind.SELLER else 3


def _not_put_aside(peers: dict[int, Version]) -> dict[int, Version]:
    """A person's choice puts aside the versions that they saw, and none that came later."""
    choices = [(version.chosen_at, n) for n, version in peers.items() if version.chosen_at]
    if not choices:
        return peers
    when, chosen = max(choices)
    return {n: each for n, each in peers.items() if n == chosen or (each.added_at and each.added_at > when)}


def _says(version: Version) -> tuple[bool, int, bool, str]:
    """Where dates do not decide, the one that says more leads until a person chooses, so that no claim is hidden."""
    return version.has_assertion, version.exception_count, version.dated is not None, version.fingerprint
