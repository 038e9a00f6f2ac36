"""What kind of file these bytes are."""

import io
import re
import zipfile
import zlib
from itertools import takewhile

import puremagic

from reading.intake.plain import is_text

PDF = "application/pdf"
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
ZIP = "application/zip"
ODT = "application/vnd.oasis.opendocument.text"
MAIL = "message/rfc822"
MSG = "application/vnd.ms-outlook"
TNEF = "application/vnd.ms-tnef"
TEXT = "text/plain"
HTML = "text/html"
RTF = "application/rtf"
DOC = "application/msword"
OLE = "application/x-ole-storage"
LOCKED = "application/x-ole-encrypted"
HEIC = "image/heic"
PICTURES = frozenset(
    {"image/jpeg", "image/png", "image/tiff", "image/gif", "image/bmp", "image/webp", "image/avif", HEIC}
)
WORD_PROCESSED = frozenset({DOCX, DOC, RTF, ODT, HTML})
CONTAINERS = frozenset({ZIP, MAIL, MSG, TNEF})
UNKNOWN = "application/octet-stream"

_WORD_XML = "application/xml"
_SAVE_AS = "Save it as PDF or DOCX."
_REPACK = "Unpack it, or pack its files as a ZIP."
UNSUPPORTED = {
    _WORD_XML: f"This is a word processor's XML file. {_SAVE_AS}",
    "application/vnd.oasis.opendocument": "This is an OpenDocument spreadsheet, slide deck or drawing. Save it as PDF.",
    "application/vnd.apple.pages": f"This is an Apple Pages or Numbers file. {_SAVE_AS}",
    "application/vnd.ms-excel": "This is a spreadsheet. Import it if it is a rent roll; save a certificate as PDF.",
    "application/vnd.ms-powerpoint": "This is a slide deck. Save it as PDF.",
    "application/vnd.ms-xpsdocument": "This is an XPS document. Print it to PDF.",
    LOCKED: "This Office file is locked with a password. Save a copy without the password.",
    OLE: f"This Microsoft Office file is damaged, or of a kind that is not read. {_SAVE_AS}",
    "application/x-7z-compressed": f"This is a 7-Zip archive. {_REPACK}",
    "application/vnd.rar": f"This is a RAR archive. {_REPACK}",
    "application/gzip": f"This is a gzip archive. {_REPACK}",
    UNKNOWN: "The file is of an unknown type, or damaged. Save it as PDF, DOCX, JPEG, PNG, TIFF or plain text.",
}

# puremagic's names for the types that are read or refused by name. It knows many more, some by two ordinary letters.
_KNOWN = {
    kind: kind for kind in (PDF, ZIP, OLE, RTF, DOC, HTML, *PICTURES, *UNSUPPORTED) if kind not in (UNKNOWN, _WORD_XML)
} | {
    "image/x-ms-bmp": "image/bmp",
    "image/heif": HEIC,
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
    "__substg1.0_": MSG,
    "EncryptedPackage": LOCKED,
    "WordDocument": DOC,
    "Workbook": "application/vnd.ms-excel",
}
_WORD_CLASS = bytes.fromhex("0609020000000000c000000000000046")
_TNEF_SIGNATURE = b"\x78\x9f\x3e\x22"
_FLAT_DOCUMENT = re.compile(
    rb"<\?mso-application progid=.Word\.Document|office:mimetype=.application/vnd\.oasis\.opendocument\.text"
)
_FIRST_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:From \S|[A-Za-z][\w-]*:)")
# A letter may open with "To:" and "From:"; only a mail program writes these.
_MAIL_HEADER = re.compile(rb"(?im)^(?:MIME-Version: *1|Message-ID:\s*<|Content-Type: *\w+/|Received: from)")
# puremagic knows a web page only in some spellings, and with nothing before it.
_WEB_PAGE = re.compile(
    rb"(?i)(?:\xef\xbb\xbf|\xff\xfe)?\s*(?:<[?!][^>]*>\s*)*"
    rb"<(?:!doctype html|html|(?:head|body|meta|p|div|table|span|h\d)[\s>])"
)
_LATE_RTF_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
# PDF viewers allow a printer's or a server's lines before the header.
_LATE_PDF_HEADER = re.compile(rb"\A\s*%PDF-|%PDF-\d\.\d *[\r\n]")


def media_type(data: bytes) -> str:
    kind = signature(data)
    if kind == ZIP:
        return _package_type(data)
    if kind == OLE:
        return _compound_type(data)
    if kind:
        return kind
    if _WEB_PAGE.match(data[:4096].replace(b"\0", b"")):
        return HTML
    if _LATE_RTF_HEADER.match(data):
        return RTF
    if data.lstrip(b"\xef\xbb\xbf").startswith(b"<?xml") and _FLAT_DOCUMENT.search(data[:8192]):
        return _WORD_XML
    if _is_mail(data):
        return MAIL
    if _LATE_PDF_HEADER.search(data[:1024]):
        return PDF
    return TEXT if is_text(data) else UNKNOWN


def signature(data: bytes) -> str | None:
    """What the first bytes say. An Office file is ZIP or OLE here, whatever is inside it."""
    if data.startswith(_TNEF_SIGNATURE):
        return TNEF
    if data[4:12] == b"ftypmif1":  # the brand of a HEIF that some phones write, which puremagic lacks
        return HEIC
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


def _compound_type(data: bytes) -> str:
    """A mail may hold a Word file and a Word file a mail, so the class of the outermost storage decides first."""
    root = (int.from_bytes(data[48:52], "little") + 1) << min(int.from_bytes(data[30:32], "little"), 12)
    if data[root + 80 : root + 96] == _WORD_CLASS:
        return DOC
    return next((kind for name, kind in _OLE_STREAMS.items() if name.encode("utf-16-le") in data), OLE)


def _package_type(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            if "mimetype" in names and archive.getinfo("mimetype").compress_size < 100:
                with archive.open("mimetype") as declared:
                    if declared.read(len(ODT)) == ODT.encode():
                        return ODT
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, RuntimeError):
        return DOCX if b"[Content_Types].xml" in data[:4096] else ODT if ODT.encode() in data[:128] else ZIP
    if not {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}.intersection(names):
        return ZIP
    return next((kind for part, kind in _PACKAGE_PARTS.items() if any(n.startswith(part) for n in names)), ZIP)


def _is_mail(data: bytes) -> bool:
    if not _FIRST_HEADER.match(data):
        return False
    lines = [line.rstrip() for line in data[:65536].lstrip().splitlines()]
    headers = b"\n".join(takewhile(bool, lines))
    return bool(_MAIL_HEADER.search(headers))
