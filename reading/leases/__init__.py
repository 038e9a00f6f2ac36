"""A lease or an amendment, read for its terms: pages -> passages -> the few worth reading -> facts -> papers."""

from reading.leases.reader import lease_reader_id, read_lease_papers

__all__ = ["lease_reader_id", "read_lease_papers"]
