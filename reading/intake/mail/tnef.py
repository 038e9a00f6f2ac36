"""winmail.dat, in which Outlook wraps a Rich Text mail and its attachments. The format is [MS-OXTNEF]."""

import io

from reading.intake import formats
from reading.intake.mail import mapi
from reading.intake.mail.letter import Letter
from reading.intake.refusal import Refused

_Properties = dict[int, bytes | str | int]
_MAIL_LEVEL, _NEW_ATTACHMENT, _CODE_PAGE, _PROPERTY_LISTS = 1, 0x9002, 0x9007, (0x9003, 0x9005)
_AS_PROPERTY = {0x8004: mapi.SUBJECT, 0x800C: mapi.BODY, 0x800F: mapi.CONTENT, 0x8010: mapi.SHORT_NAME}
_FIXED_SIZES = dict.fromkeys((1, 2, 3, 4, 10, 11), 4) | dict.fromkeys((5, 6, 7, 20, 64), 8) | {72: 16}
_SEVERAL, _FIRST_NAMED, _GUID = 0x1000, 0x8000, 16


class _Source(io.BytesIO):
    def take(self, size: int) -> bytes:
        if len(taken := self.read(size)) < size:
            raise Refused("The winmail.dat is damaged or cut short. Ask for the mail again, not in Rich Text.")
        return taken

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little")

    def padded(self) -> bytes:
        value = self.take(self.number())
        self.read(-len(value) % 4)
        return value


def from_tnef(data: bytes) -> Letter:
    source = _Source(data)
    source.take(6)
    mail: _Properties = {}
    attachments: list[_Properties] = []
    while data[source.tell() : source.tell() + 3].strip(b"\r\n\0"):  # some programs end the file with a line break
        level, name, _ = source.number(1), source.number(2), source.number(2)
        value, _ = source.take(source.number()), source.take(2)
        if level != _MAIL_LEVEL and (name == _NEW_ATTACHMENT or not attachments):
            attachments.append({})
        owner = mail if level == _MAIL_LEVEL else attachments[-1]
        if name in _PROPERTY_LISTS:
            owner |= _properties(_Source(value))
        elif name == _CODE_PAGE:
            owner[mapi.CODE_PAGE] = _Source(value).number()
        elif name in _AS_PROPERTY:
            owner[_AS_PROPERTY[name]] = value
    return mapi.letter_of(mail, [_opened(each) for each in attachments])


def _opened(attachment: _Properties) -> mapi.Properties | Letter:
    content = attachment.get(mapi.CONTENT)
    return (
        from_tnef(content) if isinstance(content, bytes) and formats.signature(content) == formats.TNEF else attachment
    )


def _properties(source: _Source) -> _Properties:
    properties: _Properties = {}
    for _ in range(source.number()):
        kind, name = source.number(2), source.number(2)
        if name >= _FIRST_NAMED:
            source.take(_GUID)
            read_name = source.padded if source.number() else source.number
            read_name()
        size = _FIXED_SIZES.get(kind & ~_SEVERAL)
        for _ in range(source.number() if kind & _SEVERAL or not size else 1):
            value = source.number(size) if size else source.padded()
            if isinstance(value, bytes) and kind in (mapi.UNICODE, mapi.OBJECT):
                properties[name] = value[_GUID:] if kind == mapi.OBJECT else value.decode("utf-16-le", "replace")
            else:
                properties[name] = value
    return properties
