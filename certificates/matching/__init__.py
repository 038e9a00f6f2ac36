"""Which lease a certificate is for, and which of a lease's certificates counts."""

from certificates.matching.leases import LeaseIndex, Match, match
from certificates.matching.names import names_agree
from certificates.matching.versions import Counted, Version, which_counts

__all__ = ["Counted", "LeaseIndex", "Match", "Version", "match", "names_agree", "which_counts"]
