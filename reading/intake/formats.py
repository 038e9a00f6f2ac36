"""What kind of file these bytes are."""

import io
import re
import zipfile

from reading.intake.plain import is_text

PDF = "application/pdf"
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
ZIP = "application/zip"
MAIL = "message/rfc822"
TEXT = "text/plain"
PICTURES = frozenset({"image/jpeg", "image/png", "image/tiff", "image/gif", "image/bmp", "image/webp"})
UNKNOWN = "application/octet-stream"

_SAVE_AS = "Save it as PDF or DOCX."
_REPACK = "Unpack it, or pack its files as a ZIP."
UNSUPPORTED = {
    "application/msword": f"This is a Word 97-2003 file (.doc). {_SAVE_AS}",
    "application/rtf": f"This is a Rich Text file (.rtf). {_SAVE_AS}",
    "application/vnd.oasis.opendocument": f"This is an OpenDocument file. {_SAVE_AS}",
    "application/vnd.apple.pages": f"This is an Apple Pages or Numbers file. {_SAVE_AS}",
    "application/vnd.ms-excel": "This is a spreadsheet. Import it if it is a rent roll; save a certificate as PDF.",
    "application/vnd.ms-powerpoint": "This is a slide deck. Save it as PDF.",
    "application/vnd.ms-xpsdocument": "This is an XPS document. Print it to PDF.",
    "application/vnd.ms-outlook": "This is an Outlook message (.msg). Save it as .eml, or save its attachments.",
    "application/x-ole-encrypted": "This Office file is locked with a password. Save a copy without the password.",
    "application/x-ole-storage": f"This is an old Microsoft Office file. {_SAVE_AS}",
    "application/x-7z-compressed": f"This is a 7-Zip archive. {_REPACK}",
    "application/vnd.rar": f"This is a RAR archive. {_REPACK}",
    "application/gzip": f"This is a gzip archive. {_REPACK}",
    "image/heic": "This is a HEIC or AVIF photo. Export it as JPEG.",
    "text/html": "This is a web page (HTML). Print it to PDF.",
    UNKNOWN: "The file is of an unknown type, or damaged. Save it as PDF, DOCX, JPEG, PNG, TIFF or plain text.",
}

_SIGNATURES = [
    (re.compile(pattern, re.DOTALL), kind)
    for pattern, kind in (
        (rb"\xff\xd8\xff", "image/jpeg"),
        (rb"\x89PNG", "image/png"),
        (rb"II[*+]\x00|MM\x00[*+]", "image/tiff"),
        (rb"GIF8[79]a", "image/gif"),
        (rb"BM.{4}\x00{4}", "image/bmp"),
        (rb"RIFF.{4}WEBP", "image/webp"),
        (rb".{4}ftyp(?:hei|hev|mif|msf|avi)", "image/heic"),
        (rb"\{\\rtf", "application/rtf"),
        (rb"7z\xbc\xaf", "application/x-7z-compressed"),
        (rb"Rar!\x1a", "application/vnd.rar"),
        (rb"\x1f\x8b", "application/gzip"),
        (rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)", "text/html"),
    )
]
_PACKAGE_PARTS = {
    "word/document": DOCX,
    "xl/workbook": "application/vnd.ms-excel",
    "ppt/presentation": "application/vnd.ms-powerpoint",
    "META-INF/manifest.xml": "application/vnd.oasis.opendocument",
    "Index/Document.iwa": "application/vnd.apple.pages",
    "FixedDocumentSequence": "application/vnd.ms-xpsdocument",
}
_OLE_STREAMS = {
    "EncryptedPackage": "application/x-ole-encrypted",
    "__substg1.0_": "application/vnd.ms-outlook",
    "WordDocument": "application/msword",
    "Workbook": "application/vnd.ms-excel",
}
_FIRST_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:From \S|[A-Za-z][\w-]*:)")
# A letter may open with "To:" and "From:"; only a mail program writes these.
_MAIL_HEADER = re.compile(rb"(?im)^(?:MIME-Version: *1|Message-ID:\s*<|Content-Type: *\w+/|Received: from)")


def media_type(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _package_type(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        streams = (kind for name, kind in _OLE_STREAMS.items() if name.encode("utf-16-le") in data)
        return next(streams, "application/x-ole-storage")
    for signature, kind in _SIGNATURES:
        if signature.match(data):
            return kind
    if _is_mail(data):
        return MAIL
    if re.search(rb"\A\s*%PDF-|%PDF-\d\.\d *[\r\n]", data[:1024]):
        return PDF
    return TEXT if is_text(data) else UNKNOWN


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
