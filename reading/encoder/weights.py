"""The pinned encoder's weights, read a little at a time so that its large file is never in memory."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from reading.encoder.base_files import base_files

Array = NDArray[np.float32]

WIDTH = 768
NORM_EPSILON = 1e-7
# Seven bits: with eight, a sum of two products overflows on processors without VNNI.
WEIGHT_STEPS = 64
MIXED_TOGETHER = 32
FLOAT64_BITS = 53
CELLS_IN_CACHE = 2**16
PROJECTIONS = "attention.projections"  # query, key and value, as one product
# The layers that no adapter changes, which both tasks share.
SHARED_LAYERS = 5


def _opened() -> Any:
    return base_files().weights.opened(lambda path: safe_open(path, framework="numpy"))


def layer_weights(number: int) -> dict[str, Array]:
    """One layer's weights by their published names less the prefix, with the table of relative positions."""
    prefix = f"deberta.encoder.layer.{number}."
    with _opened() as file:
        names = [name for name in list(file.keys()) if name.startswith(prefix)]
        return {name.removeprefix(prefix): file.get_tensor(name) for name in names} | {"positions": _positions()}


def for_graph(weights: dict[str, Array]) -> dict[str, NDArray[Any]]:
    """A layer as its graph takes it: positions projected once, and its matrices in bytes, for speed."""
    packed: dict[str, NDArray[Any]] = {"mixing": mixing()}
    for part in ("key", "query"):
        name = f"attention.self.{part}_proj"
        packed[f"positions.{part}"] = (
            exact_product(weights["positions"], weights[f"{name}.weight"].T) + weights[f"{name}.bias"]
        )
    for name, weight in _with_projections_joined(weights).items():
        if weight.ndim == 1:
            packed[name] = weight
        elif name != "positions":
            mixed = exact_product(weight.reshape(-1, MIXED_TOGETHER), mixing()).reshape(weight.shape)
            step = np.abs(mixed).max(axis=1).clip(min=1e-8) / WEIGHT_STEPS
            packed[name] = np.ascontiguousarray(np.rint(mixed / step[:, None]).astype(np.int8).T)
            packed[f"{name}.step"] = step
    return packed


def exact_product(left: Array, right: Array) -> Array:
    """The same on every processor and with any number of threads, since no sum in it is rounded.

    Rounding to bytes would magnify the last bit of an ordinary product until it moved a reading.
    """
    bits = (FLOAT64_BITS - left.shape[1].bit_length()) // 2
    right, product = _on_a_grid(right, bits), np.empty((len(left), right.shape[1]), np.float32)
    rows = CELLS_IN_CACHE // right.shape[1]
    for start in range(0, len(left), rows):
        product[start : start + rows] = _on_a_grid(left[start : start + rows], bits) @ right
    return product


def _on_a_grid(matrix: Array, bits: int) -> NDArray[Any]:
    """Rounded to that many bits of its largest value, with room for exact sums."""
    step = np.float32(2.0 ** (math.frexp(np.abs(matrix).max())[1] - bits))
    return np.asarray(np.rint(matrix / step) * step, np.float64)


def _with_projections_joined(weights: dict[str, Array]) -> dict[str, Array]:
    joined = {name: weight for name, weight in weights.items() if not name.startswith("attention.self.")}
    for kind in ("weight", "bias"):
        parts = [weights[f"attention.self.{part}_proj.{kind}"] for part in ("query", "key", "value")]
        joined[f"{PROJECTIONS}.{kind}"] = np.concatenate(parts)
    return joined


def mixing() -> Array:
    """A Hadamard rotation, applied to both sides of a product, which it leaves unchanged.

    A few of the encoder's values are a hundred times the rest. Spread over their neighbours, they fit in bytes.
    """
    places = range(MIXED_TOGETHER)
    signs = np.array([[(-1) ** (row & column).bit_count() for column in places] for row in places])
    return np.asarray(signs / np.sqrt(MIXED_TOGETHER), np.float32)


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
