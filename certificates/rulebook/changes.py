"""A remark that gives a change may be moving the box, or explaining how the box came to differ from the file."""

from dataclasses import replace

from reading.readers.records import ItemReading
from reading.values import Kind, Value

# Months differ in length, so the same extension can differ by a few days.
SAME_PERIOD_DAYS = 3


def counted_once(reading: ItemReading, box: Value, file: Value) -> ItemReading:
    """A reader cannot tell which without the file, so code does. The result always still differs from the file."""
    if not reading.changes_box or reading.certified is None or box == file:
        return reading
    if _is_same_change(file, box, reading.certified):
        working = "the box, which already differs from the file by the change that the remark gives"
        return replace(reading, certified=box, working=working)
    doubt = "The box already differs from the file, and may include the change."
    return replace(reading, doubts=(*reading.doubts, doubt))


def _is_same_change(file: Value, box: Value, changed: Value) -> bool:
    if box.kind is Kind.DATE:
        return abs(((box.day - file.day) - (changed.day - box.day)).days) <= SAME_PERIOD_DAYS
    if box.kind is Kind.COUNT:
        return box.count - file.count == changed.count - box.count
    is_same_share = abs(file.cents * changed.cents - box.cents**2) <= max(file.cents, box.cents)
    return box.cents - file.cents == changed.cents - box.cents or is_same_share
