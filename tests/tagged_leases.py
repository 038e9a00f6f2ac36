"""Lease papers from tagged text, as a faultless reader would give them. The training text's README has the markup."""

import hashlib

from abstracts.folding.records import FiledPaper
from evals.training.form_data import strip_markup
from evals.training.lease_data import tagged_passages
from reading.leases.papers import papers_of

SIGNED = "\nLANDLORD:\nBy: /s/ R. Oake\nTENANT:\nBy: /s/ T. Marsh"
UNSIGNED = "\nLANDLORD:\nBy: ________\nTENANT:\nBy: ________"


def plain_text(markup):
    """The document itself. A form feed starts a page."""
    return "\f".join(strip_markup(page)[0] for page in markup.split("\f"))


def tagged_papers(markup):
    passages = tagged_passages(markup)
    return papers_of(list(passages), [each for found in passages.values() for each in found])


def tagged_pages(markup):
    return list(next(iter(tagged_passages(markup))).whole.pages)


def filed(markup, name="paper.txt"):
    digest = hashlib.sha256(plain_text(markup).encode()).hexdigest()
    return [FiledPaper(name, digest, paper) for paper in tagged_papers(markup)]
