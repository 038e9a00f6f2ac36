"""Replay cases under today's rulebook, catalogue and model, and count what flips."""
