"""A lease or an amendment, read for its terms: pages -> passages -> the few worth reading -> facts -> papers."""
