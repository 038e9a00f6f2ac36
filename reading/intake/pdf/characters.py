"""A page's characters, asked of PDFium many at a time. Its usual bindings spend five times as long on each call."""

import ctypes
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from reading.intake.pdf.drawing import address

_AT_A_TIME = 1024


@dataclass(frozen=True)
class Places:
    """In the page's own space. Each array has a column for each character."""

    owners: list[int]  # the addresses of their text objects
    origins: NDArray[np.float64]  # x and y
    loose: NDArray[np.float64]  # left, top, right and bottom of the font's box
    inks: NDArray[np.float64]  # left, right, bottom and top


def codes_of(text: pdfium.PdfTextPage) -> list[int]:
    handle = ctypes.c_void_p(address(text.raw))
    return list(map(_unchecked("FPDFText_GetUnicode", ctypes.c_uint), repeat(handle), range(text.count_chars())))


def places_of(text: pdfium.PdfTextPage, indexes: Sequence[int]) -> Places:
    """Only under the lock on PDFium, which guards the shared buffers too."""
    handle = ctypes.c_void_p(address(text.raw))
    owners = map(_unchecked("FPDFText_GetTextObject", ctypes.c_size_t), repeat(handle), indexes)
    return Places(
        list(owners),
        _gathered("FPDFText_GetCharOrigin", handle, indexes, ctypes.c_double, 2),
        _gathered("FPDFText_GetLooseCharBox", handle, indexes, raw.FS_RECTF, 1),
        _gathered("FPDFText_GetCharBox", handle, indexes, ctypes.c_double, 4),
    )


def _gathered(name: str, handle: ctypes.c_void_p, indexes: Sequence[int], kind: Any, count: int) -> NDArray[np.float64]:
    """What a function writes through its `count` pointers to that kind, for each character."""
    buffer, pointers = _buffer(kind, count)
    numbers = np.frombuffer(buffer, np.float64 if kind is ctypes.c_double else np.float32).reshape(_AT_A_TIME, -1)
    gathered = np.empty((len(indexes), numbers.shape[1]))
    for start in range(0, len(indexes), _AT_A_TIME):
        some = indexes[start : start + _AT_A_TIME]
        numbers[:] = 0
        deque(map(_unchecked(name, ctypes.c_int), repeat(handle), some, *pointers), maxlen=0)
        gathered[start : start + len(some)] = numbers[: len(some)]
    return gathered.T


@cache
def _buffer(kind: Any, count: int) -> tuple[Any, list[list[Any]]]:
    buffer, size = (kind * (count * _AT_A_TIME))(), ctypes.sizeof(kind)
    rows = range(0, count * _AT_A_TIME, count)
    return buffer, [[ctypes.byref(buffer, (row + column) * size) for row in rows] for column in range(count)]


@cache
def _unchecked(name: str, returned: Any) -> Any:
    """The function with no types declared for its arguments, each of which must be an int or a ctypes pointer."""
    return ctypes.PYFUNCTYPE(returned)(address(getattr(raw, name)))
