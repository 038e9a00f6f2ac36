"""A mail as it travels, and as an .eml holds it."""

import email
import email.policy
import re
from collections.abc import Iterator
from email.message import EmailMessage, Message

from foundation.text import decode
from reading.intake.mail.letter import HEADERS, Attachment, Body, Letter
from reading.intake.refusal import Refused

DATA_URI = re.compile(r"data:image/(\w+)[^,\s\"']*;base64,([\w+/=%\s]*)", re.IGNORECASE | re.ASCII)
_NOT_DOCUMENTS = ("pkcs7-signature", "pgp-signature", "vcard", "calendar")
_PADDED = re.compile(rb"(?:.*[ \t]\r?\n){3}")
_SHOWN_WORD = re.compile(r"(?:^|>)[^<>]*\w")


def from_mime(data: bytes) -> Letter:
    try:
        message = email.message_from_bytes(_as_sent(data), policy=email.policy.default)
        leaves = [leaf for leaf in _leaves(message) if not leaf.get_content_subtype().endswith(_NOT_DOCUMENTS)]
        return Letter(
            headers_of(message),
            [Body(leaf.get_content_type(), text_of(leaf)) for leaf in leaves if _is_body(leaf)],
            [_attachment(leaf) for leaf in leaves if not _is_body(leaf)],
        )
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError) as error:
        raise Refused("The mail is damaged. Save its attachments and upload those.") from error


def _as_sent(data: bytes) -> bytes:
    """Python's parser loses the parts of a mail whose lines were all padded with spaces, or end in a bare CR."""
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    is_altered = _PADDED.match(data) or b"\n" not in data
    return b"\n".join(line.rstrip() for line in data.splitlines()) if is_altered else data


def headers_of(message: Message) -> dict[str, str]:
    return {name: str(message[name]) for name in HEADERS if message[name]}


def text_of(part: EmailMessage) -> str:
    try:
        return _content(part).decode(part.get_content_charset() or "utf-8")
    except (LookupError, UnicodeDecodeError):
        return decode(_content(part))


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """Of a body that comes in two forms, people see the HTML, and only that can show a strike."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    children = [child for child in part.iter_parts() if isinstance(child, EmailMessage)]
    leaves = [leaf for child in children for leaf in _leaves(child)]
    if part.get_content_subtype() == "alternative":
        pages = [leaf for leaf in leaves if _is_body(leaf) and leaf.get_content_subtype() == "html"]
        if any(_SHOWN_WORD.search(text_of(page)) for page in pages):
            leaves = [leaf for leaf in leaves if leaf in pages or not _is_body(leaf)]
    yield from leaves


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not (part.get_filename() or part.is_attachment())


def _attachment(part: EmailMessage) -> Attachment:
    is_embedded = part.get_content_maintype() == "image" and bool(part["Content-ID"]) and not part.is_attachment()
    return Attachment(part.get_filename() or "", _content(part), is_embedded)


def _content(part: EmailMessage) -> bytes:
    if part.is_multipart():  # a forwarded mail
        inner = part.get_payload(0)
        return b"MIME-Version: 1.0\n" + inner.as_bytes() if isinstance(inner, EmailMessage) else b""
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""
