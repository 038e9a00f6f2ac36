"""One tenant's lease papers, folded by code into the terms in force on a day."""
