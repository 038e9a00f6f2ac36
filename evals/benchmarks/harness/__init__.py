"""A scratch installation run as real processes on loopback, for the benchmarks and the fault tests."""
