"""Which lease a certificate is for."""

from certificates.matching.leases import LeaseIndex, Match
from certificates.matching.names import names_agree

__all__ = ["LeaseIndex", "Match", "names_agree"]
