"""RapidOCR's two models: one finds lines of text, the other spells them. Both come in its wheel."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
import rapidocr
from numpy.typing import NDArray

from reading.intake.scan.ink import Pixels
from reading.threads import thread_count

DETECTOR = "PP-OCRv6_det_small.onnx"
SPELLER = "PP-OCRv6_rec_small.onnx"
_DETECTION_SIDE = 1376
_LINE_HEIGHT = 48
_MAX_LINE_WIDTH = 4800
# The model also knows Chinese, and would spell smudges and struck words in it.
_ALPHABET = {chr(code) for code in range(0x20, 0x7F)} | set("§¢£€½¼¾°•–—‘’“”×éñü□☐☑☒✓✔√")


@dataclass(frozen=True)
class Letter:
    text: str
    x: float
    confidence: float


class Engine:
    def __init__(self) -> None:
        threads = thread_count()
        cv2.setNumThreads(threads)
        onnxruntime.disable_telemetry_events()  # Windows' own tracing does not heed ORT_DISABLE_TELEMETRY
        self._detector = rapidocr.RapidOCR(
            params={
                "Global.log_level": "error",
                "Det.model_path": str(_model(DETECTOR)),  # left to choose, RapidOCR may download one
                "Det.box_thresh": 0.4,
                "EngineConfig.onnxruntime.intra_op_num_threads": threads,
            }
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # The speller is run directly because RapidOCR's own call gives no place or confidence for each letter.
        self._speller = onnxruntime.InferenceSession(_model(SPELLER), options, providers=["CPUExecutionProvider"])
        letters = ["", *self._speller.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        self._classes = [index for index, letter in enumerate(letters) if not index or letter in _ALPHABET]
        self._letters = [letters[index] for index in self._classes]

    def find_lines(self, grey: Pixels) -> list[NDArray[np.float64]]:
        """The four corners of each line, clockwise from its top left."""
        scale = min(_DETECTION_SIDE / max(grey.shape), 1)
        small = cv2.cvtColor(
            cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), cv2.COLOR_GRAY2BGR
        )
        boxes = getattr(self._detector(small, use_det=True, use_cls=False, use_rec=False), "boxes", None)
        return [] if boxes is None else [np.asarray(box, np.float64) / scale for box in boxes]

    def spell(self, line: Pixels) -> list[Letter]:
        height, width = line.shape
        scaled = min(max(round(width * _LINE_HEIGHT / height), 8), _MAX_LINE_WIDTH)
        batch = np.zeros((1, 3, _LINE_HEIGHT, max(-(-scaled // 8) * 8, 96)), np.float32)
        batch[..., :scaled] = cv2.resize(line, (scaled, _LINE_HEIGHT)) / 127.5 - 1
        chances = self._speller.run(None, {self._speller.get_inputs()[0].name: batch})[0][0][:, self._classes]
        best, step = chances.argmax(axis=1), batch.shape[3] / len(chances) * width / scaled
        starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
        return [
            Letter(self._letters[best[start]], (start + end) / 2 * step, float(chances[start:end, best[start]].max()))
            for start, end in zip(starts, [*starts[1:], len(best)], strict=True)
            if best[start]
        ]


shared_engine = cache(Engine)


def _model(name: str) -> Path:
    path = Path(rapidocr.__file__).parent / "models" / name
    if not path.is_file():
        raise FileNotFoundError(f"the OCR model {name} is not in {path.parent}. Install rapidocr again")
    return path


def confidence(letters: list[Letter]) -> float:
    inked = [letter.confidence for letter in letters if letter.text != " "]
    return sum(inked) / len(inked) if inked else 0.0
