"""The lease papers that go into a version: all those now in hand, or those that the version in force has."""

from collections.abc import Collection
from dataclasses import dataclass

from abstracts.arranging import Place, SortedPaper, Sorting
from abstracts.file_version import ChosenPaper, LeaseSelection
from abstracts.folding.records import FiledPaper
from abstracts.models import Acquisition, LeaseDocument, LeaseDocumentStatus, LeaseReading, PaperSorting
from abstracts.sorting import may_hide_a_paper
from reading.leases.records import Says


@dataclass(frozen=True)
class HeldPaper:
    document: LeaseDocument
    chosen: ChosenPaper
    paper: SortedPaper

    @property
    def place(self) -> Place:
        return Place.of(self.paper.as_read)

    @property
    def tenant(self) -> str:
        paper, home = self.paper.as_read.paper, self.paper.sorting.home
        return (home.tenant if home else "") or next(iter(paper.names(Says.ASSIGNEE) + paper.names(Says.TENANT)), "")

    @property
    def is_used(self) -> bool:
        """One that the reader took for no lease paper counts once a person has said its kind."""
        sorting = self.paper.sorting
        return not sorting.is_left_out and (self.document.status != LeaseDocumentStatus.REFUSED or bool(sorting.kind))


def papers_in_hand(acquisition: Acquisition, document_ids: Collection[int] | None = None) -> list[HeldPaper]:
    """Of each document's latest reading, with what was last said of each."""
    documents = LeaseDocument.objects.of(acquisition).select_related("reading").order_by("name", "id")
    said: dict[str, list[tuple[Place, Sorting]]] = {}
    for place, sorting in all_said(acquisition):
        if place != Place.of_file(place.document):
            said.setdefault(place.document, []).append((place, sorting))
    held = []
    for document in documents if document_ids is None else documents.filter(pk__in=document_ids):
        if reading := document.reading:
            papers = _filed(document, reading)
            places = [Place.of(each) for each in papers]
            sortings = {place.nearest(places): sorting for place, sorting in said.get(document.sha256, [])}
            for number, (filed, place) in enumerate(zip(papers, places, strict=True)):
                sorting = sortings.get(place, Sorting())
                chosen = ChosenPaper(reading.public_id, number, sorting)
                held.append(HeldPaper(document, chosen, SortedPaper(filed, sorting, reading.note)))
    return held


def unopened_files(acquisition: Acquisition) -> dict[LeaseDocument, bool]:
    """Those that may hide a paper, and whether a person has left each out."""
    ended = (LeaseDocumentStatus.REFUSED, LeaseDocumentStatus.FAILED)
    unread = LeaseDocument.objects.of(acquisition).filter(status__in=ended, reading=None).order_by("name", "id")
    said = dict(all_said(acquisition))
    return {
        each: said.get(Place.of_file(each.sha256), Sorting()).is_left_out
        for each in unread
        if may_hide_a_paper(each.name, each.reason)
    }


def unopened_paths(acquisition: Acquisition) -> tuple[str, ...]:
    return tuple(each.name for each, is_left_out in unopened_files(acquisition).items() if not is_left_out)


def all_said(acquisition: Acquisition) -> list[tuple[Place, Sorting]]:
    return [row.said for row in PaperSorting.objects.of(acquisition).order_by("id")]


def selection_in_force(acquisition: Acquisition) -> LeaseSelection:
    return acquisition.file_version.record.leases if acquisition.file_version else LeaseSelection()


def papers_of(acquisition: Acquisition, selection: LeaseSelection) -> list[SortedPaper]:
    """As they were read and sorted when they were chosen."""
    rows = LeaseReading.objects.of(acquisition).select_related("document")
    readings = rows.in_bulk({each.reading for each in selection.papers}, field_name="public_id")
    filed = {key: _filed(reading.document, reading) for key, reading in readings.items()}
    return [
        SortedPaper(filed[each.reading][each.number], each.sorting, readings[each.reading].note)
        for each in selection.papers
    ]


def _filed(document: LeaseDocument, reading: LeaseReading) -> list[FiledPaper]:
    return [FiledPaper(document.name, document.sha256, paper) for paper in reading.papers]
