"""Measuring and training the readers."""
