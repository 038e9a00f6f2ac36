"""Joining the parts of a long memo as they come. PdfWriter would hold every page until the last."""

import io
from collections.abc import Iterator
from typing import IO, Any

import pypdf
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)


class JoinedPdf:
    """Pages and bookmarks, which are all that a memo has. The stream must be empty."""

    def __init__(self, stream: IO[bytes], title: str) -> None:
        self._stream, self._title = stream, title
        self._offsets: list[int] = []  # of each object, by its number less one
        self._pages: list[IndirectObject] = []
        self._bookmarks: list[tuple[str, int]] = []  # with the index of the page
        self._tree = self._reserve()
        stream.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    def __len__(self) -> int:
        return len(self._pages)

    def append(self, pdf: bytes) -> None:
        with pypdf.PdfReader(io.BytesIO(pdf)) as part:
            for mark in _flattened(part.outline):
                self._bookmarks.append((mark.title, len(self) + (part.get_destination_page_number(mark) or 0)))
            copied: dict[int, IndirectObject] = {}
            for page in part.pages:
                entries = {key: self._copy(value, copied) for key, value in page.items() if key != "/Parent"}
                self._pages.append(self._write(DictionaryObject(entries | _entries(Parent=self._tree))))

    def close(self) -> None:
        pages = _entries(Type=NameObject("/Pages"), Kids=ArrayObject(self._pages), Count=NumberObject(len(self)))
        self._write(pages, self._tree)
        root = self._write(_entries(Type=NameObject("/Catalog"), Pages=self._tree, Outlines=self._write_outline()))
        about = self._write(_entries(Title=TextStringObject(self._title)))
        start, size = self._stream.tell(), len(self._offsets) + 1
        self._stream.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._stream.writelines(b"%010d 00000 n \n" % offset for offset in self._offsets)
        self._stream.write(b"trailer\n")
        _entries(Size=NumberObject(size), Root=root, Info=about).write_to_stream(self._stream)
        self._stream.write(b"\nstartxref\n%d\n%%%%EOF\n" % start)

    def _copy(self, value: Any, copied: dict[int, IndirectObject]) -> Any:
        """Writes whatever the value refers to, and gives it back with those objects' new numbers."""
        if isinstance(value, IndirectObject):
            if value.idnum not in copied:
                copied[value.idnum] = self._reserve()
                self._write(self._copy(value.get_object(), copied), copied[value.idnum])
            return copied[value.idnum]
        if isinstance(value, dict):
            value.update({key: self._copy(each, copied) for key, each in value.items()})
        elif isinstance(value, list):
            value[:] = [self._copy(each, copied) for each in value]
        return value

    def _write_outline(self) -> IndirectObject:
        outline, items = self._reserve(), [self._reserve() for _ in self._bookmarks]
        chain = [None, *items, None]
        for (title, page), before, item, after in zip(self._bookmarks, chain, items, chain[2:], strict=False):
            place = ArrayObject([self._pages[page], NameObject("/Fit")])
            self._write(
                _entries(Title=TextStringObject(title), Parent=outline, Dest=place, Prev=before, Next=after), item
            )
        return self._write(_entries(First=chain[1], Last=chain[-2], Count=NumberObject(len(items))), outline)

    def _reserve(self) -> IndirectObject:
        self._offsets.append(0)
        return IndirectObject(len(self._offsets), 0, None)

    def _write(self, value: PdfObject, reserved: IndirectObject | None = None) -> IndirectObject:
        reference = self._reserve() if reserved is None else reserved
        self._offsets[reference.idnum - 1] = self._stream.tell()
        self._stream.write(b"%d 0 obj\n" % reference.idnum)
        value.write_to_stream(self._stream)
        self._stream.write(b"\nendobj\n")
        return reference


def _entries(**entries: PdfObject | None) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items() if value is not None})


def _flattened(outline: list[Any]) -> Iterator[Any]:
    for each in outline:
        yield from _flattened(each) if isinstance(each, list) else [each]
