"""A mail's own words and its attachments."""

import email
import email.policy
import re
from collections.abc import Iterator
from email.message import EmailMessage

import html_text
from lxml import etree, html

from foundation.text import decode
from reading.intake.refusal import Refused

BODY_NAME = "message.txt"
_LOGO_BYTES = 30_000
_NOT_DOCUMENTS = ("pkcs7-signature", "pgp-signature", "vcard", "calendar")
# html-text puts a space at every tag, and mail programs change style in the middle of a word or an amount.
_INLINE_TAGS = ("a", "b", "big", "em", "font", "i", "ins", "mark", "small", "span", "strong", "sub", "sup", "u", "wbr")
_CLOSING_TAGS = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)


def mail_parts(data: bytes) -> list[tuple[str, bytes]]:
    try:
        message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default)
        parts = list(_parts(message))
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError) as error:
        raise Refused("The mail is damaged. Save its attachments and upload those.") from error
    if not parts:
        raise Refused("The mail has no words and no attachments.")
    return parts


def _parts(message: EmailMessage) -> Iterator[tuple[str, bytes]]:
    leaves = list(_leaves(message))
    # Apple Mail cuts the body in pieces around each attachment.
    words = "\n".join(_words(part) for part in leaves if _is_body(part)).strip()
    if re.search(r"\w", words):
        headers = "".join(f"{name}: {message[name]}\n" for name in ("From", "To", "Date", "Subject") if message[name])
        yield BODY_NAME, f"{headers}\n{words}\n".encode(errors="replace")
    attachments = [part for part in leaves if not _is_body(part) and not _is_decoration(part)]
    for number, part in enumerate(attachments, 1):
        yield part.get_filename() or f"attachment-{number}", _content(part)


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    children = [child for child in part.iter_parts() if isinstance(child, EmailMessage)]
    leaves = [leaf for child in children for leaf in _leaves(child)]
    if part.get_content_subtype() == "alternative":
        plain = [leaf for leaf in leaves if leaf.get_content_type() == "text/plain" and _words(leaf).strip()]
        leaves = [leaf for leaf in leaves if not plain or leaf in plain or not _is_body(leaf)]
    yield from leaves


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not (part.get_filename() or part.is_attachment())


def _is_decoration(part: EmailMessage) -> bool:
    """A signature, a business card or a logo. A pasted photo of a page is far larger than a logo."""
    if part.get_content_subtype().endswith(_NOT_DOCUMENTS):
        return True
    embedded = part.get_content_maintype() == "image" and part["Content-ID"] and not part.is_attachment()
    return bool(embedded) and len(_content(part)) < _LOGO_BYTES and _is_small_picture(_content(part))


def _is_small_picture(data: bytes) -> bool:
    from PIL import Image, ImageFile

    parser = ImageFile.Parser()
    try:
        parser.feed(data[:4096])
    except (OSError, Image.DecompressionBombError):
        return False
    return parser.image is None or min(parser.image.size) < 500


def _content(part: EmailMessage) -> bytes:
    if part.is_multipart():  # a forwarded mail
        inner = part.get_payload(0)
        return b"MIME-Version: 1.0\n" + inner.as_bytes() if isinstance(inner, EmailMessage) else b""
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _words(part: EmailMessage) -> str:
    try:
        text = _content(part).decode(part.get_content_charset() or "utf-8")
    except (LookupError, UnicodeDecodeError):
        text = decode(_content(part))
    return _html_words(text) if part.get_content_subtype() == "html" else text


def _html_words(text: str) -> str:
    """html-text's own parsing drops what follows </html>, where relays add words, and what is nested 255 deep."""
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    page = etree.fromstring(b"<html>" + _CLOSING_TAGS.sub("", text).encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise ValueError("The parser gave up before the end.")
    etree.strip_tags(page, etree.Comment, *_INLINE_TAGS)
    return html_text.extract_text(page)
