"""The read-only board. It shows figures and never a document's words, so every user may open it."""
