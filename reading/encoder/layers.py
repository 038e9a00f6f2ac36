"""The encoder's layers on onnxruntime. The repository holds one layer's graph, with no weights."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime

from reading.encoder.tokens import distance_buckets
from reading.encoder.weights import SHARED_LAYERS, WIDTH, Array, embed, for_graph, layer_weights
from reading.threads import in_order, thread_count

Ids = tuple[int, ...]

TRAINED = Path(__file__).with_name("trained")
GRAPH = TRAINED / "layer.onnx"
TOKENS_A_BATCH = 192
PADDED_TO = 4
OPENED_AT_ONCE = 2  # each layer that waits holds its weights unpacked


def open_layer(weights: dict[str, Array]) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.enable_cpu_mem_arena = False  # each layer would keep an arena of its own
    # Threads that share one product wait for each other, and crawl when a core is busy. Batches run side by side.
    options.intra_op_num_threads = 1
    packed = for_graph(weights)
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in packed.values()]
    options.add_external_initializers(list(packed), values)
    return onnxruntime.InferenceSession(GRAPH, options, providers=["CPUExecutionProvider"])


def open_layers(weights: Iterable[dict[str, Array]]) -> list[onnxruntime.InferenceSession]:
    return list(in_order(open_layer, weights, min(thread_count(), OPENED_AT_ONCE)))


@cache
def shared_layers() -> list[onnxruntime.InferenceSession]:
    return open_layers(map(layer_weights, range(SHARED_LAYERS)))


def run_layers(layers: Sequence[onnxruntime.InferenceSession], batch: Sequence[Ids]) -> list[Array]:
    """A row for each token of each passage."""
    length = max(map(_padded_length, batch))
    is_padding = np.arange(length) >= np.array([[len(ids)] for ids in batch])
    hidden = np.ones((len(batch), length, WIDTH), np.float32)
    hidden[~is_padding] = embed([token for ids in batch for token in ids])
    fixed = {"padding": is_padding * np.float32(-1e4), "buckets": distance_buckets(length)}
    for layer in layers:
        (hidden,) = layer.run(None, {"hidden": hidden, **fixed})
    return [hidden[at, : len(ids)] for at, ids in enumerate(batch)]


def batches(passages: set[Ids]) -> Iterator[list[Ids]]:
    for length, alike in groupby(sorted(passages, key=lambda ids: (len(ids), ids)), _padded_length):
        waiting, size = list(alike), max(TOKENS_A_BATCH // length, 1)
        yield from (waiting[start : start + size] for start in range(0, len(waiting), size))


def _padded_length(ids: Ids) -> int:
    """Padding changes the order of sums, so it follows from the passage alone and never from its batch."""
    return -(-len(ids) // PADDED_TO) * PADDED_TO
