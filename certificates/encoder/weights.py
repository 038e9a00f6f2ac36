"""The pinned encoder's weights, read a little at a time so that its large file is never in memory."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from certificates.encoder.base_files import base_files

Array = NDArray[np.float32]

WIDTH = 768
NORM_EPSILON = 1e-7
BYTE_ZERO, BYTE_STEPS = 128, 127
# Its inputs have a few values a hundred times the rest, which bytes cannot carry.
KEPT_EXACT = "output.dense"
# The layers that no adapter changes, which both tasks share.
SHARED_LAYERS = 5


def _opened() -> Any:
    return safe_open(base_files().weights, framework="numpy")


def layer_weights(number: int) -> dict[str, Array]:
    """One layer's weights by their published names less the prefix, with the table of relative positions."""
    prefix = f"deberta.encoder.layer.{number}."
    with _opened() as file:
        names = [name for name in list(file.keys()) if name.startswith(prefix)]
        return {name.removeprefix(prefix): file.get_tensor(name) for name in names} | {"positions": _positions()}


def for_graph(weights: dict[str, Array]) -> dict[str, NDArray[Any]]:
    """A layer as its graph takes it: positions projected once, and its matrices in bytes, for speed."""
    packed: dict[str, NDArray[Any]] = {}
    for part in ("key", "query"):
        name = f"attention.self.{part}_proj"
        packed[f"positions.{part}"] = weights["positions"] @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
    for name, weight in weights.items():
        if weight.ndim == 1 or name == f"{KEPT_EXACT}.weight":
            packed[name] = weight
        elif name != "positions":
            step = np.abs(weight).max(axis=1).clip(min=1e-8) / BYTE_STEPS
            packed[name] = np.ascontiguousarray((np.rint(weight / step[:, None]) + BYTE_ZERO).astype(np.uint8).T)
            packed[f"{name}.step"] = step
    return packed


def embed(ids: Sequence[int]) -> Array:
    with _opened() as file:
        table = file.get_slice("deberta.embeddings.word_embeddings.weight")
        rows = np.concatenate([table[token : token + 1] for token in ids])
        return _normed(rows, file, "deberta.embeddings.LayerNorm")


@cache
def _positions() -> Array:
    with _opened() as file:
        return _normed(file.get_tensor("deberta.encoder.rel_embeddings.weight"), file, "deberta.encoder.LayerNorm")


def _normed(rows: Array, file: Any, name: str) -> Array:
    centred = rows - rows.mean(axis=1, keepdims=True)
    scaled = centred / np.sqrt(centred.var(axis=1, keepdims=True) + NORM_EPSILON)
    return np.asarray(scaled * file.get_tensor(f"{name}.weight") + file.get_tensor(f"{name}.bias"), np.float32)
