"""Which lease a certificate is for."""

from certificates.matching.leases import LeaseIndex, Match
from reading.likeness import names_agree

__all__ = ["LeaseIndex", "Match", "names_agree"]
