"""Clauses in, claims out: what each says of each topic, and how sure that is."""
