"""The encoder in PyTorch, with low-rank adapters, written so that one definition trains and exports."""

import io
import math
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from certificates.encoder.base_files import base_files
from certificates.encoder.runtime import WORD_EMBEDDINGS, is_graph_weight
from certificates.encoder.tokens import Tokens, distance_buckets

LAYERS, HEADS, WIDTH = 12, 6, 384
FROZEN_LAYERS = 2
RANK = 24
DROPOUT = 0.05


class Encoder(nn.Module):
    """DeBERTa-v3's layers over weights that keep their published names."""

    def __init__(self, weights: dict[str, Tensor], adapter: dict[str, Tensor]) -> None:
        super().__init__()
        self.weights, self.adapter = weights, adapter

    def forward(self, embedded: Tensor, padding: Tensor, buckets: Tensor) -> Tensor:
        hidden = self._norm("deberta.embeddings.LayerNorm", embedded)
        positions = self._norm("deberta.encoder.LayerNorm", self.weights["deberta.encoder.rel_embeddings.weight"])
        for layer in (f"deberta.encoder.layer.{number}" for number in range(LAYERS)):
            attended = self._attend(f"{layer}.attention.self", hidden, padding, positions, buckets)
            hidden = self._add_and_norm(f"{layer}.attention.output", attended, hidden)
            widened = functional.gelu(self._linear(f"{layer}.intermediate.dense", hidden))
            hidden = self._add_and_norm(f"{layer}.output", widened, hidden)
        return hidden

    def _attend(self, name: str, hidden: Tensor, padding: Tensor, positions: Tensor, buckets: Tensor) -> Tensor:
        query, key, value = (_by_head(self._linear(f"{name}.{part}_proj", hidden)) for part in ("query", "key", "value"))
        position_keys = self._at_distances(f"{name}.key_proj", positions, buckets)
        position_queries = self._at_distances(f"{name}.query_proj", positions, buckets.flip(0))
        scores = query @ key.transpose(2, 3) + _by_position(query @ position_keys)
        scores = scores + _by_position(key @ position_queries).transpose(2, 3)
        shares = (scores / math.sqrt(3 * WIDTH / HEADS) + padding[:, None, None, :]).softmax(-1)
        return (shares @ value).transpose(1, 2).flatten(2)

    def _at_distances(self, name: str, positions: Tensor, buckets: Tensor) -> Tensor:
        # Projecting every row first lets onnxruntime fold it away; in training only the rows in use are worth it.
        rows = self._linear(name, positions[buckets]) if self.adapter else self._linear(name, positions)[buckets]
        return _by_head(rows[None]).transpose(2, 3)

    def _add_and_norm(self, name: str, inner: Tensor, hidden: Tensor) -> Tensor:
        change = functional.dropout(self._linear(f"{name}.dense", inner), DROPOUT, self.training)
        return self._norm(f"{name}.LayerNorm", hidden + change)

    def _linear(self, name: str, hidden: Tensor) -> Tensor:
        output = functional.linear(hidden, self.weights[f"{name}.weight"], self._shifted(f"{name}.bias"))
        if f"{name}.weight.up" in self.adapter:
            narrow = functional.linear(hidden, self.adapter[f"{name}.weight.down"])
            output = output + functional.linear(narrow, self.adapter[f"{name}.weight.up"])
        return output

    def _norm(self, name: str, hidden: Tensor) -> Tensor:
        return functional.layer_norm(
            hidden, (WIDTH,), self._shifted(f"{name}.weight"), self._shifted(f"{name}.bias"), eps=1e-7
        )

    def _shifted(self, name: str) -> Tensor:
        shift = self.adapter.get(f"{name}.shift")
        return self.weights[name] if shift is None else self.weights[name] + shift


def _by_head(hidden: Tensor) -> Tensor:
    return hidden.reshape(hidden.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)


def _by_position(by_distance: Tensor) -> Tensor:
    """Turn scores by (token, distance) into scores by (token, token), by shifting each row one place."""
    batch, _, length, distances = by_distance.shape
    flat = by_distance.flatten(2)[:, :, length - 1 : -1]
    return flat.reshape(batch, HEADS, length, distances - 1)[..., :length]


class Tagger:
    """The encoder, a trainable adapter, and a linear head that scores every token."""

    def __init__(self, outputs: int, start_from: Path | None = None) -> None:
        weights = load_file(base_files().weights)
        self._embeddings = weights[WORD_EMBEDDINGS]
        self.adapter = _new_adapter(weights, outputs)
        if start_from:
            self.adapter = {name: value.float() for name, value in load_file(start_from).items() if name in self.adapter}
        for parameter in self.adapter.values():
            parameter.requires_grad_()
        self.encoder = Encoder(weights, self.adapter)

    def scores(self, passages: Sequence[Tokens]) -> list[Tensor]:
        ids = nn.utils.rnn.pad_sequence([torch.tensor(passage.ids) for passage in passages], batch_first=True)
        buckets = torch.from_numpy(distance_buckets(ids.shape[1]))
        hidden = self.encoder(self._embeddings[ids], (ids == 0) * -1e4, buckets)
        scores = functional.linear(hidden, self.adapter["head.weight"], self.adapter["head.bias"])
        return [rows[: len(passage.ids)] for rows, passage in zip(scores.unbind(), passages, strict=True)]

    def save(self, path: Path, temperature: float = 1.0) -> None:
        tensors = self.adapter | {"temperature": torch.tensor([temperature])}
        save_file({name: tensor.detach().half() for name, tensor in tensors.items()}, path)


def _new_adapter(weights: dict[str, Tensor], outputs: int) -> dict[str, Tensor]:
    adapter = {"head.weight": torch.randn(outputs, WIDTH) * 0.01, "head.bias": torch.zeros(outputs)}
    for name, weight in weights.items():
        if not name.startswith("deberta.encoder.layer.") or int(name.split(".")[3]) < FROZEN_LAYERS:
            continue
        if weight.dim() == 1:
            adapter[f"{name}.shift"] = torch.zeros_like(weight)
        else:
            adapter[f"{name}.down"] = torch.randn(RANK, weight.shape[1]) / math.sqrt(weight.shape[1])
            adapter[f"{name}.up"] = torch.zeros(weight.shape[0], RANK)
    return adapter


class _WeightsAsInputs(nn.Module):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.names = names

    def forward(self, embedded: Tensor, padding: Tensor, buckets: Tensor, *weights: Tensor) -> Tensor:
        return Encoder(dict(zip(self.names, weights, strict=True)), {}).eval().forward(embedded, padding, buckets)


def export_graph(path: Path) -> None:
    """Write the ONNX graph with an empty place for each weight, which the runtime fills from the pinned file."""
    import onnx

    weights = {name: weight for name, weight in load_file(base_files().weights).items() if is_graph_weight(name)}
    sample = (torch.zeros(2, 5, WIDTH), torch.zeros(2, 5), torch.from_numpy(distance_buckets(5)))
    by_token = {0: "batch", 1: "length"}
    exported = io.BytesIO()
    torch.onnx.export(
        _WeightsAsInputs(list(weights)),
        (*sample, *weights.values()),
        exported,
        input_names=["embedded", "padding", "buckets", *weights],
        output_names=["hidden"],
        dynamic_axes={"embedded": by_token, "padding": by_token, "buckets": {0: "distances"}, "hidden": by_token},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(exported.getvalue())
    del model.graph.input[len(sample) :]
    for name, weight in weights.items():
        place = model.graph.initializer.add(name=name, dims=weight.shape, data_type=onnx.TensorProto.FLOAT)
        place.data_location = onnx.TensorProto.EXTERNAL
        place.external_data.add(key="location", value="supplied-at-load")
    path.write_bytes(model.SerializeToString())
