"""The job table and the workers that run it."""
