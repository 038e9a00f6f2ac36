"""What came together, in one PDF, mail or ZIP. A cover letter or a rider belongs to the return that it came with."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from reading.intake.mail import BODY_NAME
from reading.statements.records import CertificateKind

CAME_WITH = "It came with this lease's paper."
Key = TypeVar("Key", bound=Hashable)


def follows(kind: CertificateKind, is_kind_unsure: bool, tenant: str) -> bool:
    """Whether a paper takes its lease from those that it came with. One that names no tenant may be a rider."""
    return kind is CertificateKind.COVER_LETTER or (
        not tenant and (is_kind_unsure or kind is CertificateKind.OTHER_PAPER)
    )


@dataclass(frozen=True)
class Company:
    """The papers nearest to one that follows, among those of one upload."""

    positions: tuple[int, ...]
    is_one_sending: bool  # they share its PDF or its mail. A ZIP is only somebody's folder


def company_of(path: str, papers: Sequence[tuple[str, bool]]) -> Company:
    """Each of the upload's papers is its path there and whether it follows. The upload's own path is empty.

    It looks no further than its own mail or folder.
    """
    leading = {n: other for n, (other, is_following) in enumerate(papers) if not is_following}
    if in_same_file := tuple(n for n, other in leading.items() if other == path):
        return Company(in_same_file, is_one_sending=True)
    folder = folder_of(path)
    within = tuple(n for n, other in leading.items() if other.startswith(folder))
    return Company(within, is_one_sending=any(other == folder + BODY_NAME for other, _ in papers))


def folder_of(path: str) -> str:
    """With its last slash. A mail within an upload is a folder too."""
    return path[: path.rfind("/") + 1]


def lease_among(own: Key | None, theirs: Collection[Key | None], *, is_one_sending: bool) -> Key | None:
    """The lease of a paper that follows, from the one that its own words match and those of its company.

    A mail that encloses one tenant's return is that tenant's, though it speaks of a neighbour.
    """
    if len(leases := set(theirs)) == 1 and (own is None or is_one_sending):
        return leases.pop() or own
    return own
