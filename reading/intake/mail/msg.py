"""Outlook's .msg: a compound file with a stream for each long property, and a folder for each attachment."""

import io
import re
import struct
from collections.abc import Sequence
from typing import Any

import olefile

from reading.intake.mail import mapi
from reading.intake.mail.letter import Letter
from reading.intake.refusal import MAX_EXPANDED_BYTES, Refused

_DAMAGED = "The Outlook message is damaged or cut short. Save it again, or save its attachments and upload those."
_STREAM = re.compile(r"__substg1\.0_([0-9A-F]{4})([0-9A-F]{4})", re.IGNORECASE)
_SHORT_PROPERTIES = "__properties_version1.0"
_NUMBERS = {0x0003: 4, 0x0040: 8}  # the bytes of a whole number, and of a time
_MAIL_HEADER, _INNER_MAIL_HEADER, _ATTACHMENT_HEADER = 32, 24, 8  # bytes before the short properties


def from_msg(data: bytes) -> Letter:
    try:
        with olefile.OleFileIO(io.BytesIO(data)) as compound:
            if sum(map(compound.get_size, compound.listdir())) > MAX_EXPANDED_BYTES:
                raise Refused(_DAMAGED)
            return _letter(compound, [], compound.root, _MAIL_HEADER)
    except (OSError, struct.error) as error:
        raise Refused(_DAMAGED) from error


def _letter(compound: Any, path: Sequence[str], folder: Any, header: int) -> Letter:
    attachments = [
        _attachment(compound, [*path, each.name], each) for each in folder.kids if each.name.startswith("__attach")
    ]
    counts = [*path, _SHORT_PROPERTIES]
    if compound.exists(counts) and int.from_bytes(_read(compound, counts)[20:24], "little") > len(attachments):
        raise Refused(_DAMAGED)  # olefile passes over a folder that it cannot read
    return mapi.letter_of(_properties(compound, path, folder, header), attachments)


def _attachment(compound: Any, path: Sequence[str], folder: Any) -> mapi.Properties | Letter:
    properties = _properties(compound, path, folder, _ATTACHMENT_HEADER)
    for inner in (each for each in folder.kids if each.entry_type == olefile.STGTY_STORAGE):
        if any(each.name.startswith("__") for each in inner.kids):
            return _letter(compound, [*path, inner.name], inner, _INNER_MAIL_HEADER)
        if compound.exists(pasted := [*path, inner.name, "CONTENTS"]):  # a picture or a PDF, in a Rich Text mail
            return {**properties, mapi.CONTENT: _read(compound, pasted)}
    return properties


def _properties(compound: Any, path: Sequence[str], folder: Any, header: int) -> mapi.Properties:
    properties: dict[int, bytes | str | int] = {}
    for entry in (each for each in folder.kids if each.entry_type == olefile.STGTY_STREAM):
        value = _read(compound, [*path, entry.name])
        if named := _STREAM.fullmatch(entry.name):
            is_text = int(named[2], 16) == mapi.UNICODE
            properties[int(named[1], 16)] = value.decode("utf-16-le", "replace") if is_text else value
        elif entry.name == _SHORT_PROPERTIES:
            for start in range(header, len(value) - 15, 16):
                kind, name, number = struct.unpack_from("<HH4x8s", value, start)
                if kind in _NUMBERS:
                    properties[name] = int.from_bytes(number[: _NUMBERS[kind]], "little")
    return properties


def _read(compound: Any, path: Sequence[str]) -> bytes:
    value: bytes = compound.openstream(list(path)).read()
    if len(value) != compound.get_size(list(path)):
        raise Refused(_DAMAGED)
    return value
