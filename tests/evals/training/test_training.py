"""These need PyTorch: `./run train --help` installs it."""

import importlib.util
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file

from reading.encoder import layers
from reading.encoder.base_files import base_files
from reading.encoder.runtime import AdaptedEncoder, adapter_path
from reading.encoder.tokens import tokenize

pytestmark = pytest.mark.training
PASSAGES = [
    "Landlord holds a security deposit of $500.",
    "Tenant has no defense, credit or offset, except $500 that it spent on the roof. " * 10,
]


@pytest.fixture(autouse=True)
def torch(missing):
    if not importlib.util.find_spec("peft"):
        missing("the packages in requirements-train.txt are not installed")
    return importlib.import_module("torch")


def reference_scores(adapter_file, ids, torch):
    """From the published weights in transformers' own model, with the adapter added to them."""
    from safetensors.torch import load_file as load_tensors
    from transformers import DebertaV2Model

    from evals.training.network import published_config

    adapter = {name: tensor.float() for name, tensor in load_tensors(adapter_file).items()}
    model = DebertaV2Model(published_config(1 + max(int(name[0]) for name in adapter if name[0].isdigit()))).eval()
    published = load_tensors(base_files().weights.path)
    model.load_state_dict({name: published[f"deberta.{name}"] for name in model.state_dict()})
    with torch.no_grad():
        for name, weight in model.encoder.layer.named_parameters():
            weight += adapter[f"{name}.up"] @ adapter[f"{name}.down"] if f"{name}.up" in adapter else 0
        hidden = [model(torch.tensor([each])).last_hidden_state[0] for each in ids]
    return [(rows @ adapter["head.weight"].T + adapter["head.bias"]).numpy() for rows in hidden]


def assert_close(adapter_file, torch):
    passages = [tokenize("", text, []) for text in PASSAGES]
    expected = reference_scores(adapter_file, [each.ids for each in passages], torch)
    for ours, theirs in zip(AdaptedEncoder(adapter_file).scores(passages), expected, strict=True):
        spread = np.abs(theirs - theirs.mean(axis=0)).mean()
        assert np.abs(ours - theirs).mean() < 0.2 * spread


def test_the_runtime_scores_as_the_reference_model_does(torch):
    assert_close(adapter_path("claims"), torch)


def test_the_exported_graph_is_the_one_that_ships(tmp_path, monkeypatch):
    from evals.training.graph import export_graph
    from reading.encoder.weights import layer_weights

    ids = [tokenize("", PASSAGES[0], []).ids]
    [shipped] = layers.run_layers([layers.open_layer(layer_weights(0))], ids)
    export_graph(tmp_path / "layer.onnx")
    monkeypatch.setattr(layers, "GRAPH", tmp_path / "layer.onnx")
    [exported] = layers.run_layers([layers.open_layer(layer_weights(0))], ids)
    assert np.allclose(shipped, exported, atol=1e-4)


def test_a_tiny_training_gives_the_same_bytes_twice_and_runs_in_the_product(tmp_path, monkeypatch, torch):
    from evals.training import __main__ as command
    from evals.training import claims

    lines, clauses = list(claims.load_form_lines())[::4], list(claims.load_clauses())[:20]
    monkeypatch.setattr(claims, "load_form_lines", lambda: lines)
    monkeypatch.setattr(claims, "load_clauses", lambda: clauses)
    monkeypatch.setattr(claims, "_is_held_out", set(lines[:12]).__contains__)
    for folder in "ab":
        arguments = ["--only", "claims", "--passes", "0.004", "0.002", "--out", str(tmp_path / folder)]
        monkeypatch.setattr(sys, "argv", ["train", *arguments])
        command.main()
    first, second = (tmp_path / folder / "claims.safetensors" for folder in "ab")
    assert first.read_bytes() == second.read_bytes()
    assert np.abs(load_file(first)["8.output.dense.weight.up"]).max() > 0
    assert_close(first, torch)


def test_a_tiny_training_of_the_pen_finder_gives_the_same_bytes_twice_and_runs_in_the_product(tmp_path, monkeypatch):
    from evals.training.pen import train_pen
    from reading.intake.scan import pen_marks

    for name in "ab":
        train_pen(tmp_path / name, strips=256)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    monkeypatch.setattr(pen_marks, "NETWORK", tmp_path / "a")
    monkeypatch.setattr(pen_marks, "_network", pen_marks._network.__wrapped__)
    assert pen_marks.pen_chances(np.full((40, 333), 255, np.uint8)).shape == (333,)


def test_a_tiny_training_of_the_remark_adapter_is_saved_and_runs_in_the_product(tmp_path, monkeypatch, torch):
    from evals.training import adapters, remarks

    load_texts = remarks.load_texts
    monkeypatch.setattr(remarks, "load_texts", lambda folder: list(load_texts(folder))[::40])
    monkeypatch.setattr(remarks, "form_wording_as_remarks", lambda chance: [])
    adapters.train_adapter("remarks", tmp_path, [0.1], from_round=1)
    assert_close(tmp_path / "remarks.safetensors", torch)


def test_a_tiny_training_of_the_lease_adapter_is_saved_and_runs_in_the_product(tmp_path, monkeypatch, torch):
    from evals.training import adapters, leases

    papers = [each for each in leases.load_tagged_papers() if each.writer == "terms"][:60]
    monkeypatch.setattr(leases, "load_tagged_papers", lambda: papers)
    monkeypatch.setitem(adapters.TASKS, "leases", (leases.train_leases, leases.ROUNDS[:1]))
    adapters.train_adapter("leases", tmp_path, [0.3], from_round=1)
    assert_close(tmp_path / "leases.safetensors", torch)
