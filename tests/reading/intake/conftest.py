import io
import json
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

ROOT = Path(__file__).parents[3]


class Draft(Canvas):
    """A letter page to draw on, in 11-point Helvetica."""

    def __init__(self, **options):
        self.stream = io.BytesIO()
        super().__init__(self.stream, pagesize=(612, 792), invariant=1, **options)
        self.setFont("Helvetica", 11)

    def lines(self, *lines, left=72, top=700, pitch=14):
        for index, line in enumerate(lines):
            self.drawString(left, top - index * pitch, line)
        return self

    def after(self, words, left=72):
        return left + self.stringWidth(words)

    def pdf(self):
        self.save()
        return self.stream.getvalue()


@pytest.fixture
def draft():
    return Draft()


@pytest.fixture(scope="session")
def new_draft():
    return Draft


@pytest.fixture(scope="session")
def marked():
    def words_marked(page, kind):
        return [page.text[mark.start : mark.end] for mark in page.marks if mark.kind == kind]

    return words_marked


@pytest.fixture(scope="session")
def demo_return():
    sources = (ROOT / "tests/data/building-texts.jsonl").read_text(encoding="utf-8").splitlines()

    def data_and_source(number):
        (path,) = (ROOT / "review/demo/returns").glob(f"return-{number:02}.*")
        return path.read_bytes(), json.loads(sources[number - 1])["text"]

    return data_and_source
