"""The pure stages' dataclasses, as versioned JSON in a text column.

Text, because PostgreSQL's jsonb reorders keys and refuses a NUL, and because a list page then pays nothing to decode.
"""

from typing import TypeVar

import msgspec

FORMAT = 1
T = TypeVar("T")


class _Envelope(msgspec.Struct):
    format: int
    record: msgspec.Raw


class NewerFormat(Exception):
    """The data was written by a later release."""


def dump(record: object) -> str:
    return msgspec.json.encode({"format": FORMAT, "record": record}).decode()


def load(data: str, kind: type[T]) -> T:
    envelope = msgspec.json.decode(data, type=_Envelope)
    if envelope.format > FORMAT:
        raise NewerFormat(f"This record is in format {envelope.format}. Upgrade Estoppel Desk to open it.")
    return msgspec.json.decode(envelope.record, type=kind)


def storable(text: str, length: int | None = None) -> str:
    """Text that both databases can hold in a plain column: no NUL, no lone surrogate, not too long."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()[:length]
