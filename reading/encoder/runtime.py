"""The encoder under one task's adapter, shared by every thread of a process."""

import json
import threading
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open

from reading.encoder.layers import TRAINED, Ids, batches, open_layers, run_layers, shared_layers
from reading.encoder.shipped import shipped_hashes
from reading.encoder.tokens import Tokens
from reading.encoder.weights import Array, exact_product, layer_weights
from reading.threads import thread_count

Scores = Array

REMEMBERED_PASSAGES = 2000

_LOADING = threading.Lock()


def adapter_path(task: str) -> Path:
    return TRAINED / f"{task}.safetensors"


def adapter_version(task: str) -> str:
    return shipped_hashes()[adapter_path(task).name][:12]


class AdaptedEncoder:
    """Gives each token a row of scores, one for each output of the adapter's head."""

    def __init__(self, adapter_file: Path) -> None:
        with safe_open(adapter_file, framework="numpy") as file:
            adapter = {name: file.get_tensor(name).astype(np.float32) for name in list(file.keys())}
            self.record = json.loads((file.metadata() or {}).get("record", "{}"))  # its outputs, and how it was trained
        self._head, self._bias = adapter["head.weight"], adapter["head.bias"]
        self.temperature = float(adapter["temperature"][0])
        adapted = sorted({int(name.split(".")[0]) for name in adapter if name[0].isdigit()})
        self._layers = [*shared_layers(), *open_layers(_adapted_weights(number, adapter) for number in adapted)]
        # The returns of one deal repeat the same form, so most passages have been seen, or are being read now.
        self._remembered: OrderedDict[Ids, Future[dict[Ids, Scores]]] = OrderedDict()
        self._lock = threading.Lock()

    def scores(self, passages: Sequence[Tokens]) -> list[Scores]:
        wanted = [passage.ids for passage in passages]
        try:
            return [reading.result()[ids] for ids, reading in zip(wanted, self._start(wanted), strict=True)]
        except Exception:
            self.forget()  # or one lack of memory would fail every later return on the form
            raise

    def forget(self) -> None:
        with self._lock:
            self._remembered.clear()

    def _start(self, wanted: Sequence[Ids]) -> list[Future[dict[Ids, Scores]]]:
        with self._lock:
            unseen = {ids for ids in wanted if ids not in self._remembered}
            for batch in reversed(list(batches(unseen))):  # longest first, so that the threads end together
                self._remembered.update(dict.fromkeys(batch, _threads().submit(self._run, batch)))
            for ids in wanted:
                self._remembered.move_to_end(ids)
            readings = [self._remembered[ids] for ids in wanted]
            while len(self._remembered) > REMEMBERED_PASSAGES:
                self._remembered.popitem(last=False)
        return readings

    def _run(self, batch: Sequence[Ids]) -> dict[Ids, Scores]:
        rows = run_layers(self._layers, batch)
        return {ids: np.einsum("th,sh->ts", rows[at], self._head) + self._bias for at, ids in enumerate(batch)}


def _adapted_weights(number: int, adapter: dict[str, Array]) -> dict[str, Array]:
    weights = layer_weights(number)
    for name in weights:
        if f"{number}.{name}.up" in adapter:
            weights[name] += exact_product(adapter[f"{number}.{name}.up"], adapter[f"{number}.{name}.down"])
    return weights


@cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_count(), "encoder")


@cache
def _loaded(task: str) -> AdaptedEncoder:
    return AdaptedEncoder(adapter_path(task))


def adapted_encoder(task: str) -> AdaptedEncoder:
    """Loaded on first use. Raises ModelUnavailable."""
    with _LOADING:
        return _loaded(task)
