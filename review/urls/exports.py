"""What goes out."""

from django.urls import path

from review.views import choosing, exports

urlpatterns = [
    path("exports/", exports.exports, name="exports"),
    path("exports/choose/", choosing.choose, name="export-choose"),
    path("exports/<uuid:export_id>/", exports.export_page, name="export"),
    path("exports/<uuid:export_id>/file/", exports.download, name="export-download"),
]
