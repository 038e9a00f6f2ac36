"""Plain text, in whatever encoding it was saved."""

import codecs
import re

from reading.intake.pages import Origin, Page
from reading.intake.refusal import check_page_count

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufeff]")
_LINE_END = re.compile("\r*\n|[\r\x0b\x85\u2028\u2029]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# Mac Roman's apostrophe, closing quote and accented e, where Windows-1252 would put a capital in mid-word.
_MAC_ROMAN = re.compile(rb"[a-z][\xd3\xd5\x8e\x8f]")
_SAMPLE_BYTES = 8192


def is_text(data: bytes) -> bool:
    sample = decode(data[:_SAMPLE_BYTES], tidy=False).rstrip("\x00\x1a")
    return len(_CONTROL.findall(sample)) + sample.count("\ufffd") <= 1 + len(sample) // 100


def decode(data: bytes, *, tidy: bool = True) -> str:
    wide = _wide_encoding(data)
    text = _COLOUR_CODE.sub("", data.decode(wide, errors="replace") if wide else _decode_narrow(data))
    return _CONTROL.sub("", _LINE_END.sub("\n", text)) if tidy else text


def read_plain(data: bytes) -> list[Page]:
    texts = decode(data).split("\f")
    while len(texts) > 1 and not texts[-1].strip():
        texts.pop()
    check_page_count(len(texts))
    return [Page(number, text, Origin.PLAIN) for number, text in enumerate(texts, 1)]


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES].rstrip(b"\x00")
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) * 0.3 and min(even, odd) < len(sample) * 0.05:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_narrow(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        legacy = "mac-roman" if _MAC_ROMAN.search(data) else "cp1252"
    # Byte by byte, because a file that was pasted together may be UTF-8 in one place and not in another.
    text = data.decode(errors="surrogateescape")
    return _STRAY_BYTE.sub(lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode(legacy, errors="replace"), text)
