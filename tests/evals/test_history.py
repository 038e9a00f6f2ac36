import pytest
from msgspec.structs import replace

from evals.history import Difference, history
from evals.scoring.measures import METRICS, Measure, rate
from evals.store import store_run
from tests.evals.samples import columns_run


def rows(count, of):
    return rate([True] * count + [False] * (of - count))


def report_with(guards=None, reader="columns", **metrics):
    report = columns_run().report()
    heading = replace(report.heading, reader=reader, guards=replace(report.heading.guards, **guards or {}))
    return replace(report, heading=heading, card=replace(report.card, metrics=report.card.metrics | metrics))


@pytest.mark.parametrize("guard", ["data", "prompt", "model", "rulebook"])
def test_runs_that_differ_in_any_guard_are_not_differenced(guard):
    entry = history([report_with(), report_with({guard: "other"}, right=rows(0, 372))])[1]
    assert (entry.differences, entry.in_words) == ([], f"not differenced: other {guard}")


def test_a_run_is_set_against_the_last_one_of_its_reader_with_equal_guards():
    reports = [report_with(), report_with({"model": "other"}), report_with(reader="local"), report_with()]
    assert history(reports)[3].earlier is reports[0]


@pytest.mark.parametrize(
    ("name", "before", "after", "band", "is_alarm"),
    [
        ("right", rows(20, 20), rows(19, 20), 1, True),  # 1% of 20 rows would be finer than a row
        ("right", rows(372, 372), rows(369, 372), 4, False),
        ("right", rows(372, 372), rows(368, 372), 4, True),
        ("right", rows(300, 372), rows(372, 372), 4, False),
        ("buried", rows(0, 372), rows(1, 372), 1, True),
        ("buried", rows(1, 372), rows(1, 372), 1, False),
        ("seconds", Measure(0.01, 62), Measure(0.05, 62), 0.25, False),
        ("tokens", Measure(1000, 62), Measure(1200, 62), 100, True),
    ],
)
def test_a_worsening_of_a_band_or_more_is_an_alarm(name, before, after, band, is_alarm):
    difference = Difference(METRICS[name], before, after)
    assert (difference.band, difference.is_alarm) == (band, is_alarm)


def test_a_figure_that_one_run_did_not_measure_is_never_taken_for_zero():
    entry = history([report_with(), report_with(cost=Measure(0.5, 62))])[1]
    (cost,) = (each for each in entry.differences if each.metric is METRICS["cost"])
    assert (cost.change, cost.is_alarm, cost.cells) == (None, False, ("not measured", "$0.5000", "", ""))


def test_the_command_fails_when_the_last_run_raises_an_alarm(estoppel_eval):
    assert "No run is stored" in estoppel_eval("history").stdout
    store_run(columns_run(), report_with(buried=rows(0, 372), right=rows(372, 372)))
    estoppel_eval("--reader", "columns")
    result = estoppel_eval("history")
    assert (result.exit_code, "ALARM: Items right" in result.stdout, "-30 rows" in result.stdout) == (1, True, True)
    estoppel_eval("--reader", "columns")
    assert estoppel_eval("history").exit_code == 0


def test_a_damaged_or_newer_report_is_named_and_the_rest_are_listed(estoppel_eval, runs_folder):
    estoppel_eval("--reader", "columns", "--size", 2)
    (runs_folder / "cut.report.json").write_text('{"format": 1')
    (runs_folder / "new.report.json").write_text('{"format": 2}')
    result = estoppel_eval("history")
    assert "corpus of 2 packets" in result.stdout
    assert "cut.report.json is not a stored report" in result.stderr
    assert "new.report.json is not a stored report that this release reads: Invalid enum value 2" in result.stderr
