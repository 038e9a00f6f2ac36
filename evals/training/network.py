"""The encoder's middle layers from transformers, under peft's low-rank adapters, with a head for every token."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import DebertaV2Config
from transformers.models.deberta_v2.modeling_deberta_v2 import DebertaV2Encoder

from reading.encoder.layers import Ids, batches, run_layers, shared_layers
from reading.encoder.tokens import FARTHEST_POSITION, POSITION_BUCKETS
from reading.encoder.weights import NORM_EPSILON, SHARED_LAYERS, WIDTH, layer_weights

HEADS = 12
RANK = 16
DROPOUT = 0.05
ADAPTED = ["query_proj", "key_proj", "value_proj", "dense"]


def published_config(layers: int) -> DebertaV2Config:
    return DebertaV2Config(
        vocab_size=128100,
        hidden_size=WIDTH,
        intermediate_size=4 * WIDTH,
        num_attention_heads=HEADS,
        num_hidden_layers=layers,
        layer_norm_eps=NORM_EPSILON,
        hidden_dropout_prob=DROPOUT,
        attention_probs_dropout_prob=0.0,
        max_position_embeddings=FARTHEST_POSITION,
        position_buckets=POSITION_BUCKETS,
        position_biased_input=False,
        relative_attention=True,
        pos_att_type=["p2c", "c2p"],
        share_att_key=True,
        norm_rel_ebd="layer_norm",
    )


class Tagger(nn.Module):
    """The top layers are left off: they were tuned to pool a sentence pair into one label, and score worse here."""

    def __init__(self, outputs: int, layers: int, start: Path | None = None) -> None:
        super().__init__()
        self.encoder = DebertaV2Encoder(published_config(layers - SHARED_LAYERS))
        for number, layer in enumerate(self.encoder.layer, SHARED_LAYERS):
            weights = {name: torch.from_numpy(weight) for name, weight in layer_weights(number).items()}
            self._positions = weights.pop("positions")
            layer.load_state_dict(weights)
        inject_adapter_in_model(LoraConfig(r=RANK, lora_alpha=RANK, target_modules=ADAPTED), self.encoder)
        self.head = nn.Linear(WIDTH, outputs)
        nn.init.normal_(self.head.weight, std=0.01)
        nn.init.zeros_(self.head.bias)
        self.centre = torch.zeros(WIDTH)
        self._shared_outputs: dict[Ids, Tensor] = {}
        for name, saved in load_file(start).items() if start else ():
            if name in self.trained and self.trained[name].shape == saved.shape:  # another task's head is left
                self.trained[name].data.copy_(saved)

    @property
    def trained(self) -> dict[str, Tensor]:
        """By the names that the runtime knows."""
        tensors = {"head.weight": self.head.weight, "head.bias": self.head.bias}
        for number, layer in enumerate(self.encoder.layer, SHARED_LAYERS):
            for name, module in layer.named_modules():
                if hasattr(module, "lora_A"):
                    tensors[f"{number}.{name}.weight.down"] = module.lora_A["default"].weight
                    tensors[f"{number}.{name}.weight.up"] = module.lora_B["default"].weight
        return tensors

    def prepare(self, passages: Sequence[Ids]) -> None:
        """The shared layers run in bytes, as in the product, so that the adapter learns from what it will be given."""
        unseen = {ids for ids in passages if ids not in self._shared_outputs}
        # In one block: kept as they come, the outputs fragment the heap until it is ten times their size.
        free = torch.empty(sum(map(len, unseen)), WIDTH)
        for batch in batches(unseen):
            for ids, rows in zip(batch, run_layers(shared_layers(), batch), strict=True):
                self._shared_outputs[ids], free = free[: len(ids)].copy_(torch.from_numpy(rows)), free[len(ids) :]

    def forward(self, passages: Sequence[Ids]) -> list[Tensor]:
        scores = self.head(self._hidden(passages) - self.centre)
        return [rows[: len(ids)] for rows, ids in zip(scores.unbind(), passages, strict=True)]

    def centre_on(self, passages: Sequence[Ids]) -> None:
        """Scores are unchanged. All tokens share a large offset, which would make each step of the head noisy."""
        with torch.no_grad():
            centre = torch.cat([self._hidden([ids])[0] for ids in passages]).mean(0)
            self.head.bias += self.head.weight @ (centre - self.centre)
        self.centre = centre

    def _hidden(self, passages: Sequence[Ids]) -> Tensor:
        self.prepare(passages)
        hidden: Tensor = nn.utils.rnn.pad_sequence([self._shared_outputs[ids] for ids in passages], batch_first=True)
        lengths = torch.tensor([len(ids) for ids in passages])
        mask = self.encoder.get_attention_mask(torch.arange(hidden.shape[1]) < lengths[:, None])
        distances = self.encoder.get_rel_pos(hidden)
        # Only the rows for distances that occur: projecting all 512 would cost more than a short batch does.
        reach = min(hidden.shape[1], POSITION_BUCKETS)
        positions = self._positions[POSITION_BUCKETS - reach : POSITION_BUCKETS + reach]
        for layer in self.encoder.layer:
            layer.attention.self.pos_ebd_size = reach
            hidden, _ = layer(hidden, mask, relative_pos=distances, rel_embeddings=positions)
        return hidden


@dataclass(frozen=True)
class Trained:
    tagger: Tagger
    temperature: float
    outputs: Sequence[object]

    def save(self, path: Path, record: Mapping[str, Any]) -> None:
        tagger = self.tagger
        tensors = tagger.trained | {
            "head.bias": tagger.head.bias - tagger.head.weight @ tagger.centre,
            "temperature": torch.tensor([self.temperature]),
        }
        halves = {name: tensor.detach().half() for name, tensor in tensors.items()}
        save_file(halves, path, {"record": json.dumps({"outputs": self.outputs, **record}, sort_keys=True)})
