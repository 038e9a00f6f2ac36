"""One pinned text encoder, run on the CPU under a small trained adapter for each task."""
