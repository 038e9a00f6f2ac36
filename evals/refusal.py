"""What the evals do with input that they cannot use: name the cause, and never repair it."""

from pathlib import Path
from typing import TypeVar

import msgspec

from foundation.text import NotText, decode

Record = TypeVar("Record")


class Unusable(Exception):
    """A key, gates file, stored run or option is wrong. The message says where and how."""


def bytes_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Unusable(f"{path} cannot be read: {error.strerror}.") from error


def text_of(path: Path) -> str:
    try:
        return decode(bytes_of(path))
    except NotText as error:
        raise Unusable(f"{path} cannot be read: {error}.") from error


def json_lines(path: Path, kind: type[Record]) -> list[Record]:
    records = []
    for number, line in enumerate(text_of(path).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        try:
            if line.strip():
                records.append(msgspec.json.decode(line.strip(), type=kind))
        except msgspec.DecodeError as error:
            raise Unusable(f"{path}, line {number}: {error}.") from error
    if not records:
        raise Unusable(f"{path} is empty. It should hold one JSON object a line.")
    return records
