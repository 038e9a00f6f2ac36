"""Whether a paper ends a right. An amendment often names only the section, so its number is followed."""

import re
from dataclasses import replace

from abstracts.folding.chain import Chain
from abstracts.folding.findings import SURE, strongest
from abstracts.folding.records import FiledPaper
from reading.claims.records import LIKELY
from reading.leases.passages import label_of
from reading.leases.records import Fact

_REFERENCE = re.compile(
    r"\b(?:article|section|paragraph|exhibit|rider|addendum)\s+(?:no\.\s+)?[\"“]?(?:\d+(?:\.\d+)*|[A-Z]\b)", re.I
)


def denial_in(filed: FiledPaper, topic: str, chain: Chain) -> Fact | None:
    earlier = chain.papers[: chain.papers.index(filed)]
    grants = [
        each
        for paper in earlier
        for each in paper.paper.facts
        if each.tag.startswith("has.") and each.probability >= SURE
    ]
    denials = [each for each in filed.paper.facts if each.tag.startswith("no.")]
    found = []
    for denial in denials:
        labels = [label_of(match[0]) for match in _REFERENCE.finditer(denial.pin.quote)]
        named = {each.tag for each in grants if any(f"{each.label}.".startswith(f"{label}.") for label in labels)}
        if len(named) == len(labels) == 1 and "(" not in denial.pin.quote:  # the number is all that it gives
            either = min(sum(each.probability for each in denials if each.line == denial.line), 1.0)
            found += [replace(denial, probability=either)] if named == {f"has.{topic}"} else []
        elif denial.tag == f"no.{topic}":
            found.append(denial)
    return strongest(each for each in found if each.probability >= LIKELY)
