import pytest
from msgspec.structs import replace

from evals.answers import Citation
from evals.keys import KeyItem
from evals.scoring.grading import grade
from evals.scoring.scorecard import contests, scorecard
from reading.readers.records import Usage
from tests.evals.samples import ABATED, AGREEING, ASSERTED, BOX, CLERICAL, QUIET, REMARK, answer, case, counts, metrics

OTHER_VALUE = replace(ASSERTED, certified_value="5200.00", amount_at_issue="-1210.00")
NO_VERDICT = replace(AGREEING, certified_value=None, verdict=None, term=None, amount_at_issue=None, needs_reading=True)


@pytest.mark.parametrize(
    ("truth", "item", "due"),
    [
        (ABATED, ASSERTED, {"right", "caught"}),
        (ABATED, replace(ASSERTED, needs_reading=True), {"right", "caught", "flagged"}),
        (ABATED, AGREEING, {"silent", "buried"}),
        (ABATED, replace(AGREEING, needs_reading=True), {"flagged"}),
        (ABATED, CLERICAL, {"silent"}),
        (ABATED, OTHER_VALUE, {"silent"}),
        (ABATED, NO_VERDICT, {"flagged"}),
        (QUIET, AGREEING, {"right"}),
        (QUIET, ASSERTED, {"silent"}),
    ],
)
def test_an_answer_counts_under_just_these_measures(truth, item, due):
    found = counts([case(truth)], [answer(item)])
    assert {name for name in ("right", "caught", "silent", "buried", "flagged", "unsound") if found.get(name)} == due


def test_a_refused_document_is_wrong_and_flagged_but_not_silent():
    found = counts([case(QUIET)], [])
    assert [found[name] for name in ("right", "flagged", "silent", "unread", "matched", "unsound")] == [
        0,
        1,
        0,
        1,
        0,
        0,
    ]


def test_a_packet_that_gets_no_answer_is_unsound():
    assert counts([case(ABATED)], [])["unsound"] == 1


@pytest.mark.parametrize(
    "broken",
    [
        answer(replace(ASSERTED, amount_at_issue="1200.00")),
        answer(replace(ASSERTED, term="record-difference")),
        answer(replace(ASSERTED, remark_basis="records")),
        answer(replace(ASSERTED, citation=None)),
        answer(replace(ASSERTED, verbatim=False)),
        answer(replace(ASSERTED, citation=Citation("$5,210.00"))),
        answer(ASSERTED, disposition="CLEAR"),
        answer(ASSERTED, exception_items=()),
        answer(ASSERTED, monthly_rent_at_issue="0.00"),
        answer(ASSERTED, balances_at_issue="-1200.00"),
    ],
)
def test_each_break_of_the_rulebook_is_unsound_and_spoils_the_whole_certificate(broken):
    found = counts([case(ABATED)], [broken])
    assert (found["unsound"], found["whole"]) == (1, 0)


def test_quoting_the_box_where_the_remark_decided_is_sound_but_not_wholly_right():
    found = counts([case(ABATED)], [answer(replace(ASSERTED, citation=Citation(BOX)))])
    assert (found["right"], found["unsound"], found["whole"]) == (1, 0, 0)
    assert counts([case(ABATED)], [answer(replace(ASSERTED, citation=Citation(REMARK[3:])))])["whole"] == 1


def test_a_certificate_that_must_be_flagged_is_whole_only_when_it_is_and_is_never_clean():
    key = [case(QUIET, must_flag=True)]
    assert counts(key, [answer(AGREEING)])["whole"] == 0
    flagged = counts(key, [answer(AGREEING, needs_reading=True)])
    assert flagged["whole"] == 1
    assert "clean_flagged" not in flagged


def test_whole_certificates_are_not_measured_where_the_key_has_only_some_items():
    both = answer(ASSERTED, items=(ASSERTED, replace(AGREEING, item=2, key="security-deposit")))
    assert "whole" not in metrics([case(ABATED)], [both])


def test_where_the_file_has_no_value_the_certified_value_must_still_be_right():
    unfiled = replace(NO_VERDICT, file_value=None, certified_value="6410.00")
    assert counts([case(KeyItem(None, "6410.00", "records"))], [answer(unfiled)])["right"] == 1
    assert counts([case(KeyItem(None, "6400.00", "records"))], [answer(unfiled)])["right"] == 0


def test_the_certificates_of_one_document_are_told_apart_by_suite():
    key = [case(ABATED, suite="1"), case(QUIET, suite="2"), case(QUIET, suite="3")]
    found = counts(key, [answer(AGREEING, suite="2"), answer(ASSERTED, suite="1")])
    assert (found["right"], found["unread"]) == (2, 1)


def test_calibration_weighs_the_stated_probability_against_being_right():
    key = [case(ABATED, f"{n}.txt") for n in range(4)]
    items = [replace(item, probability=0.95) for item in (ASSERTED, ASSERTED, ASSERTED, AGREEING)]
    card = scorecard(grade(key, [answer(item, f"{n}.txt") for n, item in enumerate(items)]))
    assert card.metrics["calibration_error"].value == pytest.approx(0.2)
    assert card.metrics["brier"].value == pytest.approx((3 * 0.05**2 + 0.95**2) / 4)
    assert card.breakdowns["Right, by confidence"]["90 to 99% sure"].count == 3


def test_a_cached_reply_counts_toward_neither_cost_nor_latency():
    paid = answer(ASSERTED, seconds=2.0, usage=Usage(1, 900, 100, 1.9, 800))
    cached = answer(ASSERTED, "b.txt", seconds=0.01, usage=Usage(cost_microdollars=0, cached=True))
    found = metrics([case(ABATED), case(ABATED, "b.txt")], [paid, cached])
    assert [(found[name].value, found[name].of) for name in ("tokens", "cost", "seconds")] == [
        (1000, 1),
        (0.0008, 1),
        (2, 1),
    ]


def test_a_cost_with_no_prices_is_not_measured():
    assert "cost" not in metrics([case(ABATED)], [answer(ASSERTED, usage=Usage(1, 900, 100))])


def test_an_order_moves_an_answer_only_if_it_differs_from_the_twins():
    key = [case(ABATED), *(case(ABATED, name, twin="a.txt") for name in "bcd")]
    moved = replace(AGREEING, needs_reading=True)
    found = metrics(key, [answer(CLERICAL), answer(CLERICAL, "b"), answer(moved, "c"), answer(AGREEING, "d")])
    assert [(found[name].count, found[name].of) for name in ("moved", "moved_silently")] == [(2, 3), (1, 3)]
    assert found["cap_breaches"].count == 0
    assert contests(grade(key, []), grade(key, []))["items"].rows == found["right"].of == 3


def test_mcnemar_counts_only_the_rows_where_the_readers_part():
    key = [case(ABATED, name) for name in "abcd"]
    first = [answer(item, name) for name, item in zip("abcd", (ASSERTED, ASSERTED, ASSERTED, AGREEING), strict=True)]
    second = [answer(item, name) for name, item in zip("abcd", (ASSERTED, AGREEING, CLERICAL, AGREEING), strict=True)]
    contest = contests(grade(key, first), grade(key, second))["items"]
    assert (contest.rows, contest.only_first, contest.only_second, contest.p) == (4, 2, 0, 0.5)
