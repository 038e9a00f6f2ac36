"""The ZIP of XML that a DOCX or an ODT is."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError, fromstring

from reading.intake.refusal import MAX_FILE_BYTES, MAX_WORD_XML_BYTES, MEGABYTE, Refused

DAMAGED = "The document is damaged or cut short. Ask for it again, or open it and save it anew."
_FAULTS = (zipfile.BadZipFile, zlib.error, ParseError, EOFError, OSError, ValueError, LookupError, RuntimeError)


@dataclass
class Allowance:
    """What a document may still unpack to, with the documents inside it."""

    xml: int = MAX_WORD_XML_BYTES
    other: int = MAX_FILE_BYTES


class Archive:
    """Names lose their namespaces, so that transitional and strict files read alike."""

    def __init__(self, data: bytes, allowance: Allowance) -> None:
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _FAULTS as error:
            raise Refused(DAMAGED) from error
        self._entries = {entry.filename: entry for entry in self._archive.infolist()}
        self._allowance = allowance

    def content(self, path: str) -> bytes:
        """A picture or an inner document; no bytes where it is kept outside the file."""
        if path not in self._entries:
            return b""
        self._allowance.other -= self._entries[path].file_size
        if self._allowance.other < 0:
            raise Refused(f"The document's pictures unpack to more than the limit of {MAX_FILE_BYTES // MEGABYTE} MB.")
        return self._read(self._entries[path])

    def xml(self, path: str) -> Element:
        if path not in self._entries:
            return Element("missing")
        self._allowance.xml -= self._entries[path].file_size
        if self._allowance.xml < 0:
            raise Refused(f"The document's text unpacks to more than the limit of {MAX_WORD_XML_BYTES // MEGABYTE} MB.")
        source = self._read(self._entries[path])
        if b"<!DOCTYPE" in source.replace(b"\x00", b""):  # Word writes none, and its entities can expand without end
            raise Refused(DAMAGED)
        try:
            root = fromstring(source)
        except _FAULTS as error:
            raise Refused(DAMAGED) from error
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
        return root

    def _read(self, entry: zipfile.ZipInfo) -> bytes:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused(DAMAGED)
        try:
            with self._archive.open(entry) as stream:
                return stream.read(entry.file_size)
        except _FAULTS as error:
            raise Refused(DAMAGED) from error
