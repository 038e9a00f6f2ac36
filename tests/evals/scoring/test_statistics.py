import pytest
from hypothesis import given
from hypothesis import strategies as st

from evals.scoring.statistics import mcnemar, wilson_interval


@pytest.mark.parametrize(
    ("count", "total", "due"), [(5, 10, (0.2366, 0.7634)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))]
)
def test_the_interval_is_wilsons(count, total, due):
    assert wilson_interval(count, total) == pytest.approx(due, abs=1e-4)


@given(st.integers(0, 10_000), st.integers(1, 10_000))
def test_the_interval_holds_the_rate_and_stays_between_0_and_1(right, wrong):
    for count in (right, wrong):
        low, high = wilson_interval(count, right + wrong)
        assert 0 <= low <= count / (right + wrong) <= high <= 1


@pytest.mark.parametrize(("first", "second", "due"), [(0, 0, 1), (3, 3, 1), (0, 6, 2 / 64), (9, 1, 22 / 1024)])
def test_mcnemar_is_the_exact_two_sided_binomial(first, second, due):
    assert mcnemar(first, second) == mcnemar(second, first) == due


def test_mcnemar_does_not_overflow_on_thousands_of_rows():
    assert mcnemar(1000, 1100) == pytest.approx(0.0307, abs=1e-3)
