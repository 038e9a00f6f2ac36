"""A return is compared with both the deal's blank form and its lease's draft, since a draft can drop words too."""

from dataclasses import replace

from rapidfuzz import fuzz

from reading.statements.records import BoxState, ItemStatement, Note, Notice, Statements

# The same paragraph reads a little otherwise once the draft has filled in its blanks.
SAME_PARAGRAPH = 80


def beside_both(beside_form: Statements, beside_draft: Statements) -> Statements:
    """The redline is against the draft. What either comparison finds to be read is kept.

    The header is the one found without the draft, because a paper's kind decides whether it has a draft.
    """
    if not beside_draft.redline:  # the tenant answered on another form
        return beside_form
    if not beside_form.redline:
        return replace(beside_draft, header=beside_form.header)
    from_form = [notice for notice in beside_form.notices if notice.code == "left-out"]
    notes = (note for note in beside_form.notes if not any(_is_same_note(note, each) for each in beside_draft.notes))
    return replace(
        beside_draft,
        header=beside_form.header,
        items={key: _with_removal(item, beside_form.items[key]) for key, item in beside_draft.items.items()},
        notes=(*beside_draft.notes, *notes),
        notices=(*from_form, *(each for each in beside_draft.notices if not _is_among(each, from_form))),
    )


def _with_removal(beside_draft: ItemStatement, beside_form: ItemStatement) -> ItemStatement:
    was_removed = beside_draft.box.state is BoxState.NOT_STATED and beside_form.box.state is BoxState.STRUCK
    return beside_form if was_removed else beside_draft


def _is_same_note(one: Note, other: Note) -> bool:
    return one.topic == other.topic and one.pin.overlaps(other.pin)


def _is_among(notice: Notice, left_out: list[Notice]) -> bool:
    alike = (each for each in left_out if (each.code, each.topic) == (notice.code, notice.topic))
    return any(fuzz.ratio(_left_out(each), _left_out(notice)) >= SAME_PARAGRAPH for each in alike)


def _left_out(notice: Notice) -> str:
    return notice.message.partition('"')[2]
