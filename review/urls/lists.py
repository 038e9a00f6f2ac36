"""The lists that gather rows from every lease."""

from django.urls import path

from review.views import disclosures, lists, three_ways

urlpatterns = [
    path("review/", lists.queue, name="queue"),
    path("review/never-mentioned/", lists.read_never_mentioned, name="read-never-mentioned"),
    path("exceptions/", lists.exceptions, name="exceptions"),
    path("exceptions/leases/", three_ways.differences, name="lease-differences"),
    path("leases/<uuid:lease_id>/notes/", three_ways.lease_note, name="lease-note"),
    path("disclosures/", disclosures.disclosures, name="disclosures"),
    path("call/", lists.call, name="call"),
]
