"""Pages as paragraphs and clauses: what a model is shown, with the way back to the page."""
