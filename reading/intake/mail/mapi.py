"""Outlook's properties of a mail, which a .msg and a winmail.dat both hold."""

import email
import email.policy
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

from compressed_rtf import decompress

from foundation.text import decode
from reading.intake import formats
from reading.intake.converting.rtf_syntax import code_page
from reading.intake.mail.letter import Attachment, Body, Letter
from reading.intake.mail.mime import headers_of

# By property id. Bytes are binary, or text in the mail's code page.
Properties = Mapping[int, bytes | str | int]

SUBJECT, BODY, CONTENT, SHORT_NAME, CODE_PAGE = 0x0037, 0x1000, 0x3701, 0x3704, 0x3FFD
UNICODE, OBJECT = 0x001F, 0x000D  # types of property
_SENT, _TRANSPORT_HEADERS, _SENDER, _SENDER_ADDRESSES, _TO = 0x0039, 0x007D, 0x0C1A, (0x5D01, 0x0C1F), 0x0E04
_RTF, _HTML, _HTML_CODE_PAGE = 0x1009, 0x1013, 0x3FDE
_NAMES, _CONTENT_ID = (0x3707, SHORT_NAME, 0x3001), 0x3712
_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)


def letter_of(mail: Properties, attachments: list[Properties | Letter]) -> Letter:
    files = [each if isinstance(each, Letter) else _attachment(each, mail) for each in attachments]
    return Letter(_headers(mail), [_body(mail)], files)


def _headers(mail: Properties) -> dict[str, str]:
    address = next((each for name in _SENDER_ADDRESSES if "@" in (each := _text(mail, name, mail))), "")
    headers = {"From": _text(mail, _SENDER, mail) + (f" <{address}>" if address else ""), "To": _text(mail, _TO, mail)}
    if isinstance(sent := mail.get(_SENT), int) and 0 < sent < 2**61:
        headers["Date"] = format_datetime(_EPOCH + timedelta(microseconds=sent // 10))
    received = email.message_from_string(_text(mail, _TRANSPORT_HEADERS, mail), policy=email.policy.default)
    return headers | headers_of(received) | {"Subject": _text(mail, SUBJECT, mail)}


def _body(mail: Properties) -> Body:
    """The richest form, since the plain one shows struck words as live."""
    if page := _text(mail, _HTML, {CODE_PAGE: mail.get(_HTML_CODE_PAGE, "")}):
        return Body(formats.HTML, page)
    if isinstance(rtf := mail.get(_RTF), bytes) and rtf:
        return Body(formats.RTF, decompress(rtf))
    return Body(formats.TEXT, _text(mail, BODY, mail))


def _attachment(file: Properties, mail: Properties) -> Attachment:
    name = next(filter(None, (_text(file, each, mail) for each in _NAMES)), "")
    if not isinstance(data := file.get(CONTENT), bytes):
        refusal = "The mail holds only a link to this file, or a pasted object. Open it in Outlook, and save it."
        return Attachment(name, b"", refusal=refusal)
    return Attachment(name, data, is_embedded=_CONTENT_ID in file and formats.signature(data) in formats.PICTURES)


def _text(properties: Properties, name: int, mail: Properties) -> str:
    value, page = properties.get(name, ""), mail.get(CODE_PAGE)
    if isinstance(value, bytes):
        value = value.rstrip(b"\0")
        value = value.decode(code_page(page), "replace") if isinstance(page, int) else decode(value)
    return str(value).rstrip("\0")
