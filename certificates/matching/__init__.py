"""Which lease a certificate is for."""

from certificates.matching.leases import LeaseIndex, Match, match
from certificates.matching.names import names_agree

__all__ = ["LeaseIndex", "Match", "match", "names_agree"]
