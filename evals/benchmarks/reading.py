"""The two models' speed, and the memory of a process that has loaded both."""

import json
import resource
import statistics
import sys
import time
from importlib.resources import files

from certificates.pipeline import compare
from evals.benchmarks.measurement import Measurement
from evals.rendering import render
from evals.training.remark_data import load_texts
from reading.catalogue import default_catalogue
from reading.encoder.runtime import adapted_encoder
from reading.intake import needs_ocr
from reading.readers import remark_model
from reading.statements import model_tagger
from reading.threads import in_order, thread_count

REMARKS = 250


def run() -> list[Measurement]:
    for task in (remark_model.TASK, model_tagger.TASK):
        adapted_encoder(task)
    demo = sorted(files("review").joinpath("demo/returns").iterdir(), key=lambda each: each.name)
    text_pdfs = [data for each in demo if each.name.endswith(".pdf") and not needs_ocr(data := each.read_bytes())]
    sources = files("evals").joinpath("data/buildings/mixed-use.jsonl").read_text(encoding="utf-8").splitlines()
    by_form = {source["form"]: source["text"] for source in map(json.loads, sources)}
    one_of_each = [render(text, "pdf", seed) for seed, text in enumerate(by_form.values())]
    return [
        Measurement("remarks read, one to a certificate", _remarks_a_second(), "a second", at_least=20),
        Measurement(
            "the demo's text PDFs, bytes to findings", _certificates_a_second(text_pdfs), "a second", at_least=3
        ),
        Measurement("text PDFs, each on a form not yet seen", _certificates_a_second(one_of_each), "a second"),
        Measurement("peak memory with both models loaded", _peak_megabytes(), "MB", at_most=1000),
    ]


def _remarks_a_second() -> float:
    """One to a certificate, on the threads that `compare` uses."""
    texts = [text for text in load_texts("remarks") if text.writer == "sample-b"][:REMARKS]
    cases = [labelled.case for text in texts for labelled in text.items.values()]
    started = time.perf_counter()
    read = list(in_order(lambda case: remark_model.read_remarks([case]), cases, thread_count()))
    return len(read) / (time.perf_counter() - started)


def _certificates_a_second(documents: list[bytes]) -> float:
    """The middle of five runs, each with nothing remembered."""
    return statistics.median(_one_run(documents) for _ in range(5))


def _one_run(documents: list[bytes]) -> float:
    for task in (remark_model.TASK, model_tagger.TASK):
        adapted_encoder(task).forget()
    started = time.perf_counter()
    read = list(
        compare([(f"{number}.pdf", data) for number, data in enumerate(documents)], catalogue=default_catalogue())
    )
    return len(read) / (time.perf_counter() - started)


def _peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)
