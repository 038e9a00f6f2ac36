"""What the tenant struck from the form or left out of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reading.catalogue import Catalogue
from reading.claims.outputs import Stance
from reading.claims.records import Claims, likeliest
from reading.clauses.passages import Passage
from reading.clauses.records import Clause
from reading.intake.pages import MarkKind, Pin
from reading.statements.answers import answers_to, choose
from reading.statements.records import Box, BoxState, Change, ChangeKind, ItemStatement, Notice

FEWEST_WORDS = 4


def with_removal(statement: ItemStatement, form: Claims, catalogue: Catalogue) -> ItemStatement:
    """An item that the form states and the return does not was removed, which is more than not being stated."""
    item = catalogue.item(statement.key)
    is_missing = statement.box.state is BoxState.NOT_STATED and all(each.is_loose for each in statement.remarks)
    if not (is_missing and choose(answers_to(item.key, item.kind, form))):
        return statement
    return replace(
        statement, box=Box(BoxState.STRUCK, doubts=("The form states this item, and the return leaves it out.",))
    )


def struck_notices(passages: Sequence[Passage], shown: Sequence[Pin]) -> Iterator[Notice]:
    """Struck words that no finding or disclosure already shows."""
    for passage in passages:
        for start, end in passage.runs(MarkKind.STRUCK):
            pin = passage.pin(start, end)
            is_shown = any(map(pin.overlaps, shown))
            if len(pin.quote.split()) >= FEWEST_WORDS and not is_shown:
                yield Notice("struck-out", "Words of the form are struck out.", pin, needs_reading=True)


def left_out_notices(redline: Sequence[Change], form: Claims, catalogue: Catalogue) -> Iterator[Notice]:
    """They have no place on the return to pin. A denial among them gives the notice its topic."""
    topics = {topic.key for topic in catalogue.all_topics}
    for words in (" ".join(change.text.split()) for change in redline if change.kind is ChangeKind.LEFT_OUT):
        if len(words.split()) >= FEWEST_WORDS:
            denials = (each for clause in _on_the_form(words, form) for each in form.within(clause, Stance.DENIES))
            denial = likeliest(each for each in denials if each.topic in topics)
            message = f'The return leaves out these words of the form: "{words}"'
            yield Notice("left-out", message, needs_reading=True, topic=denial.topic if denial else "")


def _on_the_form(words: str, form: Claims) -> Iterator[Clause]:
    for sentence in form.sentences:
        printed = " ".join(sentence.text.split())
        if printed in words or words in printed:
            yield sentence
