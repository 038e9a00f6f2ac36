"""Export one layer as an ONNX graph with an empty place for each weight, which the runtime fills."""

import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from evals.training.network import HEADS
from reading.encoder.tokens import distance_buckets
from reading.encoder.weights import MIXED_TOGETHER, NORM_EPSILON, PROJECTIONS, WIDTH, for_graph, layer_weights

BYTE_ZERO, BYTE_STEPS = 128, 127


class _ByteProduct(torch.autograd.Function):
    """Rows, each rounded to bytes by its own step, times a matrix of bytes. The product is in those steps."""

    @staticmethod
    def forward(_: Any, rows: Tensor, row_steps: Tensor, zeros: Tensor, matrix: Tensor, steps: Tensor) -> Tensor:
        return rows / row_steps[:, None] @ matrix.float() * steps

    @staticmethod
    def symbolic(graph: Any, rows: Any, row_steps: Any, zeros: Any, matrix: Any, steps: Any) -> Any:
        one = graph.op("Constant", value_t=torch.tensor(1.0))
        zero = graph.op("Constant", value_t=torch.tensor(BYTE_ZERO, dtype=torch.uint8))
        rounded = graph.op("QuantizeLinear", rows, row_steps, zeros, axis_i=0)
        product = graph.op("com.microsoft::MatMulIntegerToFloat", rounded, matrix, one, steps, zero)
        return product.setType(rows.type().with_sizes([None, steps.type().sizes()[0]]))


class _ByteLayer(nn.Module):
    """Written out, since transformers' layer projects every position at each call and has no products in bytes."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.names = names

    def forward(self, hidden: Tensor, padding: Tensor, buckets: Tensor, *weights: Tensor) -> Tensor:
        self.weights = dict(zip(self.names, weights, strict=True))
        hidden = self._add_and_norm("attention.output", self._attend(hidden, padding, buckets), hidden)
        return self._add_and_norm("output", functional.gelu(self._linear("intermediate.dense", hidden)), hidden)

    def _attend(self, hidden: Tensor, padding: Tensor, buckets: Tensor) -> Tensor:
        joined = self._linear(PROJECTIONS, hidden).reshape(hidden.shape[0], -1, 3 * HEADS, WIDTH // HEADS)
        query, key, value = joined.transpose(1, 2).split(HEADS, dim=1)
        position_keys = self._at_distances("key", buckets)
        position_queries = self._at_distances("query", buckets.flip(0))
        scores = query @ key.transpose(2, 3) + _by_position(query @ position_keys)
        scores = scores + _by_position(key @ position_queries).transpose(2, 3)
        shares: Tensor = (scores / math.sqrt(3 * WIDTH / HEADS) + padding[:, None, None, :]).softmax(-1)
        return shares.matmul(value).transpose(1, 2).flatten(2)

    def _at_distances(self, part: str, buckets: Tensor) -> Tensor:
        return self.weights[f"positions.{part}"][buckets].reshape(1, -1, HEADS, WIDTH // HEADS).permute(0, 2, 3, 1)

    def _add_and_norm(self, name: str, inner: Tensor, hidden: Tensor) -> Tensor:
        change = self._linear(f"{name}.dense", inner)
        scale, bias = self.weights[f"{name}.LayerNorm.weight"], self.weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(hidden + change, (WIDTH,), scale, bias, eps=NORM_EPSILON)

    def _linear(self, name: str, hidden: Tensor) -> Tensor:
        matrix, steps = self.weights[f"{name}.weight"], self.weights[f"{name}.weight.step"]
        width, outputs = (int(side) for side in matrix.shape)
        rows = (hidden.reshape(-1, MIXED_TOGETHER) @ self.weights["mixing"]).reshape(-1, width)
        # Each token has its own step, so a reading does not depend on what else is in the batch.
        row_steps = rows.abs().amax(1) / BYTE_STEPS
        zeros = torch.full_like(row_steps, BYTE_ZERO, dtype=torch.uint8)
        product: Tensor = _ByteProduct.apply(rows, row_steps, zeros, matrix, steps)
        return (product * row_steps[:, None]).reshape(hidden.shape[0], -1, outputs) + self.weights[f"{name}.bias"]


def _by_position(by_distance: Tensor) -> Tensor:
    """Turn scores by (token, distance) into scores by (token, token), by shifting each row one place."""
    batch, _, length, distances = by_distance.shape
    flat = by_distance.flatten(2)[:, :, length - 1 : -1]
    return flat.reshape(batch, HEADS, length, distances - 1)[..., :length]


def export_graph(path: Path) -> None:
    weights = for_graph(layer_weights(0))
    sample = (torch.ones(2, 5, WIDTH), torch.zeros(2, 5), torch.from_numpy(distance_buckets(5)))
    by_token = {0: "batch", 1: "length"}
    exported = io.BytesIO()
    torch.onnx.export(
        _ByteLayer(list(weights)),
        (*sample, *map(torch.from_numpy, weights.values())),
        exported,
        input_names=["hidden", "padding", "buckets", *weights],
        output_names=["output"],
        dynamic_axes={"hidden": by_token, "padding": by_token, "buckets": {0: "distances"}, "output": by_token},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(exported.getvalue())
    del model.graph.input[len(sample) :]
    for name, weight in weights.items():
        data_type = onnx.helper.np_dtype_to_tensor_dtype(weight.dtype)
        place = model.graph.initializer.add(name=name, dims=weight.shape, data_type=data_type)
        place.data_location = onnx.TensorProto.EXTERNAL
        place.external_data.add(key="location", value="supplied-at-load")
    path.write_bytes(model.SerializeToString())
