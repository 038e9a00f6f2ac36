"""A model's answers, made into readings: pinned, gated, and set beside the local reader's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from reading.cap import breaks_cap
from reading.catalogue import Catalogue, Item
from reading.intake.pages import Page, Pin
from reading.readers.gate import Unsupported, admit
from reading.readers.hosted.disclosures import notes_from
from reading.readers.hosted.ledger import CallCap, ReplyCache
from reading.readers.hosted.prompt import question_for
from reading.readers.hosted.reply import Answer, Disclosed, parse_disclosures, parse_reply
from reading.readers.hosted.settings import HostedSettings
from reading.readers.hosted.shown import Shown
from reading.readers.local import read_locally
from reading.readers.records import Basis, ItemReading, Reading
from reading.statements.records import ItemStatement, Statements, own_pages_of
from reading.values import UnreadableValue, Value, parse_value

NAME = "openai"
LONGEST_COMMENT = 240


@dataclass(frozen=True)
class HostedReader:
    settings: HostedSettings
    cache: ReplyCache
    cap: CallCap

    def read(self, statements: Statements, pages: Sequence[Page], catalogue: Catalogue) -> Reading:
        """Whatever the server does, every item has a reading, and each step down is on it."""
        # Imported here because the HTTP library is slow to load, and the settings page needs none of it.
        from reading.readers.hosted.asking import ask

        local, shown = read_locally(statements, pages, catalogue), Shown(own_pages_of(statements, pages))
        if len(shown.text) > self.settings.most_characters:
            return without_hosted(local, f"is sent no certificate over {self.settings.most_characters:,} characters")
        question = question_for(shown.text, statements.header, catalogue)
        asked = ask(question, partial(_parsed, question.keys), self.settings, self.cache, self.cap)
        if asked.answer is None:
            return replace(without_hosted(local, asked.failure), model=self.settings.model, usage=asked.usage)
        (answers, disclosed), items = asked.answer, {}
        for key, statement in statements.items.items():
            try:
                item, answer = catalogue.item(key), answers.get(key)
                if answer is None:
                    raise Unsupported("it gave no usable answer for this item")
                # Without the remarks that the local code found, so that the value must be in the model's own quotes.
                bare, pinned = replace(statement, remarks=()), _pinned(answer, item, statement, shown)
                hosted = admit(bare, pinned, item, pages, statements.header.dated)
                items[key] = beside_local(hosted, local.items[key], answer.why)
            except Unsupported as unsupported:
                items[key] = _stepped_down(local.items[key], f"The hosted reading was set aside ({unsupported})")
        notes, notices = notes_from(disclosed, question.topics, own_pages_of(statements, pages))
        return Reading(NAME, self.settings.model, items, asked.usage, notes=notes, notices=notices)


def _parsed(keys: Sequence[str], reply: str) -> tuple[dict[str, Answer], tuple[Disclosed, ...]]:
    return parse_reply(reply, keys), parse_disclosures(reply)


def without_hosted(local: Reading, cause: str) -> Reading:
    """The local reading, flagged throughout. The cause completes "The hosted model ..."."""
    items = {key: _stepped_down(reading, f"The hosted model {cause}") for key, reading in local.items.items()}
    return Reading(NAME, local.model, items)


def _stepped_down(local: ItemReading, cause: str) -> ItemReading:
    return replace(local, step_downs=(f"{cause}, so the local reading is taken.", *local.step_downs))


def _pinned(answer: Answer, item: Item, statement: ItemStatement, shown: Shown) -> ItemReading:
    box, remarks = [statement.box.pin] if statement.box.pin else [], [remark.pin for remark in statement.remarks]
    entry, remark = _pin(answer.entry, shown, box + remarks), _pin(answer.remark, shown, remarks + box)
    value = _value(answer, item)
    if not (entry or remark) and (value or answer.basis is not Basis.RECORDS):
        raise Unsupported("it quotes nothing")
    if remark is None and value and value != statement.box.value and (remarks or entry in box):
        remark = entry  # it takes another value from the same words, so the gate must read them
    return ItemReading(
        value, answer.basis, NAME, (entry if entry not in remarks else None) or statement.box.pin, remark
    )


def _pin(quote: str, shown: Shown, expected: Sequence[Pin]) -> Pin | None:
    if not quote:
        return None
    if pin := shown.find(quote, expected):
        return pin
    raise Unsupported("the quote is not in the document")


def _value(answer: Answer, item: Item) -> Value | None:
    if not answer.value or answer.basis is Basis.DECLINES:
        return None
    try:
        return parse_value(item.kind, answer.value)
    except UnreadableValue:
        # The error quotes the value, which is a model's free words.
        raise Unsupported(f"its value is not of the kind {item.kind}") from None


def beside_local(hosted: ItemReading, local: ItemReading, why: str) -> ItemReading:
    if said_by(hosted) != said_by(local):
        doubt = f"The readers differ: the hosted model reads {said_by(hosted)}, and the local reader {said_by(local)}."
        return replace(hosted, doubts=(doubt + _comment(why),), second=local)
    if local.step_downs:
        return replace(hosted, doubts=("The local reader could not confirm this reading.",))
    # No hosted model has been measured, so its agreement clears none of the local reader's doubts.
    return replace(local, reader=NAME, box=local.box or hosted.box, remark=local.remark or hosted.remark)


def said_by(reading: ItemReading) -> str:
    """Declining and leaving blank come to the same finding, and so are no disagreement."""
    value = reading.certified.display if reading.certified else "no value"
    return f"{value} (asserts)" if reading.basis is Basis.ASSERTS else value


def _comment(why: str) -> str:
    words = " ".join("".join(letter if letter.isprintable() else " " for letter in why).split())
    if not words:
        return ""
    if breaks_cap(words):
        return " The model's comment is withheld, because it goes beyond reading."
    return f' The model says: "{words[:LONGEST_COMMENT]}"'
