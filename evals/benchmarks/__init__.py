"""Speed and memory, each module with a `run()` that returns its measurements."""
