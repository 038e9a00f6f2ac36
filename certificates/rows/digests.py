"""What a row says, in short, so that a mark on it lapses when its words change."""

import hashlib
from collections.abc import Sequence

from certificates.rulebook.records import Finding
from foundation.records.stored import dump


def fingerprint_of(finding: Finding) -> str:
    """A newer rent roll with the same figure leaves it unchanged."""
    file_value, quote = finding.file and finding.file.value, finding.citation and finding.citation.quote
    return digest_of([finding.key, file_value, finding.certified, finding.basis, finding.verdict, quote])


def digest_of(said: Sequence[object]) -> str:
    """Annotations store these, so the same words must always give the same one."""
    return hashlib.sha256(dump(said).encode()).hexdigest()[:32]
