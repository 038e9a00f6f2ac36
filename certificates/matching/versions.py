"""Which of a lease's certificates counts: the latest signed one, whatever the order of upload."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from certificates.statements.records import CertificateKind


@dataclass(frozen=True)
class Version:
    kind: CertificateKind
    signed: bool
    dated: date | None
    fingerprint: str = ""  # the document's hash, which settles a tie the same way in any order
    added_at: datetime | None = None
    chosen_at: datetime | None = None  # when a person named it the latest


@dataclass(frozen=True)
class Counted:
    index: int | None  # None where there are only cover letters
    order_unclear: bool = False  # the dates do not say which is latest, and no person has


def which_counts(versions: Sequence[Version]) -> Counted:
    """A signed return, else a signed seller's certificate, else an unsigned one, else a draft; of those, the latest."""
    ranks = {
        n: _rank(version) for n, version in enumerate(versions) if version.kind is not CertificateKind.COVER_LETTER
    }
    if not ranks:
        return Counted(None)
    peers = {n: versions[n] for n, rank in ranks.items() if rank == max(ranks.values())}
    latest = max((version.dated for version in peers.values() if version.dated), default=None)
    rivals = {n: version for n, version in peers.items() if version.dated in (None, latest)}
    if (chosen := _chosen(rivals)) is not None:
        return Counted(chosen)
    index = max(rivals, key=lambda n: (rivals[n].dated is not None, rivals[n].fingerprint, n))
    return Counted(index, order_unclear=len(rivals) > 1 and rivals[index].kind is not CertificateKind.DRAFT)


def _rank(version: Version) -> tuple[bool, bool, bool]:
    is_draft = version.kind is CertificateKind.DRAFT
    return not is_draft, version.signed and not is_draft, version.kind is CertificateKind.RETURN


def _chosen(rivals: dict[int, Version]) -> int | None:
    """A person's choice holds until a rival arrives that they had not seen."""
    choices = [(version.chosen_at, n) for n, version in rivals.items() if version.chosen_at]
    if not choices:
        return None
    chosen_at, index = max(choices)
    return None if any(version.added_at and version.added_at > chosen_at for version in rivals.values()) else index
