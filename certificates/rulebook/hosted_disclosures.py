"""A hosted model's disclosures, added to those found without it. It can remove none, and doubles no row or sum."""

from collections.abc import Sequence
from dataclasses import replace

from reading.catalogue import Catalogue
from reading.statements.records import Note
from reading.topics import OTHER
from reading.values import Kind
from reading.values.figures import find_figures


def with_hosted_disclosures(found: Sequence[Note], hosted: Sequence[Note], catalogue: Catalogue) -> list[Note]:
    notes, topics = list(found), {topic.key for topic in catalogue.all_topics}
    # A team may have removed a topic since the model was asked.
    known = (note if note.topic in topics else replace(note, topic=OTHER) for note in hosted)
    for note in sorted(known, key=lambda each: each.topic == OTHER):
        beside = [at for at, each in enumerate(notes) if each.needs_reading and _share_words(each, note)]
        amount = None if any(notes[at].amount == note.amount for at in beside) else note.amount
        same = next((at for at in beside if note.topic in (notes[at].topic, OTHER)), None)
        if same is None:
            notes.append(replace(note, amount=amount))
        elif amount and not notes[same].amount and notes[same].topic == note.topic:
            notes[same] = _with_sum_of(note, notes[same])
    return notes


def _share_words(one: Note, other: Note) -> bool:
    return any(ours.overlaps(theirs) for ours in (one.pin, *one.continued) for theirs in (other.pin, *other.continued))


def _with_sum_of(hosted: Note, local: Note) -> Note:
    """A sum must stand in its note's quote, and the two quotes may only overlap."""
    stated = (figure.as_value(Kind.MONEY) for figure in find_figures(local.quote))
    return replace(local, amount=hosted.amount) if hosted.amount in stated else local
