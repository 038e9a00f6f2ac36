"""One DeBERTa-v3 layer in PyTorch, with low-rank adapters, written so that one definition trains and exports."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from reading.encoder.layers import run_layers, shared_layers
from reading.encoder.tokens import Tokens, distance_buckets
from reading.encoder.weights import NORM_EPSILON, SHARED_LAYERS, WIDTH, layer_weights

HEADS = 12
RANK = 16
DROPOUT = 0.05


@dataclass
class Layer:
    weights: dict[str, Tensor]
    adapter: dict[str, Tensor] = field(default_factory=dict)
    dropout: float = 0.0

    def __call__(self, hidden: Tensor, padding: Tensor, buckets: Tensor) -> Tensor:
        hidden = self._add_and_norm("attention.output", self._attend(hidden, padding, buckets), hidden)
        return self._add_and_norm("output", functional.gelu(self._linear("intermediate.dense", hidden)), hidden)

    def _attend(self, hidden: Tensor, padding: Tensor, buckets: Tensor) -> Tensor:
        query, key, value = self._projections(hidden)
        position_keys = self._at_distances("key", buckets)
        position_queries = self._at_distances("query", buckets.flip(0))
        scores = query @ key.transpose(2, 3) + _by_position(query @ position_keys)
        scores = scores + _by_position(key @ position_queries).transpose(2, 3)
        shares = (scores / math.sqrt(3 * WIDTH / HEADS) + padding[:, None, None, :]).softmax(-1)
        return (shares @ value).transpose(1, 2).flatten(2)

    def _projections(self, hidden: Tensor) -> Sequence[Tensor]:
        return [_by_head(self._linear(f"attention.self.{part}_proj", hidden)) for part in ("query", "key", "value")]

    def _at_distances(self, part: str, buckets: Tensor) -> Tensor:
        projected = self._linear(f"attention.self.{part}_proj", self.weights["positions"][buckets])
        return _by_head(projected[None]).transpose(2, 3)

    def _add_and_norm(self, name: str, inner: Tensor, hidden: Tensor) -> Tensor:
        change = functional.dropout(self._linear(f"{name}.dense", inner), self.dropout, self.dropout > 0)
        scale, bias = self._shifted(f"{name}.LayerNorm.weight"), self._shifted(f"{name}.LayerNorm.bias")
        return functional.layer_norm(hidden + change, (WIDTH,), scale, bias, eps=NORM_EPSILON)

    def _linear(self, name: str, hidden: Tensor) -> Tensor:
        output = functional.linear(hidden, self.weights[f"{name}.weight"], self._shifted(f"{name}.bias"))
        if f"{name}.weight.up" in self.adapter:
            narrow = functional.linear(hidden, self.adapter[f"{name}.weight.down"])
            output = output + functional.linear(narrow, self.adapter[f"{name}.weight.up"])
        return output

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


def _published_layer(number: int) -> Layer:
    return Layer({name: torch.from_numpy(weight) for name, weight in layer_weights(number).items()})


class Tagger:
    """The encoder's first `layers` layers, the upper ones adapted, and a linear head that scores every token.

    The top layers are left off: they were tuned to pool a sentence pair into one label, and score worse here.
    """

    def __init__(self, outputs: int, layers: int, start_from: Path | None = None) -> None:
        self._layers = [_published_layer(number) for number in range(SHARED_LAYERS, layers)]
        self._shared_outputs: dict[tuple[int, ...], Tensor] = {}
        self._centre = torch.zeros(WIDTH)
        self.is_training = False
        self.adapter = {"head.weight": torch.randn(outputs, WIDTH) * 0.01, "head.bias": torch.zeros(outputs)}
        for number, layer in enumerate(self._layers, SHARED_LAYERS):
            layer.adapter = _new_adapter(layer.weights)
            self.adapter |= {f"{number}.{name}": value for name, value in layer.adapter.items()}
        saved = load_file(start_from) if start_from else self.adapter
        for name, value in self.adapter.items():
            value.copy_(saved[name]).requires_grad_()

    def scores(self, passages: Sequence[Tokens]) -> list[Tensor]:
        weight, bias = self.adapter["head.weight"], self.adapter["head.bias"]
        return [functional.linear(rows - self._centre, weight, bias) for rows in self._hidden(passages)]

    def centre_on(self, passages: Sequence[Tokens]) -> None:
        """Scores are unchanged. All tokens share a large offset, which would make each step of the head noisy."""
        with torch.no_grad():
            centre = torch.cat([self._hidden([passage])[0] for passage in passages]).mean(0)
            self.adapter["head.bias"] += self.adapter["head.weight"] @ (centre - self._centre)
        self._centre = centre

    def _hidden(self, passages: Sequence[Tokens]) -> list[Tensor]:
        if unseen := [passage.ids for passage in passages if passage.ids not in self._shared_outputs]:
            # In bytes, as the product runs them, so that the adapter learns from what it will be given.
            outputs = map(torch.from_numpy, run_layers(shared_layers(), unseen))
            self._shared_outputs.update(zip(unseen, outputs, strict=True))
        for layer in self._layers:
            layer.dropout = DROPOUT * self.is_training
        return _through(self._layers, [self._shared_outputs[passage.ids] for passage in passages])

    def save(self, path: Path, temperature: float = 1.0) -> None:
        bias = self.adapter["head.bias"] - self.adapter["head.weight"] @ self._centre
        tensors = self.adapter | {"head.bias": bias, "temperature": torch.tensor([temperature])}
        save_file({name: tensor.detach().half() for name, tensor in tensors.items()}, path)


def _through(layers: Sequence[Layer], passages: list[Tensor]) -> list[Tensor]:
    hidden = nn.utils.rnn.pad_sequence(passages, batch_first=True)
    lengths = torch.tensor([len(passage) for passage in passages])
    padding = (torch.arange(hidden.shape[1]) >= lengths[:, None]) * -1e4
    buckets = torch.from_numpy(distance_buckets(hidden.shape[1]))
    for layer in layers:
        hidden = layer(hidden, padding, buckets)
    return [rows[: len(passage)] for rows, passage in zip(hidden.unbind(), passages, strict=True)]


def _new_adapter(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    adapter = {}
    for name, weight in weights.items():
        if weight.dim() == 1:
            adapter[f"{name}.shift"] = torch.zeros_like(weight)
        elif name != "positions":
            adapter[f"{name}.down"] = torch.randn(RANK, weight.shape[1]) / math.sqrt(weight.shape[1])
            adapter[f"{name}.up"] = torch.zeros(weight.shape[0], RANK)
    return adapter
