import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner

from estoppel_site.cli import main
from evals.benchmarks import runner
from evals.benchmarks.measurement import Measurement


def invoke(*arguments):
    return CliRunner().invoke(main, ["benchmark", *arguments])


def test_every_documented_benchmark_is_listed_and_has_its_function():
    names = sorted(invoke("--list").stdout.split())
    manual = (Path(__file__).parents[3] / "docs" / "benchmarks.md").read_text()
    assert names == sorted(re.findall(r"(?m)^\| `(\w+)` \|", manual))
    assert all(callable(getattr(import_module(f"evals.benchmarks.{runner.BENCHMARKS[n]}"), n)) for n in names)


def test_an_unknown_benchmark_is_refused_before_any_runs():
    result = invoke("packets", "speed")
    assert (result.exit_code, "no benchmark 'speed'" in result.stderr, "Running" in result.stderr) == (2, True, False)


@pytest.mark.parametrize("command", ["benchmark pages", "eval record", "eval blast", "eval freeze"])
def test_outside_a_checkout_a_command_that_needs_one_says_so(monkeypatch, command):
    monkeypatch.setattr("estoppel_site.cli.checkout.IS_CHECKOUT", False)
    result = CliRunner().invoke(main, command.split())
    assert (result.exit_code, "needs a checkout" in result.stderr) == (2, True)


def test_a_benchmark_runs_in_its_own_process_at_the_scale_asked_for():
    report = json.loads(invoke("packets", "--scale", "0.002", "--format", "json").stdout)
    assert report["measurements"][0]["name"].startswith("compare 2 packets")
    assert report["failed"] == []


@pytest.mark.parametrize(("value", "status", "word"), [(4, 0, "yes"), (6, 1, "NO")])
def test_the_command_fails_where_a_bound_does_not_hold(monkeypatch, value, status, word):
    monkeypatch.setattr(runner, "measure", lambda *_: [Measurement("[wait]", value, "s", at_most=5)])
    result = invoke("crowd")
    row = next(line for line in result.stdout.splitlines() if "crowd" in line)
    assert re.split(r" {2,}", row) == ["crowd", "[wait]", f"{value} s", "at most 5", word]
    assert result.exit_code == status


def test_a_benchmark_that_crashes_is_reported_and_not_passed_over(monkeypatch):
    monkeypatch.setitem(runner.BENCHMARKS, "lost", "nowhere")
    result = invoke("lost")
    assert (result.exit_code, "did not finish: lost" in result.stderr) == (1, True)


def test_a_benchmark_never_sees_the_real_installation(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql://the-firms-own")
    environment = runner.scratch_environment(tmp_path)
    assert (environment.get("DATABASE_URL"), environment["ESTOPPEL_DATA_DIR"]) == (None, str(tmp_path))
