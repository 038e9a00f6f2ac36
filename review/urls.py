from django.urls import include, path
from django.views.generic import TemplateView

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("acquisitions/<uuid:acquisition_id>/", include("review.file_urls")),
]
