"""The files inside a ZIP, a mail or a PDF."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

from reading.intake import formats, refusal
from reading.intake.members import Member
from reading.intake.refusal import Refused

# A data room's ZIP: how many times its own size it may unpack to, and how many files it may hold.
MOST_GROWTH, MOST_IN_A_ROOM = 10, 10_000

_CLUTTER = {".ds_store", "thumbs.db", "desktop.ini"}
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


@dataclass
class _Allowance:
    """What one upload may still expand to, across every level of nesting."""

    most_bytes: int
    most_members: int
    size: int = 0
    members: int = 0

    def spend(self, size: int) -> None:
        self.size += size
        self.members += 1
        if self.size > self.most_bytes:
            limit = self.most_bytes // refusal.MEGABYTE
            raise Refused(f"The archive unpacks to more than the limit of {limit} MB. Split it.")
        if self.members > self.most_members:
            raise Refused(f"The archive holds more than the limit of {self.most_members:,} files. Split it.")


def unpack(name: str, data: bytes) -> list[Member]:
    """The documents in a file, never none. One that cannot be had carries its refusal, so that the rest go on."""
    allowance = _Allowance(refusal.MAX_EXPANDED_BYTES, refusal.MAX_MEMBERS)
    return _expand(Member("", data), allowance, depth=0)


def files_in(archive: BinaryIO) -> Iterator[Member]:
    """A data room's ZIP, a file at a time, so that it may be far larger than memory. Only a ZIP in it is opened.

    Raises Refused for the archive as a whole, before its first file.
    """
    size = archive.seek(0, io.SEEK_END)
    return _files_in(archive, "", _Allowance(max(refusal.MAX_EXPANDED_BYTES, MOST_GROWTH * size), MOST_IN_A_ROOM), 0)


def _files_in(archive: BinaryIO, parent: str, allowance: _Allowance, depth: int) -> Iterator[Member]:
    for member in _placed(_zip_members(archive, allowance), parent):
        if member.refusal or formats.media_type(member.data) != formats.ZIP:
            yield member
            continue
        try:
            _check_depth(depth + 1)
            yield from _files_in(io.BytesIO(member.data), member.path, allowance, depth + 1)
        except Refused as refused:
            yield Member(member.path, member.data, refused.reason)


def _check_depth(depth: int) -> None:
    if depth >= refusal.MAX_NESTING:
        raise Refused(f"Archives and mails are nested more than {refusal.MAX_NESTING} deep. Unpack this one.")


def _expand(member: Member, allowance: _Allowance, depth: int) -> list[Member]:
    if member.refusal:
        return [member]
    try:
        refusal.check_size(len(member.data))
        kind = formats.media_type(member.data)
        attached = _pdf_members(member.data, allowance) if kind == formats.PDF else []
        if kind not in formats.CONTAINERS and not attached:
            return [member]
        _check_depth(depth)
        if kind == formats.ZIP:
            children = list(_zip_members(io.BytesIO(member.data), allowance))
        else:
            children = attached or _mail(kind, member.data, allowance)
    except Refused as refused:
        return [Member(member.path, member.data, refused.reason)]
    return [found for child in _placed(children, member.path) for found in _expand(child, allowance, depth + 1)]


def _placed(children: Iterable[Member], parent: str) -> Iterator[Member]:
    """Two attachments may share a name; their paths must not."""
    taken: set[str] = set()
    for child in children:
        name = "".join(letter for letter in child.path.replace("\\", "/") if letter.isprintable())
        name = "/".join(part for part in name.split("/") if part not in ("", ".", "..")) or "unnamed"
        path, copy = name, 1
        while path in taken:
            copy += 1
            path = f"{name} ({copy})"
        taken.add(path)
        yield Member(f"{parent}/{path}" if parent else path, child.data, child.refusal)


def _pdf_members(data: bytes, allowance: _Allowance) -> list[Member]:
    from reading.intake.pdf.attachments import pdf_members

    return [Member(*each) for each in pdf_members(data, allowance.spend)]


def _mail(kind: str, data: bytes, allowance: _Allowance) -> list[Member]:
    from reading.intake.mail import mail_members

    members = mail_members(kind, data)
    for member in members:
        allowance.spend(len(member.data))
    return members


def _zip_members(stream: BinaryIO, allowance: _Allowance) -> Iterator[Member]:
    try:
        archive = zipfile.ZipFile(stream)
    except _ZIP_FAULTS as error:
        raise Refused("The ZIP is damaged or cut short. Ask for it again.") from error
    with archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir() and not is_clutter(entry.filename)]
        if not entries:
            raise Refused("The ZIP holds no files.")
        for entry in entries:
            allowance.spend(entry.file_size if entry.file_size <= refusal.MAX_FILE_BYTES else 0)
        yield from (_zip_member(archive, entry) for entry in entries)


def _zip_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Member:
    try:
        refusal.check_size(entry.file_size)
        if entry.flag_bits & 1:
            raise Refused("The ZIP is locked with a password. Unpack it and upload its files.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The other methods inflate without bound, whatever size the entry declares.
            raise Refused("The ZIP uses an unusual compression method. Unpack it and upload its files.")
        with archive.open(entry) as stream:
            return Member(entry.filename, stream.read(entry.file_size))
    except Refused as refused:
        return Member(entry.filename, b"", refused.reason)
    except _ZIP_FAULTS:
        return Member(entry.filename, b"", "This file is damaged inside the ZIP. Ask for it again.")


def is_clutter(path: str) -> bool:
    parts = path.replace("\\", "/").split("/")
    return "__MACOSX" in parts or parts[-1].lower() in _CLUTTER or parts[-1].startswith(("._", "~$"))
