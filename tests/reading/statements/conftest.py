import re

import pytest

from reading.catalogue import default_catalogue
from reading.intake.pages import Mark, MarkKind, Origin, Page
from reading.statements import find_statements

MARKS = {"~~": MarkKind.STRUCK, "<<": MarkKind.ADDED, "((": MarkKind.HIDDEN}


@pytest.fixture
def pages_from():
    """Pages as intake would give them, from `~~struck~~`, `<<written in>>`, `((hidden))` and `---` between pages."""

    def page(number, source):
        text, marks = "", []
        for part in re.split(r"(~~.*?~~|<<.*?>>|\(\(.*?\)\))", source.replace(" | ", "\t")):
            words = part[2:-2] if part[:2] in MARKS else part
            if part[:2] in MARKS:
                marks.append(Mark(MARKS[part[:2]], len(text), len(text) + len(words)))
            text += words
        return Page(number, text, Origin.PDF, tuple(marks))

    return lambda source: [page(number, part) for number, part in enumerate(source.split("\n---\n"), 1)]


@pytest.fixture
def statements_of(pages_from):
    def read(source, form=None, catalogue=None):
        (found,) = find_statements(pages_from(source), catalogue or default_catalogue(), form and pages_from(form))
        return found

    return read
