from dataclasses import replace

import pytest

from abstracts.lease_file import LeaseFile
from certificates import pipeline
from certificates.rulebook.shared_wording import Paper, shared_wording
from reading.catalogue import Alias, AliasKind, default_catalogue
from tests.made_up_returns import ROLL, find_made_up

LEASES = [LeaseFile("Alder Court", (suite,), tenant) for suite, tenant in ROLL.items()]


@pytest.fixture(autouse=True)
def made_up_statements(monkeypatch):
    monkeypatch.setattr(pipeline, "find_statements", find_made_up)


@pytest.mark.parametrize(
    ("texts", "listed"),
    [
        (["210 roof? mould?", "240 roof"], [["mould?"], []]),
        (["210 roof?", "240 roof?"], [[], []]),
        (["210 roof!", "240 roof!"], [["roof!"], ["roof!"]]),
        (["210 roof?", "210 roof? again"], [["roof?"], ["roof?"]]),
        (["210 roof?", "220 roof?"], [["roof?"], ["roof?"]]),
        (["210 roof?", "900 roof?"], [["roof?"], ["roof?"]]),
    ],
    ids=["another's wording", "doubted by both", "sure", "another version", "another lease", "unmatched"],
)
@pytest.mark.parametrize("order", [1, -1])
def test_only_another_tenants_matched_paper_silences_a_note_and_only_a_doubtful_one(texts, listed, order):
    files = [(f"{n}.txt", text.encode()) for n, text in enumerate(texts)][::order]
    results = pipeline.compare(files, LEASES, reader="columns")
    assert [[note.quote for note in each.check.notes] for each in results][::order] == listed


def test_a_declared_alias_is_the_same_tenant():
    papers, catalogue = [Paper(name, ["a"], ["a"]) for name in ("Harrow Bakery", "Daily Loaf")], default_catalogue()
    aliased = replace(catalogue, aliases=(Alias(AliasKind.TENANT, "Daily Loaf", "Harrow Bakery"),))
    assert (shared_wording(papers, catalogue), shared_wording(papers, aliased)) == ([("a",), ("a",)], [(), ()])
