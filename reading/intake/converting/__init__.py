"""Other word processors' formats, rewritten as DOCX so that one reader decides what every strike, field and box means.

RTF, ODT and HTML are rewritten here, because the libraries for them drop tracked deletions or give them as live text.
"""

from tempfile import TemporaryDirectory

from reading.intake import formats
from reading.intake.opener import opened_apart

_NAMES = {formats.RTF: "RTF file", formats.ODT: "OpenDocument file"}


def as_docx(kind: str, data: bytes) -> bytes:
    if kind == formats.DOC:
        with TemporaryDirectory() as folder:  # made here, so that it is erased even if the other process is killed
            return opened_apart("Word 97-2003 file", _convert_doc, data, folder)
    return data if kind == formats.DOCX else opened_apart(_NAMES.get(kind, "HTML"), _convert, kind, data)


def _convert_doc(data: bytes, folder: str) -> bytes:
    from reading.intake.converting.doc import from_doc

    return from_doc(data, folder)


def _convert(kind: str, data: bytes) -> bytes:
    from reading.intake.converting import odt, rtf, web

    converters = {
        formats.RTF: rtf.from_rtf,
        formats.ODT: odt.from_odt,
        formats.HTML: web.from_html,
        formats.MAIL: web.from_web_archive,
        formats.TEXT: web.from_text,
    }
    return converters[kind](data)
