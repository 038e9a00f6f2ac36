"""What kind of file these bytes are."""

import io
import re
import zipfile

import puremagic

from reading.intake.plain import is_text

PDF = "application/pdf"
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
ZIP = "application/zip"
MAIL = "message/rfc822"
TEXT = "text/plain"
HTML = "text/html"
RTF = "application/rtf"
DOC = "application/msword"
OLE = "application/x-ole-storage"
LOCKED = "application/x-ole-encrypted"
PICTURES = frozenset({"image/jpeg", "image/png", "image/tiff", "image/gif", "image/bmp", "image/webp"})
UNKNOWN = "application/octet-stream"

_SAVE_AS = "Save it as PDF or DOCX."
_REPACK = "Unpack it, or pack its files as a ZIP."
UNSUPPORTED = {
    DOC: f"This is a Word 97-2003 file (.doc). {_SAVE_AS}",
    RTF: f"This is a Rich Text file (.rtf). {_SAVE_AS}",
    "application/vnd.oasis.opendocument": f"This is an OpenDocument file. {_SAVE_AS}",
    "application/vnd.apple.pages": f"This is an Apple Pages or Numbers file. {_SAVE_AS}",
    "application/vnd.ms-excel": "This is a spreadsheet. Import it if it is a rent roll; save a certificate as PDF.",
    "application/vnd.ms-powerpoint": "This is a slide deck. Save it as PDF.",
    "application/vnd.ms-xpsdocument": "This is an XPS document. Print it to PDF.",
    "application/vnd.ms-outlook": "This is an Outlook message (.msg). Save it as .eml, or save its attachments.",
    LOCKED: "This Office file is locked with a password. Save a copy without the password.",
    OLE: f"This is an old Microsoft Office file. {_SAVE_AS}",
    "application/x-7z-compressed": f"This is a 7-Zip archive. {_REPACK}",
    "application/vnd.rar": f"This is a RAR archive. {_REPACK}",
    "application/gzip": f"This is a gzip archive. {_REPACK}",
    "image/heic": "This is a HEIC or AVIF photo. Export it as JPEG.",
    HTML: "This is a web page (HTML). Print it to PDF.",
    UNKNOWN: "The file is of an unknown type, or damaged. Save it as PDF, DOCX, JPEG, PNG, TIFF or plain text.",
}

# puremagic's names for the types that are read or refused by name. It knows many more, some by two ordinary letters.
_KNOWN = {kind: kind for kind in (PDF, ZIP, OLE, *PICTURES, *UNSUPPORTED) if kind != UNKNOWN} | {
    "image/x-ms-bmp": "image/bmp",
    "image/heif": "image/heic",
    "image/avif": "image/heic",
    "application/x-gzip": "application/gzip",
}
_PACKAGE_PARTS = {
    "word/document": DOCX,
    "xl/workbook": "application/vnd.ms-excel",
    "ppt/presentation": "application/vnd.ms-powerpoint",
    "META-INF/manifest.xml": "application/vnd.oasis.opendocument",
    "Index/Document.iwa": "application/vnd.apple.pages",
    "FixedDocumentSequence": "application/vnd.ms-xpsdocument",
}
_OLE_STREAMS = {
    "EncryptedPackage": LOCKED,
    "__substg1.0_": "application/vnd.ms-outlook",
    "WordDocument": DOC,
    "Workbook": "application/vnd.ms-excel",
}
_FIRST_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:From \S|[A-Za-z][\w-]*:)")
# A letter may open with "To:" and "From:"; only a mail program writes these.
_MAIL_HEADER = re.compile(rb"(?im)^(?:MIME-Version: *1|Message-ID:\s*<|Content-Type: *\w+/|Received: from)")
# puremagic knows a web page only in some spellings, and with nothing before it.
_WEB_PAGE = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)")
# PDF viewers allow a printer's or a server's lines before the header.
_LATE_PDF_HEADER = re.compile(rb"\A\s*%PDF-|%PDF-\d\.\d *[\r\n]")


def media_type(data: bytes) -> str:
    kind = signature(data)
    if kind == ZIP:
        return _package_type(data)
    if kind == OLE:
        return next((inner for name, inner in _OLE_STREAMS.items() if name.encode("utf-16-le") in data), OLE)
    if kind:
        return kind
    if _WEB_PAGE.match(data):
        return HTML
    if _is_mail(data):
        return MAIL
    if _LATE_PDF_HEADER.search(data[:1024]):
        return PDF
    return TEXT if is_text(data) else UNKNOWN


def signature(data: bytes) -> str | None:
    """What the first bytes say. An Office file is ZIP or OLE here, whatever is inside it."""
    try:
        matches = puremagic.magic_string(data)
    except (puremagic.PureError, ValueError):
        return None
    kinds = [_KNOWN[each.mime_type] for each in matches if each.mime_type in _KNOWN and not _is_chance(each, data)]
    return next((kind for kind in (ZIP, OLE, *kinds) if kind in kinds), None)


def _is_chance(match: puremagic.PureMagicWithConfidence, data: bytes) -> bool:
    """The words "BMW of Ohio" open like a bitmap and "I Irma" like a TIFF; a WAV opens like a WebP."""
    opens_like_words = match.byte_match in (b"BM", b"I I") and b"\0" not in data[:16]
    return opens_like_words or match.byte_match == b"RIFF" or not 0 <= match.offset <= 8


def _package_type(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
    except (zipfile.BadZipFile, ValueError, OSError, NotImplementedError):
        return DOCX if b"[Content_Types].xml" in data[:4096] else ZIP
    if not {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}.intersection(names):
        return ZIP
    return next((kind for part, kind in _PACKAGE_PARTS.items() if any(n.startswith(part) for n in names)), ZIP)


def _is_mail(data: bytes) -> bool:
    if not _FIRST_HEADER.match(data):
        return False
    headers = re.split(rb"\r?\n\r?\n", data[:65536].lstrip(), maxsplit=1)[0]
    return bool(_MAIL_HEADER.search(headers))
