"""The parts of a Word file."""

import io
import posixpath
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError, fromstring

from reading.intake.refusal import MAX_FILE_BYTES, MAX_WORD_XML_BYTES, MEGABYTE, Refused

DAMAGED = "The Word file is damaged or cut short. Ask for it again, or open it and save it anew."
_FAULTS = (zipfile.BadZipFile, zlib.error, ParseError, EOFError, OSError, ValueError, KeyError, RuntimeError)


class Package:
    """Names lose their namespaces, so that transitional and strict files read alike."""

    def __init__(self, data: bytes) -> None:
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _FAULTS as error:
            raise Refused(DAMAGED) from error
        self._allowance, self._picture_allowance = MAX_WORD_XML_BYTES, MAX_FILE_BYTES
        main = [link.get("Target", "") for link in self._xml("_rels/.rels") if _kind(link) == "officeDocument"]
        path = main[0].lstrip("/") if main else "word/document.xml"
        self.document = self._xml(path)
        folder, name = posixpath.split(path)
        self._links = {
            link.get("Id", ""): (_kind(link), posixpath.normpath(posixpath.join(folder, link.get("Target", ""))))
            for link in self._xml(f"{folder}/_rels/{name}.rels")
            if link.get("TargetMode") != "External"
        }

    def parts(self, kind: str) -> list[Element]:
        return [self._xml(path.lstrip("/")) for each, path in self._links.values() if each == kind]

    def entries(self, kind: str, tag: str) -> list[Element]:
        return [entry for part in self.parts(kind) for entry in part.iter(tag)]

    def linked(self, link: str) -> bytes:
        """A picture's bytes, or none where it is kept outside the file."""
        path = self._links.get(link, ("", ""))[1].lstrip("/")
        if path not in self._archive.namelist():
            return b""
        self._picture_allowance -= self._archive.getinfo(path).file_size
        if self._picture_allowance < 0:
            raise Refused(f"The Word file's pictures unpack to more than the limit of {MAX_FILE_BYTES // MEGABYTE} MB.")
        return self._read(path)

    def _read(self, path: str) -> bytes:
        entry = self._archive.getinfo(path)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused(DAMAGED)
        try:
            with self._archive.open(entry) as stream:
                return stream.read(entry.file_size)
        except _FAULTS as error:
            raise Refused(DAMAGED) from error

    def _xml(self, path: str) -> Element:
        if path not in self._archive.namelist():
            return Element("missing")
        self._allowance -= self._archive.getinfo(path).file_size
        if self._allowance < 0:
            raise Refused(
                f"The Word file's text unpacks to more than the limit of {MAX_WORD_XML_BYTES // MEGABYTE} MB."
            )
        source = self._read(path)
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


def _kind(link: Element) -> str:
    return link.get("Type", "").rpartition("/")[2]


def setting(element: Element | None, path: str, default: str = "") -> str:
    found = None if element is None else element.find(path)
    return default if found is None else found.get("val", "1")


def is_on(element: Element | None, path: str) -> bool:
    return setting(element, path, "0") not in ("0", "false", "off", "none")


def whole_number(text: str, default: int = 0) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else default
