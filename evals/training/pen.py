"""Train the network that finds pen marks on a scanned line."""

import random
import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from evals.training.form_data import load_form_lines, strip_markup
from evals.training.pen_strips import COLUMNS, strip_example
from reading.intake.scan.pen_marks import HEIGHT

WRITER = "lenders"  # whose words are printed
STRIPS, PASSES, BATCH, RATE = 24_000, 3, 32, 5e-3


def train_pen(path: Path, strips: int = STRIPS) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    chance = random.Random(0)
    words = [word for line in load_form_lines(WRITER) for word in strip_markup(line.markup)[0].split()]
    words += 2 * [word for word in words if len(word) < 4 or any(map(str.isdigit, word))]
    shown, marked = (
        torch.from_numpy(np.stack(each))
        for each in zip(*(strip_example(words, chance) for _ in range(strips)), strict=True)
    )
    network = _network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.05)
    batches = [batch for _ in range(PASSES) for batch in torch.randperm(strips).split(BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=len(batches), pct_start=0.15)
    for step, batch in enumerate(batches):
        loss = functional.binary_cross_entropy_with_logits(network(shown[batch, None]), marked[batch])
        loss.backward()
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % 200 == 0:
            print(f"{step / len(batches):.0%}: loss {loss.item():.3f}", file=sys.stderr, flush=True)
    torch.onnx.export(
        nn.Sequential(network, nn.Sigmoid()).eval(),
        (torch.zeros(1, 1, HEIGHT, COLUMNS),),
        path,
        input_names=["strip"],
        output_names=["chances"],
        dynamic_axes={"strip": {3: "columns"}, "chances": {1: "scores"}},
        opset_version=17,
        dynamo=False,
    )


def _network() -> nn.Sequential:
    def layer(inputs: int, outputs: int, kernel: tuple[int, int], stride: int = 1) -> list[nn.Module]:
        padding = (kernel[0] // 2 if kernel[0] % 2 else 0, kernel[1] // 2)
        return [nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]

    return nn.Sequential(
        *layer(1, 16, (5, 5), 2),
        *layer(16, 32, (3, 3), 2),
        *layer(32, 32, (3, 3)),
        *layer(32, 64, (HEIGHT // 4, 1)),
        *layer(64, 48, (1, 5)),
        *layer(48, 48, (1, 5)),
        nn.Conv2d(48, 1, 1),
        nn.Flatten(),
    )
