"""Typed values, and the parsers that find them in what people type."""

from abstracts.values.entries import UnreadableValue, parse_value
from abstracts.values.typed import Kind, Value, cents_text, dollars

__all__ = ["Kind", "UnreadableValue", "Value", "cents_text", "dollars", "parse_value"]
