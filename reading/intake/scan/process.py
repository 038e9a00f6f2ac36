"""The OCR process: pictures in, sheets out."""

import atexit
from dataclasses import dataclass

from PIL import Image

from reading.intake.layout.sheet import Sheet
from reading.intake.refusal import Refused
from reading.intake.side_process import MEMORY_BYTES, Failed, SideProcess, TooSlow

PAGE_SECONDS = 300.0
_NO_LIBGL = (
    "OpenCV needs libGL, which this machine lacks. Run `pip uninstall opencv-python` "
    "and then `pip install --force-reinstall opencv-python-headless`"
)


@dataclass(frozen=True)
class Scan:
    sheet: Sheet
    rotation: float
    fan: float  # see ink.Tilt


class OcrProcess(SideProcess):
    def __init__(self, seconds: float = PAGE_SECONDS, memory: int = MEMORY_BYTES) -> None:
        super().__init__(seconds, memory)
        self.pages_read = 0

    def read(self, picture: Image.Image, number: int) -> Scan:
        try:
            scan = self.run(_read, picture.size, picture.tobytes())
        except TooSlow:
            late = f"OCR of page {number} ran past the limit of {self.seconds:g} seconds. Scan the page again."
            raise Refused(late) from None
        except Failed as failed:
            raise Refused(f"OCR of page {number} failed: {_NO_LIBGL if 'libGL' in str(failed) else failed}.") from None
        self.pages_read += 1
        return scan


def _read(size: tuple[int, int], pixels: bytes) -> Scan:
    """This runs in the OCR process, which alone loads OpenCV and the models."""
    import numpy as np

    from reading.intake.scan.engine import shared_engine
    from reading.intake.scan.reading import read_scan

    return read_scan(np.frombuffer(pixels, np.uint8).reshape(size[1], size[0], 3), shared_engine())


OCR = OcrProcess()
atexit.register(OCR.stop)
