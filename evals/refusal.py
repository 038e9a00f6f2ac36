"""What the evals do with input that they cannot use: name the cause, and never repair it."""

from pathlib import Path
from typing import TypeVar

import msgspec

Record = TypeVar("Record")


class Unusable(Exception):
    """A key, gates file, stored run or option is wrong. The message says where and how."""


def bytes_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Unusable(f"{path} cannot be read: {error.strerror}.") from error


def text_of(path: Path) -> str:
    """UTF-8, or the UTF-16 that PowerShell redirects to, or an older Windows editor's own encoding."""
    data = bytes_of(path)
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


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
