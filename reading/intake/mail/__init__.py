"""A mail's own words and its attachments."""

import binascii
import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from reading.intake import formats
from reading.intake.mail.letter import HEADERS, Attachment, Body, Letter
from reading.intake.mail.mime import DATA_URI, from_mime
from reading.intake.members import Member
from reading.intake.opener import opened_apart
from reading.intake.refusal import MAX_MEMBERS, MAX_NESTING, Refused

BODY_NAME = "message.txt"
_LOGO_BYTES, _LOGO_PIXELS = 30_000, 500


def mail_members(kind: str, data: bytes) -> list[Member]:
    members = list(_members(_letter(kind, data), depth=1))
    if not members:
        raise Refused("The mail has no words and no attachments.")
    return members


def _letter(kind: str, data: bytes) -> Letter:
    return from_mime(data) if kind == formats.MAIL else opened_apart("Outlook message", _from_outlook, kind, data)


def _from_outlook(kind: str, data: bytes) -> Letter:
    from reading.intake.mail.msg import from_msg
    from reading.intake.mail.tnef import from_tnef

    return from_msg(data) if kind == formats.MSG else from_tnef(data)


def _members(letter: Letter, depth: int) -> Iterator[Member]:
    if len(letter.bodies) + len(letter.attachments) > MAX_MEMBERS:
        raise Refused(f"The mail holds more than the limit of {MAX_MEMBERS:,} parts. Save its attachments.")
    letter = _with_data_pictures(_unwrapped(letter))
    files = [each for each in letter.attachments if isinstance(each, Letter) or not _is_logo(each)]
    try:
        words, pictures = _words(letter.bodies)
    except Refused as refused:
        yield Member(BODY_NAME, b"", refused.reason)
    else:
        files += [Attachment("", picture) for picture in pictures]
        headers = {name: " ".join(letter.headers.get(name, "").split()) for name in HEADERS}
        if re.search(r"\w", words + headers["Subject"]):
            lines = "".join(f"{name}: {value}\n" for name, value in headers.items() if value)
            yield Member(BODY_NAME, f"{lines}\n{words}\n".encode(errors="replace"))
    for number, file in enumerate(files, 1):
        unnamed = f"attachment-{number}"
        if isinstance(file, Attachment):
            yield Member(file.name or unnamed, file.data, file.refusal)
        elif depth < MAX_NESTING:
            yield from (replace(each, path=f"{unnamed}/{each.path}") for each in _members(file, depth + 1))
        else:
            yield Member(unnamed, b"", f"Mails are nested more than {MAX_NESTING} deep. Save this one by itself.")


def _words(bodies: list[Body]) -> tuple[str, list[bytes]]:
    from reading.intake.mail.words import words_and_pictures

    parts = [words_and_pictures(body) for body in bodies]
    return "\n".join(words for words, _ in parts).strip(), [each for _, pictures in parts for each in pictures]


def _unwrapped(letter: Letter) -> Letter:
    """A winmail.dat is the mail itself, and the words outside it are a plain copy of its own."""
    whole = replace(letter, attachments=[])
    for file in letter.attachments:
        if isinstance(file, Letter) or formats.signature(file.data) != formats.TNEF:
            whole.attachments.append(file)
            continue
        try:
            inner = _letter(formats.TNEF, file.data)
        except Refused as refused:
            whole.attachments.append(replace(file, refusal=refused.reason))
            continue
        if inner.bodies[0].kind != formats.TEXT:
            whole.bodies = inner.bodies
        elif str(inner.bodies[0].content).split() != [w for body in whole.bodies for w in str(body.content).split()]:
            whole.bodies = whole.bodies + inner.bodies
        whole.attachments += inner.attachments
    return whole


def _with_data_pictures(letter: Letter) -> Letter:
    """A pasted picture may be spelled out inside the HTML."""
    files = list(letter.attachments)

    def lift(found: re.Match[str]) -> str:
        name = f"picture-{len(files) - len(letter.attachments) + 1}.{found[1].lower()}"
        try:
            files.append(Attachment(name, binascii.a2b_base64(unquote(found[2]) + "=="), is_embedded=True))
        except ValueError:
            files.append(Attachment(name, b"", refusal="The pasted picture is damaged. Ask for it again."))
        return ""

    bodies = [
        replace(body, content=DATA_URI.sub(lift, str(body.content))) if body.kind == formats.HTML else body
        for body in letter.bodies
    ]
    return Letter(letter.headers, bodies, files)


def _is_logo(file: Attachment) -> bool:
    """A pasted photo of a page is far larger than a logo."""
    if not file.is_embedded or len(file.data) >= _LOGO_BYTES:
        return False
    from reading.intake.scan.pictures import pixel_size

    return min(pixel_size(file.data)) < _LOGO_PIXELS
