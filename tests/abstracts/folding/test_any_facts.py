"""A model may be wrong in any way. The fold must still end, and cite whatever it gives."""

import random
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest

from abstracts.folding import fold
from evals.training.lease_data import load_tagged_papers
from reading.leases.records import Mode, PaperKind, Role, Signing
from tests.tagged_leases import filed

NUMBERS = [None, *map(Decimal, ("0", "0.5", "1", "13", "1999", "2199", "1e9", "1e15"))]
DAYS = [None, date(1900, 1, 1), date(2020, 2, 29), date(2199, 12, 31)]


@pytest.fixture(scope="module")
def papers():
    whole = [each for each in load_tagged_papers() if each.writer in ("as-filed", "later-papers", "space-amendments")]
    return [paper for each in whole[::4] for paper in filed(each.markup, each.name)]


def misread(fact, chance):
    if chance.random() < 0.7 or fact.tag not in set(Role):
        return fact
    wrong = {"tag": list(Role), "mode": list(Mode), "number": NUMBERS, "day": DAYS, "probability": [0.1, 0.4, 0.6]}
    return replace(fact, **{name: chance.choice(wrong[name]) for name in chance.sample(sorted(wrong), 2)})


def spoiled(one, chance):
    paper = replace(
        one.paper,
        kind=chance.choice([one.paper.kind, *PaperKind]),
        title=chance.choice([one.paper.title, "", "Amendment No. 20190412"]),
        signing=chance.choice(list(Signing)),
        facts=tuple(misread(each, chance) for each in one.paper.facts),
    )
    return replace(one, paper=paper)


def test_any_facts_fold_into_cited_values_and_explained_gaps(papers):
    chance = random.Random(1)
    for _ in range(200):
        given = [spoiled(each, chance) for each in chance.sample(papers, chance.randint(0, 4))]
        abstract = fold(given, date(1995, 1, 1) + timedelta(days=chance.randrange(14_000)))
        for term in abstract.terms.values():
            assert term.citations if term.value else term.reason
            assert term.reason or not term.is_unsure
        assert len(abstract.chain) < 100
