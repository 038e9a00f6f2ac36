"""The buyer's file. These are included under acquisitions/<acquisition_id>/."""

from django.urls import path

from abstracts.views import catalogue, file, imports
from review.views import buyers_file

urlpatterns = [
    path("file/", file.file, name="file"),
    path("file/choices/", file.choices, name="file-choices"),
    path("file/leases/<uuid:lease_id>/", buyers_file.file_lease, name="file-lease"),
    path("file/sources/<uuid:source_id>/", file.source, name="file-source"),
    path("file/template/", imports.template, name="file-template"),
    path("file/versions/", file.versions, name="file-versions"),
    path("file/versions/<int:number>/", file.file, name="file-version"),
    path("file/versions/<int:number>/changes/", file.changes, name="file-changes"),
    path("file/import/", imports.upload, name="import"),
    path("file/import/<uuid:draft_id>/", buyers_file.import_preview, name="import-preview"),
    path("file/import/<uuid:draft_id>/discard/", imports.discard, name="import-discard"),
    path("settings/catalogue/", catalogue.catalogue, name="catalogue"),
]
