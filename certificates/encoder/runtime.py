"""Run the encoder under one adapter on onnxruntime. The repository holds one layer's graph, with no weights."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from safetensors.numpy import load_file

from certificates.encoder.tokens import Tokens, distance_buckets
from certificates.encoder.weights import SHARED_LAYERS, WIDTH, Array, embed, for_graph, layer_weights

Scores = Array

TRAINED = Path(__file__).with_name("trained")
GRAPH = TRAINED / "layer.onnx"
TOKENS_A_BATCH = 384
REMEMBERED_PASSAGES = 2000


def adapter_path(task: str) -> Path:
    return TRAINED / f"{task}.safetensors"


@cache
def adapter_version(task: str) -> str:
    return hashlib.sha256(adapter_path(task).read_bytes()).hexdigest()[:12]


class AdaptedEncoder:
    """Gives each token a row of scores, one for each output of the adapter's head."""

    def __init__(self, adapter_file: Path) -> None:
        adapter = {name: array.astype(np.float32) for name, array in load_file(adapter_file).items()}
        self._head, self._bias = adapter["head.weight"], adapter["head.bias"]
        self.temperature = float(adapter["temperature"][0])
        adapted = sorted({int(name.split(".")[0]) for name in adapter if name[0].isdigit()})
        self._layers = [*_shared_layers(), *(_open_layer(_adapted_weights(number, adapter)) for number in adapted)]
        # The returns of one deal repeat the same form, so most passages have been seen.
        self._remembered: OrderedDict[tuple[int, ...], Scores] = OrderedDict()
        self._lock = threading.Lock()

    def scores(self, passages: Sequence[Tokens]) -> list[Scores]:
        with self._lock:
            unseen = {passage.ids for passage in passages if passage.ids not in self._remembered}
            for batch in _batches(sorted(unseen, key=lambda ids: (len(ids), ids))):
                self._remembered.update(zip(batch, self._run(batch), strict=True))
            for passage in passages:
                self._remembered.move_to_end(passage.ids)
            found = [self._remembered[passage.ids] for passage in passages]
            while len(self._remembered) > REMEMBERED_PASSAGES:
                self._remembered.popitem(last=False)
        return found

    def forget(self) -> None:
        self._remembered.clear()

    def _run(self, batch: Sequence[tuple[int, ...]]) -> list[Scores]:
        length = max(map(len, batch))
        is_padding = np.arange(length) >= np.array([[len(ids)] for ids in batch])
        hidden = np.ones((len(batch), length, WIDTH), np.float32)
        hidden[~is_padding] = embed([token for ids in batch for token in ids])
        fixed = {"padding": is_padding * np.float32(-1e4), "buckets": distance_buckets(length)}
        for layer in self._layers:
            (hidden,) = layer.run(None, {"hidden": hidden, **fixed})
        return [np.einsum("th,sh->ts", hidden[at, : len(ids)], self._head) + self._bias for at, ids in enumerate(batch)]


def _adapted_weights(number: int, adapter: dict[str, Array]) -> dict[str, Array]:
    weights = layer_weights(number)
    for name in weights:
        if f"{number}.{name}.up" in adapter:
            weights[name] += adapter[f"{number}.{name}.up"] @ adapter[f"{number}.{name}.down"]
        elif f"{number}.{name}.shift" in adapter:
            weights[name] += adapter[f"{number}.{name}.shift"]
    return weights


@cache
def _shared_layers() -> list[onnxruntime.InferenceSession]:
    return [_open_layer(layer_weights(number)) for number in range(SHARED_LAYERS)]


def _open_layer(weights: dict[str, Array]) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.enable_cpu_mem_arena = False  # each layer would keep an arena of its own
    options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or 0)
    options.add_session_config_entry("session.force_spinning_stop", "1")
    packed = for_graph(weights)
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in packed.values()]
    options.add_external_initializers(list(packed), values)
    return onnxruntime.InferenceSession(GRAPH, options, providers=["CPUExecutionProvider"])


def _batches(shortest_first: Sequence[tuple[int, ...]]) -> Iterator[list[tuple[int, ...]]]:
    batch: list[tuple[int, ...]] = []
    for ids in shortest_first:
        if batch and (len(ids) * (len(batch) + 1) > TOKENS_A_BATCH or len(ids) > 1.15 * len(batch[0]) + 3):
            yield batch
            batch = []
        batch.append(ids)
    if batch:
        yield batch


@cache
def adapted_encoder(task: str) -> AdaptedEncoder:
    """Loaded on first use. Raises ModelUnavailable."""
    return AdaptedEncoder(adapter_path(task))
