import dataclasses
import subprocess
import sys

import pytest
from msgspec.structs import replace

from evals import rules
from evals.corpus import PACKET, PDF, building_corpus
from evals.label_gate import check_labels


@pytest.fixture(scope="module", params=[PACKET, PDF])
def corpus(request):
    return building_corpus(
        4, mix="others=0,clean=4,clerical=3,corrected=1,declined=2,assertion-rent=1", medium=request.param
    )


def with_item(corpus, family, **changes):
    case, key = next((case, key) for case in corpus.key for key, item in case.items.items() if item.family == family)
    return dataclasses.replace(
        corpus, key=[replace(case, items=case.items | {key: replace(case.items[key], **changes)})]
    )


def test_the_gate_imports_nothing_from_the_engine():
    code = "import sys, evals.label_gate; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "evals" in loaded
    assert not {"reading", "abstracts", "certificates", "review", "estoppel_site"} & set(loaded)


def test_a_sound_corpus_passes_and_the_items_with_a_remark_are_listed_as_unchecked(corpus):
    check = check_labels(corpus)
    assert check.faults == []
    assert check.checked + len(check.unchecked) == 24
    decided = [f"{c.source} {key}:" for c in corpus.key for key, item in c.items.items() if item.turns_on_remark]
    assert decided
    assert all(any(line.startswith(name) for line in check.unchecked) for name in decided)


@pytest.mark.parametrize(
    ("family", "changes", "fault"),
    [
        ("clean", {"certified": None}, "the key has certified None"),
        ("clean", {"basis": "asserts"}, "the key has basis asserts"),
        ("assertion-rent", {"file": "1.00"}, "the key has file 1.00"),
        ("assertion-rent", {"basis": "declines"}, "leaves nothing certified"),
        ("assertion-rent", {"basis": "records", "certified": "1.23"}, "1.23 is neither in the box nor in the remark"),
        ("declined", {"basis": "records"}, "nothing declines it"),
    ],
)
def test_a_wrong_label_is_a_fault(corpus, family, changes, fault):
    assert any(fault in found for found in check_labels(with_item(corpus, family, **changes)).faults)


def test_the_gate_reads_the_files_and_not_the_plan(corpus):
    (first, one), (second, other), *rest = corpus.documents
    swapped = dataclasses.replace(corpus, documents=[(first, other), (second, one), *rest])
    assert {fault[: len(first)] for fault in check_labels(swapped).faults} == {first, second}


def test_a_damaged_file_is_a_fault(corpus):
    (name, data), *rest = corpus.documents
    (fault,) = check_labels(dataclasses.replace(corpus, documents=[(name, data[:300]), *rest])).faults
    assert fault.startswith(f"{name}: not in a layout")


@pytest.mark.parametrize(
    ("quote", "counts"),
    [("0123456789", True), ("234567", True), ("23456", False), ("456789 next", True), ("0123456789" + "x" * 24, False)],
)
def test_a_quote_must_cover_60_percent_of_the_row_and_be_30_percent_that_row(quote, counts):
    assert rules.quotes_row(quote, " 0123456789\n") is counts
