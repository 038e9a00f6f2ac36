import json
import random

import numpy as np
from safetensors import safe_open

from evals.training.paper_data import PaperText, papers_digest
from evals.training.papers import Example, fitted
from reading.papers.features import kind_features
from reading.papers.kinds import PageKind
from reading.papers.model import FILE


def test_the_shipped_model_of_papers_was_trained_on_the_text_in_the_repository():
    with safe_open(FILE, framework="numpy") as file:
        record = json.loads(file.metadata()["record"])
    assert (record["text"], record["kinds"]) == (papers_digest(), list(PageKind))


def test_every_kind_has_papers_and_no_markup_is_left_in_one_that_is_drawn():
    text = PaperText()
    written = [source for source in text.sources if not source.is_form]
    assert {source.kind for source in written} == set(PageKind)
    assert [each.name for each in written if set("{}") & set("".join(text.draw(each, random.Random(1))))] == []


def test_training_learns_what_several_papers_share_and_gives_the_same_weights_again():
    texts = [(f"{word} {place}", answer) for answer, word in enumerate(["lease", "invoice"]) for place in "abcd"]
    examples = [Example(kind_features(text), answer, text) for text, answer in texts]
    model, again = (fitted(examples, 2, np.random.default_rng(1)) for _ in range(2))
    assert model.chances(kind_features("invoice z"))[1] > 0.7 > 0.3 > model.chances(kind_features("lease z"))[1]
    assert (model.weights == again.weights).all()
