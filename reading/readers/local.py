"""The default reader: a trained model on the CPU reads each remark, and code supplies the values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from reading.catalogue import Catalogue, default_catalogue
from reading.encoder.base_files import REPOSITORY, ModelUnavailable
from reading.intake.pages import Page, Pin
from reading.orders import asks_a_question, gives_orders, without_orders
from reading.readers.columns import read_box
from reading.readers.gate import Unsupported, admit
from reading.readers.records import Basis, ItemReading, Reading
from reading.statements.records import BoxState, ItemStatement, Statements

if TYPE_CHECKING:
    from reading.readers.remark_case import RemarkCase
    from reading.readers.remark_model import Outcome

NAME = "local"
# Set on writers that the model was not trained on: see docs/figures.md.
NEEDS_READING_UNDER = 0.8
# Higher where the remark is read as changing nothing, since a mistake there shows a claim as agreement.
QUIET_NEEDS_READING_UNDER = 0.85
# Lower where the words are probably not about the item at all, and are read as changing nothing.
LOOSE_NEEDS_READING_UNDER = 0.5


def read_locally(statements: Statements, pages: Sequence[Page], catalogue: Catalogue) -> Reading:
    items = {key: read_box(statement, NAME) for key, statement in statements.items.items()}
    remarked = [statement for statement in statements.items.values() if statement.remarks]
    if not remarked:
        return Reading(NAME, items=items)
    # Imported here so that a certificate with no remark never pays for the model.
    from reading.encoder.runtime import adapter_version
    from reading.readers.remark_case import RemarkCase
    from reading.readers.remark_model import TASK, read_remarks

    header = statements.header
    cases = [
        RemarkCase(
            catalogue.item(each.key), each.box.value, without_orders(each.remark_text), header.suites, header.dated
        )
        for each in remarked
    ]
    try:
        ranked = read_remarks(cases)
    except ModelUnavailable:
        cause = "The local model is not available"
        return Reading(NAME, items=items | {each.key: _stepped_down(each, cause) for each in remarked})
    for statement, case, outcomes in zip(remarked, cases, ranked, strict=True):
        try:
            items[statement.key] = admit(statement, _reading(statement, case, outcomes), case.item, pages, header.dated)
        except Unsupported as unsupported:
            items[statement.key] = _stepped_down(statement, f"The local reading was set aside ({unsupported})")
    return Reading(NAME, f"{REPOSITORY} + {TASK} {adapter_version(TASK)}", items)


def _stepped_down(statement: ItemStatement, cause: str) -> ItemReading:
    return replace(read_box(statement), step_downs=(f"{cause}, so the box is taken.",))


def _best(statement: ItemStatement, outcomes: Sequence["Outcome"]) -> "Outcome":
    """Words that may be about another item move this one only on a sure reading, and a refusal reads alike for all.

    It is flagged either way.
    """
    is_sure = outcomes[0].probability >= QUIET_NEEDS_READING_UNDER and outcomes[0].basis is not Basis.DECLINES
    if all(remark.is_loose for remark in statement.remarks) and not is_sure:
        quiet = (each for each in outcomes if each.basis is Basis.RECORDS and each.value == statement.box.value)
        return next(quiet)
    return outcomes[0]


def _reading(statement: ItemStatement, case: "RemarkCase", outcomes: Sequence["Outcome"]) -> ItemReading:
    best, box = _best(statement, outcomes), statement.box
    is_struck = box.state is BoxState.STRUCK and best.value is None and best.basis is Basis.RECORDS
    return ItemReading(
        certified=best.value,
        basis=Basis.DECLINES if is_struck else best.basis,
        reader=NAME,
        box=box.pin,
        remark=None if is_struck else _deciding_remark(statement, case, best),
        working=best.candidate.working if best.candidate and best.value != box.value else "",
        probability=round(best.probability, 3),
        doubts=tuple(_doubts(statement, case, outcomes)),
    )


def _deciding_remark(statement: ItemStatement, case: "RemarkCase", best: "Outcome") -> Pin:
    """Of several remarks, the one that holds the chosen figure, else the longest."""
    choices = (best.candidate.start, best.candidate.step) if best.candidate else ()
    figures = [case.mentions[choice.mention] for choice in choices if choice.mention is not None]
    quoted = [case.remark[figure.start : figure.end] for figure in figures]
    return max(statement.remarks, key=lambda each: (sum(words in each.text for words in quoted), len(each.text))).pin


def _in_words(outcome: "Outcome") -> str:
    return f"it {outcome.basis}{f' {outcome.value.display}' if outcome.value else ''} ({outcome.probability:.0%})"


def _doubts(statement: ItemStatement, case: "RemarkCase", outcomes: Sequence["Outcome"]) -> Iterator[str]:
    best, second = outcomes[:2]
    is_quiet = best.basis is Basis.RECORDS and best.value == case.box
    is_loose = all(remark.is_loose for remark in statement.remarks)
    if is_loose and not is_quiet:
        yield "The remark may not be about this item."
    quiet_bar = LOOSE_NEEDS_READING_UNDER if is_loose else QUIET_NEEDS_READING_UNDER
    if best.probability < (quiet_bar if is_quiet else NEEDS_READING_UNDER):
        yield f"The reader is unsure of the remark: {_in_words(best)}, or {_in_words(second)}."
    if is_quiet and any(remark.refuses for remark in statement.remarks):
        yield "The remark has the words of a refusal."
    if not is_quiet and asks_a_question(case.remark):
        yield "The remark asks a question, which may have been read as a statement."
    if case.is_cut_short:
        yield "The remark is too long to be read whole."
    if case.has_doubtful_figure:
        yield "A figure in the remark cannot be read, or its words and digits differ."
    if gives_orders(statement.remark_text):
        yield "The remark gives orders to its reader. They were not followed."
    if statement.key not in default_catalogue().keys:
        yield "The reader was not trained on this item."
