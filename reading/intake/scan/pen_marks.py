"""Where a pen has been over a line of print, as a small trained network sees it. `evals/training/pen.py` trains it."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from reading.intake.scan.ink import Pixels

NETWORK = Path(__file__).with_name("pen_marks.onnx")
HEIGHT, STRIDE = 32, 4  # of what it is shown, and the columns to each of its scores


def as_shown(cut: Pixels) -> NDArray[np.float32]:
    width = max(round(cut.shape[1] * HEIGHT / cut.shape[0] / STRIDE), 1) * STRIDE
    return np.asarray(1 - cv2.resize(cut, (width, HEIGHT), interpolation=cv2.INTER_AREA) / 255, np.float32)


def pen_chances(cut: Pixels) -> NDArray[np.float64]:
    """For each column of a strip, the chance that a stroke, slash, cross or scribble lies on the letters there."""
    (chances,) = _network().run(None, {"strip": as_shown(cut)[None, None]})[0]
    columns = np.linspace(-0.5, len(chances) - 0.5, cut.shape[1])
    return np.asarray(np.interp(columns, np.arange(len(chances)), chances), np.float64)


@cache
def _network() -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(NETWORK, options, providers=["CPUExecutionProvider"])
