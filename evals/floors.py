"""Readers that understand nothing. A figure means little until it is seen beside theirs."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from certificates.pipeline import Compared
from certificates.rulebook import recheck
from reading.catalogue import Catalogue
from reading.readers.columns import read_box, read_columns
from reading.readers.records import Basis, ItemReading, Reading
from reading.statements.records import BoxState, ItemStatement
from reading.values import Kind, Value
from reading.values.figures import find_figures

_PHRASES = {
    Basis.DECLINES: (
        r"can(?:no|')t (?:confirm|verify|say|vouch)|unable to|not (?:able|prepared|in a position) to|declin\w+"
        r"|no representation|do(?: not|n't) know|no idea|not sure|have(?: not|n't) (?:checked|looked)|placeholder"
        r"|no position|unverified|not confirm\w*|advice of counsel|no assurance"
    ),
    Basis.ASSERTS: (
        r"amend\w+|abat\w+|free rent|offset\w*|set-off|deduct\w*|exercis\w+|extend\w+|extension|renewed|terminat\w+"
        r"|waived|lapsed|side letter|modification|addendum|co-tenancy|step-down|refund\w*|drew|applied|breach"
        r"|in default|fail\w+ to|failure|written notice|violation|reduc\w+"
    ),
}
_SAYS_NIL = re.compile(r"\b(?:none|nothing|never|zero|no)\b", re.IGNORECASE)

Phrase = tuple[Basis, re.Pattern[str]]


def phrase_list() -> list[Phrase]:
    """In order of precedence. Only a bar outside brackets parts two patterns."""
    return [
        (basis, re.compile(rf"\b{pattern}\b", re.IGNORECASE))
        for basis, patterns in _PHRASES.items()
        for pattern in re.split(r"\|(?![^(]*\))", patterns)
    ]


def pruned(phrases: Sequence[Phrase], remarks: Iterable[str]) -> list[Phrase]:
    """A pattern that fits a single remark may have been written for it, so it proves nothing."""
    distinct = set(remarks)
    return [phrase for phrase in phrases if sum(bool(phrase[1].search(remark)) for remark in distinct) != 1]


def floor_results(results: Sequence[Compared], catalogue: Catalogue) -> dict[str, list[Compared]]:
    """The same certificates, as found and matched, under each floor's reading."""
    phrases = phrase_list()
    kept = pruned(phrases, (item.remark_text for each in results for item in each.statements.items.values()))
    readers: dict[str, Callable[[Compared], Reading]] = {
        "agrees": _always_agree,
        "columns": lambda each: read_columns(each.statements),
        "phrases": partial(_read_by_phrases, phrases, catalogue),
        "pruned": partial(_read_by_phrases, kept, catalogue),
    }
    return {name: [_rechecked(each, read(each), catalogue) for each in results] for name, read in readers.items()}


def _rechecked(each: Compared, reading: Reading, catalogue: Catalogue) -> Compared:
    return replace(each, reading=reading, check=recheck(each.statements, reading, each.file, catalogue, each.shared))


def _always_agree(each: Compared) -> Reading:
    """The one reader that looks at the file, and at nothing else."""
    dated = each.statements.header.dated
    filed = {key: each.file.value_on(key, dated) if each.file else None for key in each.statements.items}
    items = {key: ItemReading(file.value if file else None, Basis.RECORDS, "agrees") for key, file in filed.items()}
    return Reading("agrees", items=items)


def _read_by_phrases(phrases: Sequence[Phrase], catalogue: Catalogue, each: Compared) -> Reading:
    statements = each.statements.items.items()
    return Reading("phrases", items={k: _by_phrases(s, catalogue.item(k).kind, phrases) for k, s in statements})


def _by_phrases(statement: ItemStatement, kind: Kind, phrases: Sequence[Phrase]) -> ItemReading:
    reading, remark = replace(read_box(statement, "phrases"), doubts=()), statement.remark_text
    basis = next((basis for basis, pattern in phrases if pattern.search(remark)), None)
    if basis is Basis.DECLINES:
        return replace(reading, certified=None, basis=basis)
    if basis is Basis.ASSERTS:
        return replace(reading, certified=_asserted_value(remark, kind) or reading.certified, basis=basis)
    if statement.box.state is BoxState.BLANK and _SAYS_NIL.search(remark):
        return replace(reading, certified=Value.nil(kind))
    return reading


def _asserted_value(remark: str, kind: Kind) -> Value | None:
    """The remark's last figure of the item's kind."""
    if kind is Kind.YES_NO:
        return Value.of_answer(True)
    figures = [
        figure for figure in find_figures(remark) if kind is not Kind.MONEY or "$" in remark[figure.start : figure.end]
    ]
    return next(filter(None, (figure.as_value(kind) for figure in reversed(figures))), None)
