"""One whole entry (a box, a cell, a typed reading) as a value."""

from abstracts.values.typed import Kind, Value


class UnreadableValue(ValueError):
    """The entry is not one value of its kind. The message names the cause."""


def parse_value(kind: Kind, entry: str, *, day_first: bool = False) -> Value:
    """The value that the whole entry spells. Numeric dates are month first unless `day_first` or impossible."""
    raise NotImplementedError
