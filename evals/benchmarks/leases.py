"""A long lease as a text PDF, from its bytes to its abstract, in a process that has yet to load a model."""

import io
import time
from datetime import date

from pypdf import PdfReader, PdfWriter

from abstracts.folding import fold
from abstracts.folding.records import FiledPaper
from evals.benchmarks.harness.fresh import in_fresh_process, peak_megabytes
from evals.benchmarks.measurement import Measurement
from evals.published import BUILDINGS
from evals.rendering import render
from reading.intake import read_pages
from reading.intake.pages import Origin, Page
from reading.leases import read_lease_papers
from reading.leases.text import LeaseText

PAGES = 100


def leases(scale: float) -> list[Measurement]:
    """The test sets' papers run together: no model has met them, and they hold more terms than one lease would."""
    pages, drawn = max(round(PAGES * scale), 10), _drawn()
    (seconds, peak), (a_tenth, _) = (in_fresh_process(_read, _first(drawn, each)) for each in (pages, pages // 10))
    return [
        Measurement(f"a text lease of {pages} pages", seconds, "s", at_most=10),
        Measurement("cost of ten times the pages", seconds / a_tenth, "times", at_most=11),
        Measurement("peak memory", peak, "MB", at_most=1000),
    ]


def _drawn() -> PdfReader:
    texts = [path.read_text(encoding="utf-8") for path in sorted((BUILDINGS.parent / "leases").rglob("*.txt"))]
    pages = [Page(1, text, Origin.PLAIN) for text in sorted(texts, key=len, reverse=True)]
    paragraphs = (" ".join(line.split()) for page in pages for line in LeaseText([page]).text.splitlines())
    prose = "\n".join(paragraphs).translate(dict.fromkeys(map(ord, "|#_~[]{}")))
    return PdfReader(io.BytesIO(render(prose, "pdf")))


def _first(drawn: PdfReader, count: int) -> bytes:
    writer, file = PdfWriter(), io.BytesIO()
    writer.append(drawn, pages=(0, count))
    writer.write(file)
    return file.getvalue()


def _read(pdf: bytes) -> tuple[float, float]:
    started = time.perf_counter()
    papers = read_lease_papers(read_pages("lease.pdf", pdf))
    if not fold([FiledPaper("lease.pdf", "", each) for each in papers], date.today()).tenant:
        raise RuntimeError("The lease was not read")
    return time.perf_counter() - started, peak_megabytes()
