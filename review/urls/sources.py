"""What comes in: documents, and the buyer's file."""

from django.urls import URLPattern, URLResolver, include, path

from abstracts.views import file, imports
from review.views import buyers_file, documents, joining, lease_pages, lease_papers

_document = [
    path("original/", documents.original, name="original"),
    path("pages/<int:number>.png", documents.page_image, name="page-image"),
    path("pages/", joining.join_pages, name="join-pages"),
    path("retry/", documents.retry, name="retry-document"),
    path("withdraw/", documents.withdraw, name="withdraw-document"),
    path("reinstate/", documents.reinstate, name="reinstate-document"),
]
_lease_document = [
    path("", lease_papers.sort, name="lease-document"),
    path("original/", lease_pages.original, name="lease-original"),
    path("pages/<int:number>/", lease_pages.page, name="lease-page"),
    path("pages/<int:number>.png", lease_pages.page_image, name="lease-page-image"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("documents/", documents.documents, name="uploads"),
    path("documents/blank-form/", documents.blank_form, name="blank-form"),
    path("documents/<uuid:document_id>/", include(_document)),
    path("file/", file.file, name="file"),
    path("file/choices/", file.choices, name="file-choices"),
    path("file/leases/<uuid:lease_id>/", buyers_file.file_lease, name="file-lease"),
    path("file/lease-papers/", lease_papers.papers, name="lease-papers"),
    path("file/lease-papers/preview/", lease_papers.preview, name="lease-preview"),
    path("file/lease-papers/read-again/", lease_papers.read_again, name="lease-read-again"),
    path("file/lease-papers/documents/<slug:digest>/", include(_lease_document)),
    path("file/sources/<uuid:source_id>/", file.source, name="file-source"),
    path("file/template/", imports.template, name="file-template"),
    path("file/versions/", file.versions, name="file-versions"),
    path("file/versions/<int:number>/", file.file, name="file-version"),
    path("file/versions/<int:number>/changes/", file.changes, name="file-changes"),
    path("file/import/", imports.upload, name="import"),
    path("file/import/<uuid:draft_id>/", buyers_file.import_preview, name="import-preview"),
    path("file/import/<uuid:draft_id>/discard/", imports.discard, name="import-discard"),
]
