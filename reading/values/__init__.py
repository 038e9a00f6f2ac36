"""Typed values, and the parsers that find them in what people type."""

from reading.values.entries import UnreadableValue, parse_value
from reading.values.typed import Kind, Value, cents_text, dollars

__all__ = ["Kind", "UnreadableValue", "Value", "cents_text", "dollars", "parse_value"]
