import re

from evals.floors import phrase_list, pruned
from reading.readers.records import Basis
from tests.evals.samples import columns_run


def test_always_agreeing_buries_every_exception():
    metrics = columns_run().report().floors["agrees"].metrics
    assert metrics["caught"].count == 0
    assert metrics["buried"].count == metrics["caught"].of > 0


def test_the_boxes_are_right_on_exactly_the_items_that_do_not_turn_on_a_remark():
    metrics = columns_run().report().floors["columns"].metrics
    assert metrics["right_on_remarks"].count == metrics["silent"].count == 0
    assert metrics["right"].count == metrics["right"].of - metrics["right_on_remarks"].of


def test_the_phrase_list_reads_some_remarks_falls_for_some_distractors_and_loses_by_pruning():
    floors = columns_run().report().floors
    phrases, kept = (floors[name].metrics["right_on_remarks"] for name in ("phrases", "pruned"))
    assert 0 < kept.count < phrases.count < phrases.of
    families = floors["phrases"].breakdowns["Right, by family"]
    assert any(rate.value < 1 for family, rate in families.items() if family.startswith("distractor"))


def test_pruning_removes_just_the_patterns_that_match_one_distinct_remark():
    phrases = [(Basis.ASSERTS, re.compile(word)) for word in ("abated", "offset", "waived")]
    kept = pruned(phrases, ["rent abated", "abated in May", "an offset", "an offset"])
    assert [pattern.pattern for _, pattern in kept] == ["abated", "waived"]


def test_a_refusal_outranks_an_event_in_the_phrase_list():
    assert next(basis for basis, p in phrase_list() if p.search("Amended, but we can't confirm")) is Basis.DECLINES
