"""Training the two adapters from the text in `data/`. Needs the `train` extra."""
