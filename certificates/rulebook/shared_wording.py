"""Most of a deal's returns share a form. What another tenant's return also says is taken for the form's wording."""

from collections.abc import Collection, Iterable

from reading.statements.records import Note, Statements


def doubted_wording(statements: Statements) -> set[str]:
    """The sentences whose rows hang on whether another tenant's return has them too."""
    return {sentence for note in statements.notes for sentence in note.doubted}


def without_the_forms(notes: Iterable[Note], shared: Collection[str]) -> list[Note]:
    """That silences only doubt: a sure claim is still one when several tenants make it in the same words."""
    return [note for note in notes if not (note.doubted and all(sentence in shared for sentence in note.doubted))]
