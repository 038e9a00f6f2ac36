"""One tenant's lease papers, folded by code into the terms in force on a day."""

from abstracts.folding.folding import fold

__all__ = ["fold"]
