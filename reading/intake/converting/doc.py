"""Word 97-2003 files, through doc2docx, which keeps strikes and tracked changes and reports what it leaves out."""

import io
import re
import struct
import zipfile
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

import olefile
from doc2docx import converter, errors

from reading.intake.converting.writer import zipped
from reading.intake.refusal import Refused
from reading.intake.word.inline import UNSURE_TAG

_DAMAGED = "The Word 97-2003 file is damaged, or older than Word 97. Open it and save it as DOCX or PDF."
# The converter's reports of something that a person sees and the DOCX lacks.
_LOSSES = re.compile(
    r"COMMENT_MARKER_MISSING|HEADER_FOOTER_TABLE_MALFORMED|MAIN_TEXTBOX_TABLE_MALFORMED|OFFICEART_MALFORMED"
    r"|(?:PICTURES|PICTURE_FORMAT|SHAPE_TYPES)_DEFERRED|INLINE_PICTURE_(?:MALFORMED|DATA)|STYLE_TABLE_MALFORMED"
    r"|UNTERMINATED_FIELD"
)
_CHOICE_FIELDS = ("FORMCHECKBOX", "FORMDROPDOWN")
_STAND_IN = re.compile(r"QUOTE (\d{6})")
_KEPT_FIELD = re.compile(r'<w:fldChar w:fldCharType="begin"[^>]*/>((?:(?!<w:fldChar).)*?)' + _STAND_IN.pattern)
_UNTOUCHED = 25


def from_doc(data: bytes, folder: str) -> bytes:
    choices: dict[str, str] = {}
    read_pictures = converter.read_inline_pictures
    converter.read_inline_pictures = _noting_choices(read_pictures, choices)
    try:
        source = Path(folder, "return.doc")
        source.write_bytes(_with_stand_ins(data))
        report = converter.convert(source).report.to_dict()
        docx = source.with_suffix(".docx").read_bytes()
    except errors.EncryptedDocumentError:
        raise Refused("This Office file is locked with a password. Save a copy without the password.") from None
    except (errors.Doc2DocxError, olefile.olefile.OleFileError) as error:
        raise Refused(_DAMAGED) from error
    finally:
        converter.read_inline_pictures = read_pictures
    is_whole = not any(_is_loss(each) for each in report["diagnostics"])
    with zipfile.ZipFile(io.BytesIO(docx)) as archive:
        return zipped((name, _mended(name, archive.read(name), choices, is_whole)) for name in archive.namelist())


def _is_loss(diagnostic: dict[str, Any]) -> bool:
    dropped = diagnostic.get("details", {}).get("field_types", ()) if diagnostic["code"] == "FIELDS_FLATTENED" else ()
    return bool(_LOSSES.search(diagnostic["code"])) or any(kind in dropped for kind in _CHOICE_FIELDS)


def _with_stand_ins(data: bytes) -> bytes:
    """The converter drops tick boxes and drop-down lists. Each is renamed as a numbered field that it keeps."""
    stream, numbers = io.BytesIO(data), count()
    with olefile.OleFileIO(stream, write_mode=True) as compound:
        text = before = compound.openstream("WordDocument").read()
        for encoding in ("ascii", "utf-16-le"):
            first, *rest = re.split(b"|".join(name.encode(encoding) for name in _CHOICE_FIELDS), text)
            text = first + b"".join(f"QUOTE {next(numbers):06}".encode(encoding) + part for part in rest)
        if text != before:
            compound.write_stream("WordDocument", text)
        return stream.getvalue()


def _noting_choices(read_pictures: Callable[..., Any], choices: dict[str, str]) -> Callable[..., Any]:
    """A field's state is stored as a picture is, so the converter's search for pictures is given all that it takes."""

    def read(data: bytes | None, characters: Sequence[Any], **options: Any) -> Any:
        for index, character in enumerate(characters):
            if not data or character.text != "\x01":
                continue
            if stand_in := _STAND_IN.search("".join(each.text for each in characters[max(index - 16, 0) : index])):
                offset = options["character_properties_at"](character.cp_start).picture_location
                if offset is not None:
                    choices[stand_in[1]] = _choice(io.BytesIO(data[offset : offset + 65536]))
        return read_pictures(data, characters, **options)

    return read


def _choice(record: io.BytesIO) -> str:
    """The settings of a tick box or a list, as DOCX spells them, from an FFData record of [MS-DOC]."""

    def number() -> int:
        return int.from_bytes(record.read(2), "little")

    def text(end: int) -> str:
        return record.read(2 * number() + end).decode("utf-16-le", "replace").rstrip("\0")

    record.seek(struct.unpack("<4xH", record.read(6))[0] + 4)
    bits, _, _, _, default = number(), number(), number(), text(2), number()
    result = default if bits >> 2 & 31 == _UNTOUCHED else bits >> 2 & 31
    if bits & 3 == 1:
        return f'<w:checkBox><w:checked w:val="{result}"/></w:checkBox>'
    for _ in ("format", "help", "status", "macro on entry", "macro on exit"):
        text(2)
    _, entries, _ = number(), number(), number()
    chosen = [text(0) for _ in range(entries)][result : result + 1]
    return f"<w:ddList><w:listEntry w:val={quoteattr(''.join(filter(str.isprintable, ''.join(chosen))))}/></w:ddList>"


def _mended(name: str, part: bytes, choices: dict[str, str], is_whole: bool) -> bytes:
    if not name.endswith(".xml"):
        return part

    def field(found: re.Match[str]) -> str:
        settings = f"<w:ffData>{choices[found[2]]}</w:ffData>" if found[2] in choices else ""
        return f'<w:fldChar w:fldCharType="begin">{settings}</w:fldChar>{found[1]}FORMCHECKBOX'

    text = _KEPT_FIELD.sub(field, part.decode())
    if not is_whole:
        text = text.replace("</w:body>", f"<w:p><w:r><w:pict><{UNSURE_TAG}/></w:pict></w:r></w:p></w:body>")
    return text.encode()
