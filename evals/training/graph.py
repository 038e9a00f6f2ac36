"""Export one layer as an ONNX graph with an empty place for each weight, which the runtime fills."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from certificates.encoder.tokens import distance_buckets
from certificates.encoder.weights import MIXED_TOGETHER, WIDTH, for_graph, layer_weights
from evals.training.network import Layer

BYTE_ZERO, BYTE_STEPS = 128, 127


class _ByteProduct(torch.autograd.Function):
    """Rows within -1 to 1, rounded to bytes, times a matrix of bytes."""

    @staticmethod
    def forward(_: Any, rows: Tensor, matrix: Tensor, steps: Tensor) -> Tensor:
        return rows @ matrix.float() * steps

    @staticmethod
    def symbolic(graph: Any, rows: Any, matrix: Any, steps: Any) -> Any:
        step = graph.op("Constant", value_t=torch.tensor(1 / BYTE_STEPS))
        zero = graph.op("Constant", value_t=torch.tensor(BYTE_ZERO, dtype=torch.uint8))
        rounded = graph.op("QuantizeLinear", rows, step, zero)
        product = graph.op("com.microsoft::MatMulIntegerToFloat", rounded, matrix, step, steps, zero)
        return product.setType(rows.type().with_sizes([None, None, steps.type().sizes()[0]]))


class _ByteLayer(Layer):
    def _linear(self, name: str, hidden: Tensor) -> Tensor:
        hidden = (hidden.reshape(-1, MIXED_TOGETHER) @ self.weights["mixing"]).reshape(hidden.shape)
        # Each token has its own scale, so a reading does not depend on what else is in the batch.
        largest = hidden.abs().amax(-1, keepdim=True)
        product: Tensor = _ByteProduct.apply(
            hidden * (1 / largest), self.weights[f"{name}.weight"], self.weights[f"{name}.weight.step"]
        )
        return product * largest + self.weights[f"{name}.bias"]

    def _at_distances(self, part: str, buckets: Tensor) -> Tensor:
        return self.weights[f"positions.{part}"][buckets]


class _WeightsAsInputs(nn.Module):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.names = names

    def forward(self, hidden: Tensor, padding: Tensor, buckets: Tensor, *weights: Tensor) -> Tensor:
        return _ByteLayer(dict(zip(self.names, weights, strict=True)))(hidden, padding, buckets)


def export_graph(path: Path) -> None:
    weights = for_graph(layer_weights(0))
    sample = (torch.ones(2, 5, WIDTH), torch.zeros(2, 5), torch.from_numpy(distance_buckets(5)))
    by_token = {0: "batch", 1: "length"}
    exported = io.BytesIO()
    torch.onnx.export(
        _WeightsAsInputs(list(weights)),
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
