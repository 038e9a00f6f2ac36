"""The ground floor: accounts, the log, jobs, append-only and scoped records, and stored files."""
