"""The one scoring path: a key and a reader's answers in, measures out. No model is called."""
