import json

import pytest
from click.testing import CliRunner

from estoppel_site.cli import benchmark, main
from evals.benchmarks import runner
from evals.benchmarks.measurement import Measurement


def invoke(*arguments):
    return CliRunner().invoke(main, ["benchmark", *arguments])


def test_the_benchmarks_are_the_modules_with_a_run_function():
    names = invoke("--list").stdout.split()
    assert {"throughput", "tenfold", "workers", "crowd"} <= set(names)
    assert not {"runner", "measurement", "harness"} & set(names)


def test_a_benchmark_runs_in_its_own_process_at_the_scale_asked_for():
    report = json.loads(invoke("packets", "--scale", "0.002", "--format", "json").stdout)
    assert report["measurements"][0]["name"].startswith("compare 2 packets")
    assert report["failed"] == []


@pytest.mark.parametrize(("value", "status", "word"), [(4, 0, "yes"), (6, 1, "NO")])
def test_the_command_fails_where_a_bound_does_not_hold(monkeypatch, value, status, word):
    monkeypatch.setattr(benchmark, "measure", lambda *_: [Measurement("[wait]", value, "s", at_most=5)])
    result = invoke("crowd")
    row = next(line for line in result.stdout.splitlines() if "crowd" in line)
    assert [cell.strip() for cell in row.strip("| ").split("|")] == ["crowd", "[wait]", f"{value} s", "at most 5", word]
    assert result.exit_code == status


def test_a_benchmark_that_crashes_is_reported_and_not_passed_over(monkeypatch):
    monkeypatch.setattr(benchmark, "measure", lambda name, scale: runner.measure("no_such_benchmark"))
    result = invoke("crowd")
    assert (result.exit_code, "did not finish: crowd" in result.stderr) == (1, True)


def test_a_benchmark_never_sees_the_real_installation(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql://the-firms-own")
    environment = runner.scratch_environment(tmp_path)
    assert (environment.get("DATABASE_URL"), environment["ESTOPPEL_DATA_DIR"]) == (None, str(tmp_path))
