import json

import pytest
from safetensors import safe_open

from evals.training.form_data import FormLine, load_clauses, load_form_lines
from evals.training.form_examples import example_of, outputs_in
from evals.training.remark_data import text_digest
from reading.claims.outputs import DISCLOSES, SUM, Output, Stance
from reading.encoder.runtime import adapter_path
from reading.leases.finder import SUBJECTS
from reading.leases.outputs import OUTPUTS
from reading.topics import shipped_topics


@pytest.fixture(scope="module")
def outputs():
    return outputs_in([*load_form_lines(), *load_clauses()])


def record_of(task):
    with safe_open(adapter_path(task), framework="numpy") as file:
        return json.loads(file.metadata()["record"])


def test_the_shipped_claims_adapter_was_trained_on_the_text_in_the_repository(outputs):
    record = record_of("claims")
    assert record["text"] == text_digest("claims")
    assert record["outputs"] == [list(output) for output in outputs]


def test_the_shipped_remark_adapter_was_too():
    assert record_of("remarks")["text"] == text_digest("remarks")


def test_the_lease_models_were_too():
    assert record_of("leases")["text"] == record_of("lease-sections")["text"] == text_digest("leases")
    assert record_of("leases")["outputs"] == list(OUTPUTS)
    assert record_of("lease-sections")["subjects"] == list(SUBJECTS)


def test_every_topic_has_training_text_or_a_figure_that_code_compares(outputs):
    for topic in shipped_topics():
        assert (Output(Stance.GIVES, topic.figure) if topic.figure else Output(Stance.STATES, topic.key)) in outputs


def test_only_the_exception_is_taught_as_the_disclosure(outputs):
    markup = "{no.offset:Tenant has no credit}, except {has.offset:{sum:$900.00} for paint}."
    example = example_of(FormLine("", markup), outputs)
    denies, discloses, sums = (
        example.marked[:, outputs.index(each)] for each in (Output(Stance.DENIES, "offset"), DISCLOSES, SUM)
    )
    assert not (denies & discloses).any()
    assert 0 < sums.sum() == (sums & discloses).sum() < discloses.sum()
