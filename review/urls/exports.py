"""What goes out."""

from django.urls import path

from review.views import exports

urlpatterns = [
    path("exports/", exports.exports, name="exports"),
    path("exports/<uuid:export_id>/", exports.export_page, name="export"),
    path("exports/<uuid:export_id>/file/", exports.download, name="export-download"),
]
