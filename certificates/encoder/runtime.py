"""Run the encoder under one adapter on onnxruntime. The graph in the repository holds no weights."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from certificates.encoder.base_files import base_files
from certificates.encoder.tokens import Tokens, distance_buckets

Scores = NDArray[np.float32]

TRAINED = Path(__file__).with_name("trained")
GRAPH = TRAINED / "encoder.onnx"
WORD_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"
TOKENS_A_BATCH = 512
REMEMBERED_PASSAGES = 2000


def adapter_path(task: str) -> Path:
    return TRAINED / f"{task}.safetensors"


@cache
def adapter_version(task: str) -> str:
    return hashlib.sha256(adapter_path(task).read_bytes()).hexdigest()[:12]


def is_graph_weight(name: str) -> bool:
    return name.startswith(("deberta.encoder.", "deberta.embeddings.LayerNorm"))


class AdaptedEncoder:
    """Gives each token a row of scores, one for each output of the adapter's head."""

    def __init__(self, adapter_file: Path) -> None:
        adapter = {name: array.astype(np.float32) for name, array in load_file(adapter_file).items()}
        self._base = safe_open(base_files().weights, framework="numpy")
        self._head, self._bias = adapter["head.weight"].T, adapter["head.bias"]
        self.temperature = float(adapter["temperature"][0])
        self._session = self._open_session(adapter)
        # The returns of one deal repeat the same form, so most passages have been seen.
        self._remembered: OrderedDict[tuple[int, ...], Scores] = OrderedDict()
        self._lock = threading.Lock()

    def scores(self, passages: Sequence[Tokens]) -> list[Scores]:
        with self._lock:
            unseen = sorted({passage.ids for passage in passages} - self._remembered.keys(), key=lambda i: (len(i), i))
            for batch in _batches(unseen):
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
        rows = self._base.get_slice(WORD_EMBEDDINGS)
        embedded = np.zeros((len(batch), length, len(self._head)), np.float32)
        padding = np.full((len(batch), length), -1e4, np.float32)
        for index, ids in enumerate(batch):
            embedded[index, : len(ids)] = np.concatenate([rows[token : token + 1] for token in ids])
            padding[index, : len(ids)] = 0
        inputs = {"embedded": embedded, "padding": padding, "buckets": distance_buckets(length)}
        (hidden,) = self._session.run(None, inputs)
        return [np.einsum("th,hs->ts", hidden[at, : len(ids)], self._head) + self._bias for at, ids in enumerate(batch)]

    def _open_session(self, adapter: dict[str, Scores]) -> onnxruntime.InferenceSession:
        weights = {name: self._base.get_tensor(name) for name in filter(is_graph_weight, self._base.keys())}
        for name in weights:
            if f"{name}.up" in adapter:
                weights[name] = weights[name] + adapter[f"{name}.up"] @ adapter[f"{name}.down"]
            elif f"{name}.shift" in adapter:
                weights[name] = weights[name] + adapter[f"{name}.shift"]
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or 0)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
        options.add_external_initializers(list(weights), values)
        return onnxruntime.InferenceSession(GRAPH, options, providers=["CPUExecutionProvider"])


def _batches(shortest_first: Sequence[tuple[int, ...]]) -> Iterator[list[tuple[int, ...]]]:
    batch: list[tuple[int, ...]] = []
    for ids in shortest_first:
        if batch and (len(ids) * (len(batch) + 1) > TOKENS_A_BATCH or len(ids) > 1.3 * len(batch[0]) + 2):
            yield batch
            batch = []
        batch.append(ids)
    if batch:
        yield batch


@cache
def adapted_encoder(task: str) -> AdaptedEncoder:
    """Loaded on first use. Raises ModelUnavailable."""
    return AdaptedEncoder(adapter_path(task))
