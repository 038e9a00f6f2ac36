import json
import re
from pathlib import Path

import pytest

import evals
from evals.gates import Gate, load_gates
from evals.refusal import Unusable
from evals.scoring.measures import rate

RIGHT = '{"metric": "right", "at_least": 0.9}'


@pytest.fixture
def gates_file(tmp_path):
    def write(gates, whole='{{"format": 1, "gates": [{}]}}'):
        path = tmp_path / "gates.json"
        path.write_text(whole.format(gates))
        return path

    return write


@pytest.mark.parametrize(
    ("gates", "cause"),
    [
        ('{"metric": "right", "at_least": 0.9, "note": ""}', "unknown field `note`"),
        ('{"metric": "accuracy", "at_least": 0.9}', 'unknown metric "accuracy"'),
        ('{"metric": ["right"], "at_least": 0.9}', "got `array`"),
        ('{"at_least": 0.9}', "missing required field `metric`"),
        (f"{RIGHT}, {RIGHT}", '"right" is given twice'),
        ('{"metric": "right", "at_least": 0.9, "at_least": 0.1}', '"at_least" is given twice'),
        ('{"metric": "right", "at_least": 0.9, "at_most": 1}', "exactly one"),
        ('{"metric": "right", "at_least": 0.9, "at_most": 0}', "exactly one"),
        ('{"metric": "right"}', "exactly one"),
        *(
            (f'{{"metric": "seconds", "at_most": {bound}}}', "at `$.gates[0]")
            for bound in ("true", "NaN", "Infinity", "1e999", "9" * 400, '"0.9"', "null")
        ),
        ('{"metric": "right", "at_least": 90}', "runs from 0 to 1"),
        ("0.9", "Expected `object`"),
        ("", "length >= 1"),
        (f"{RIGHT},", "line 1 column"),
    ],
)
def test_a_faulty_gate_is_refused_and_not_repaired(gates_file, gates, cause):
    with pytest.raises(Unusable, match=re.escape(cause)):
        load_gates(gates_file(gates))


@pytest.mark.parametrize(
    "whole",
    [
        "[{}]",
        '{{"format": 2, "gates": [{}]}}',
        '{{"format": true, "gates": [{}]}}',
        '{{"format": 1, "gates": [{}], "x": 1}}',
    ],
)
def test_a_file_of_another_shape_or_format_is_refused(gates_file, whole):
    with pytest.raises(Unusable, match=r"format|`object`|`x`"):
        load_gates(gates_file(RIGHT, whole))


def test_a_bound_that_is_met_exactly_is_satisfied_and_one_row_beyond_it_is_opposed():
    def standing(gate, count):
        return gate.standing({"silent": rate([True] * count + [False] * (200 - count))})

    assert [standing(Gate("silent", at_most=0.015), count) for count in (3, 4)] == ["satisfied", "opposed"]
    assert [standing(Gate("silent", at_least=0.015), count) for count in (3, 2)] == ["satisfied", "opposed"]


def test_what_was_not_measured_satisfies_no_gate(gates_file, estoppel_eval):
    result = estoppel_eval("--reader", "columns", "--gates", gates_file('{"metric": "cost", "at_most": 1000}'))
    assert result.exit_code == 1
    assert re.search(r"cost .* not measured +unresolved", result.stdout)


@pytest.mark.parametrize(("bound", "standing", "exit_code"), [(0.9, "satisfied", 0), (0.95, "opposed", 1)])
def test_the_gates_decide_the_exit_code(gates_file, estoppel_eval, bound, standing, exit_code):
    path = gates_file(RIGHT.replace("0.9", str(bound)))
    result = estoppel_eval("--reader", "columns", "--gates", path, "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["runs"][0]["standings"]) == (exit_code, {"right": standing})


def test_the_digest_follows_the_bounds_and_not_the_spacing(gates_file):
    digest = load_gates(gates_file(RIGHT)).digest
    assert load_gates(gates_file(RIGHT.replace(" ", "\r\n")), digest).digest == digest
    assert load_gates(gates_file(RIGHT.replace("0.9", "0.89"))).digest != digest


def test_gates_that_changed_since_their_digest_stop_the_run_before_it_starts(gates_file, estoppel_eval, runs_folder):
    digest = estoppel_eval("gates", gates_file(RIGHT)).stdout.split()[-1]
    result = estoppel_eval(
        "--reader", "columns", "--gates", gates_file(RIGHT.replace("0.9", "0.5")), "--digest", digest
    )
    assert (result.exit_code, "have changed" in result.stderr, runs_folder.exists()) == (2, True, False)


def test_a_stored_run_keeps_the_gates_that_it_ran_under(gates_file, estoppel_eval):
    ran = estoppel_eval("--reader", "columns", "--gates", gates_file(RIGHT.replace("0.9", "0.99")), "--format", "json")
    gates_file(RIGHT)
    again = estoppel_eval("show", json.loads(ran.stdout)["runs"][0]["heading"]["id"])
    assert (again.exit_code, "at least 99.0%" in again.stdout) == (1, True)


def test_ci_pins_every_shipped_gates_file_by_its_digest():
    package = Path(evals.__file__).parent
    script = (package.parent / ".ci" / "evals").read_text()
    shipped = {path.stem: load_gates(path).digest for path in (package / "data" / "gates").glob("*.json")}
    assert dict(re.findall(r"gates/(\w+)\.json --digest (\w+)", script)) == shipped
