from django.urls import include, path

from review.views.hosted import hosted_model

urlpatterns = [
    path("", include("review.views.urls")),
    path("", include("review.export_urls")),
    path("acquisitions/<uuid:acquisition_id>/", include("review.file_urls")),
    path("acquisitions/<uuid:acquisition_id>/settings/hosted-reader/", hosted_model, name="hosted-reader"),
]
