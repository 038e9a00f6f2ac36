"""The tenant's side: documents, their statements, the readings and the findings."""
