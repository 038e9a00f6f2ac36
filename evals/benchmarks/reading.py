"""Text PDFs from bytes to findings. Each figure has a process of its own, so that no paragraph is remembered."""

import time
from collections.abc import Sequence

from certificates.pipeline import Compared, compare
from evals.benchmarks.harness.fresh import in_fresh_process, peak_megabytes
from evals.benchmarks.measurement import Measurement
from evals.corpus import PDF, building_corpus
from evals.published import BUILDINGS
from evals.refusal import json_lines
from evals.rendering import render
from evals.sources import Source

HEAD = "# TENANT ESTOPPEL CERTIFICATE\nPremises: Suite 210, Canal Works\nTenant: Pellam & Voss Architects, Inc."
FOOT = "By: __Judith Pellam__\nDate: __October 5, 2026__"
PARAGRAPH_WORDS = 25  # a shorter line may be a title, an address or a signature, and start another certificate


def reading(scale: float) -> list[Measurement]:
    sources = json_lines(BUILDINGS / "canal-works.jsonl", Source)
    texts = [source.text for source in sources[: max(1, round(len(sources) * scale))]]
    bodies = [_body(text, scale) for text in list({source.form: source.text for source in sources}.values())[:10]]
    seconds, peak = in_fresh_process(_read, [texts])
    ten_apart, _ = in_fresh_process(_read, [[f"{HEAD}\n{body}\n{FOOT}"] for body in bodies])
    joined = "\n".join([HEAD, *bodies, FOOT])
    as_one, peak_as_one = in_fresh_process(_read, [[joined]])
    words = len(" ".join(texts).split()) // len(texts)
    return [
        Measurement(f"each of {len(texts)} long text PDFs, of {words:,} words on average", seconds / len(texts), "s"),
        Measurement(f"one return of {len(joined.split()):,} words", as_one, "s"),
        Measurement("cost of ten times the words", as_one / (ten_apart / len(bodies)), "times", at_most=11),
        Measurement("peak memory", max(peak, peak_as_one), "MB", at_most=1000),
    ]


def _body(text: str, scale: float) -> str:
    paragraphs = [line for line in text.splitlines() if len(line.split()) >= PARAGRAPH_WORDS]
    return "\n".join(paragraphs[: max(1, round(len(paragraphs) * scale))])


def _read(batches: Sequence[Sequence[str]]) -> tuple[float, float]:
    """The seconds for all the batches, one after another with the models loaded, and the peak memory."""
    drawn = [[(f"{n}.pdf", render(text, "pdf")) for n, text in enumerate(texts)] for texts in batches]
    list(compare(building_corpus(1, mix="declined=100", medium=PDF).documents))  # its remarks load every model
    started = time.perf_counter()
    for documents in drawn:
        read = [each.source for each in compare(documents) if isinstance(each, Compared)]
        if len(set(read)) != len(documents) or (len(documents) == 1 and len(read) > 1):
            raise RuntimeError("A return was refused, or one that is timed by its length was split")
    return time.perf_counter() - started, peak_megabytes()
