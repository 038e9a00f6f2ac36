"""Finding the pins and citations in a record, at any depth, so that a field added to one is verified too."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import TypeVar

from abstracts.folding.records import Citation
from reading.values import Value

T = TypeVar("T")


def found_in(record: object, kind: type[T], where: str = "") -> Iterator[tuple[str, T]]:
    """Each with its path in the record. A citation's pin is into a lease paper, so it is not given as a pin."""
    if isinstance(record, kind):
        yield where.lstrip("."), record
    elif is_dataclass(record) and not isinstance(record, Citation | Value):
        for field in fields(record):
            yield from found_in(getattr(record, field.name), kind, f"{where}.{field.name}")
    elif isinstance(record, dict | list | tuple):
        for key, each in record.items() if isinstance(record, dict) else enumerate(record):
            yield from found_in(each, kind, f"{where}.{getattr(each, 'key', key)}")
