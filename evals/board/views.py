from collections import Counter
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from evals import tables
from evals.gates import Standing
from evals.history import Entry, history
from evals.store import recorded_reports, stored_reports

RUNS_A_PAGE = 25
HEADLINES = ("right", "right_on_remarks", "whole", "silent", "buried", "flagged")


@dataclass(frozen=True)
class Line:
    entry: Entry

    @property
    def headlines(self) -> list[tables.Headline]:
        return [tables.headline(self.entry.report, name) for name in HEADLINES]

    @property
    def gates(self) -> list[tuple[Standing, int]]:
        return list(Counter(standing for _, standing in self.entry.report.standings).items())


@require_safe
def board(request: HttpRequest) -> HttpResponse:
    reports, faults = stored_reports()
    lines = [Line(entry) for entry in reversed(history(reports))]
    context = {
        "page": Paginator(lines, RUNS_A_PAGE).get_page(request.GET.get("page")),
        "recorded": [Line(Entry(report, None)) for report in recorded_reports()],
        "faults": faults,
    }
    return render(request, "evals/board.html", context)


@require_safe
def run(request: HttpRequest, run_id: str) -> HttpResponse:
    entries = [*history(stored_reports()[0]), *(Entry(report, None) for report in recorded_reports())]
    entry = next((entry for entry in entries if entry.report.heading.id == run_id), None)
    if entry is None:
        raise Http404
    context = {
        "entry": entry,
        "heading": entry.report.heading,
        "headlines": Line(entry).headlines,
        "column_heads": tables.column_heads(entry.report),
        "sections": tables.sections(entry.report),
        "floors": tables.floors_in_words(),
        "gates": tables.gate_rows(entry.report),
    }
    return render(request, "evals/run.html", context)
