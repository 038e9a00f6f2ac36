"""The mean of an adapter before and after a round. It keeps what the round taught, and less of its noise."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save_file


def average_into(path: Path, earlier: dict[str, NDArray[np.float16]]) -> None:
    with safe_open(path, framework="numpy") as file:
        record = file.metadata()
    later = load_file(path)
    means = {name: ((later[name].astype(np.float32) + earlier[name]) / 2).astype(np.float16) for name in later}
    save_file(means, path, record)
