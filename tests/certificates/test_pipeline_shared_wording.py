from dataclasses import replace

import pytest

from abstracts.lease_file import LeaseFile
from certificates import pipeline
from certificates.rulebook.shared_wording import Paper, shared_wording
from reading.catalogue import Alias, AliasKind, default_catalogue
from reading.statements.records import Header, Note, Statements

TENANTS = {"210": "Pellucid Optics", "220": "PELLUCID OPTICS, LLC", "240": "Harrow Bakery", "900": "Nobody Known"}
LEASES = [LeaseFile("Alder Court", (suite,), tenant) for suite, tenant in TENANTS.items() if suite != "900"]


@pytest.fixture(autouse=True)
def made_up_statements(monkeypatch):
    """A file is its suite, then a word for each sentence. A question mark makes a doubtful note, "!" a sure one."""

    def find(pages, _catalogue, _form):
        [page] = pages
        suite, *words = page.text.split()
        pins = {word: page.pin(page.text.index(word), page.text.index(word) + len(word)) for word in words}
        notes = [Note(pins[w], doubted=(w[:-1],) if w[-1] == "?" else ()) for w in words if w[-1] in "?!"]
        header = Header(suites=(suite,), tenant=TENANTS[suite], signed=True)
        return [Statements(1, 1, header, notes=tuple(notes), wording=tuple(word.strip("?!") for word in words))]

    monkeypatch.setattr(pipeline, "find_statements", find)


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
