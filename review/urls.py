from django.urls import include, path

urlpatterns = [
    path("", include("review.views.urls")),
    path("acquisitions/<uuid:acquisition_id>/", include("review.file_urls")),
]
