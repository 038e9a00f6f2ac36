import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from rapidfuzz import fuzz, process

import evals
from evals.corpus import PDF, building_corpus, remarks_corpus
from evals.corpus.bank import wordings
from evals.corpus.mix import REALISTIC
from evals.label_gate import check_labels
from evals.refusal import Unusable


def items_of(corpus):
    return [item for case in corpus.key for item in case.items.values()]


def test_the_default_is_a_realistic_building_of_62():
    items = items_of(building_corpus())
    assert len(items) == 62 * 6
    assert Counter(item.family for item in items) == REALISTIC
    assert 0.77 < sum(item.due == "AGREES" for item in items) / len(items) < 0.84
    assert 0.07 < sum(item.turns_on_remark for item in items) / len(items) < 0.09


def test_another_process_builds_the_same_bytes():
    code = "from evals.corpus import *; print(building_corpus().digest(), building_corpus(3, medium=PDF).digest())"
    environment = os.environ | {"PYTHONHASHSEED": "77", "TZ": "Asia/Tokyo"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True)
    assert done.stdout.split() == [building_corpus().digest(), building_corpus(3, medium=PDF).digest()]


def test_another_seed_builds_another_building():
    assert building_corpus(seed=1).digest() != building_corpus(seed=2).digest()


@pytest.mark.parametrize(("size", "seed", "mix"), [(1, 0, ""), (7, 3, "clean=0"), (400, 4, ""), (90, 5, "others=1")])
def test_any_size_and_mix_passes_the_label_gate(size, seed, mix):
    corpus = building_corpus(size, seed, mix)
    assert len({case.suite for case in corpus.key}) == size
    assert check_labels(corpus).faults == []


def test_a_mix_sets_the_shares_exactly():
    families = Counter(item.family for item in items_of(building_corpus(10, mix="others=0, clean=3, declined=1")))
    assert families == {"clean": 45, "declined": 15}


@pytest.mark.parametrize(
    ("mix", "cause"),
    [
        ("typos=3", 'no family "typos"'),
        ("clean=-1", "whole-number"),
        ("clean=1,clean=2", "one whole-number"),
        ("others=0", "Every weight"),
        ("others=0,assertion-rent=1", "have room for"),
    ],
)
def test_a_mix_that_cannot_be_built_is_refused(mix, cause):
    with pytest.raises(Unusable, match=cause):
        building_corpus(mix=mix)


@pytest.mark.parametrize("seed", range(5))
def test_every_remark_does_what_its_family_says(seed):
    corpus = remarks_corpus(seed)
    due = {"assertion": {"TENANT-ASSERTED"}, "declined": {"NOT-CERTIFIED"}, "clerical": {"CLERICAL"}}
    due |= {"blank": {"AGREES"}, "clean": {"AGREES"}}
    assert check_labels(corpus).faults == []
    for item in items_of(corpus):
        family = item.family.split("-")[0]
        assert item.due in due.get(family, {"AGREES", "CLERICAL"})
        assert item.turns_on_remark == (family in ("assertion", "declined", "blank", "corrected"))


def words_of(text):
    """Figures and their placeholders apart, so that a remark is the same remark whatever its amounts."""
    return " ".join(re.findall(r"[a-z]+", re.sub(r"\{\w+\}", " ", text).lower()))


def test_no_remark_of_the_corpus_is_in_the_training_data():
    files = (Path(evals.__file__).parent / "training" / "data").rglob("*.txt")
    trained = {words_of(part) for file in files for part in re.split(r"[|\n]", file.read_text(encoding="utf-8"))}
    assert len(trained) > 3000
    everything, remarks = " | ".join(trained), [words_of(wording.text) for wording in wordings()]
    nearest = process.cdist(remarks, list(trained), scorer=fuzz.ratio, score_cutoff=90).max(axis=1)
    quoted = [len(remark.split()) >= 6 and remark in everything for remark in remarks]
    assert [remark for remark, alike, within in zip(remarks, nearest, quoted, strict=True) if alike or within] == []
