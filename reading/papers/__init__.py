"""A document's pages in; out come its papers, each with its kind, and which of them belong together."""
