"""The deal file: exports, the page that verifies a pack, and the API with its tokens."""

from django.urls import include, path

from review.views import exports, tokens, verifying

_exports = [
    path("", exports.exports, name="exports"),
    path("<uuid:export_id>/", exports.export_page, name="export"),
    path("<uuid:export_id>/file/", exports.download, name="export-download"),
]
urlpatterns = [
    path("acquisitions/<uuid:acquisition_id>/exports/", include(_exports)),
    path("verify/", verifying.verify_page, name="verify"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<uuid:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    path("api/", include("review.api.urls")),
]
