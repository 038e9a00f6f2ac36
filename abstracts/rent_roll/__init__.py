"""Rent rolls and lease abstracts, read as they are exported."""
