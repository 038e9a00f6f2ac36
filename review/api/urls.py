from django.urls import include, path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import IsAuthenticated
from rest_framework.routers import SimpleRouter

from review.api import (
    acquisitions,
    annotations,
    buyers_file,
    errors,
    exception_list,
    exports,
    lease_papers,
    returns,
    three_ways,
)
from review.api.access import BearerToken

_WITHIN = {
    "properties": buyers_file.Properties,
    "suites": buyers_file.Suites,
    "leases": buyers_file.Leases,
    "extracts": buyers_file.Extracts,
    "imports": buyers_file.Imports,
    "lease-papers": lease_papers.Papers,
    "documents": returns.Documents,
    "certificates": returns.Certificates,
    "findings": returns.Findings,
    "exceptions": exception_list.ExceptionList,
    "lease-differences": three_ways.LeaseDifferences,
    "lease-notes": three_ways.LeaseNotes,
    "annotations": annotations.Annotations,
    "exports": exports.Exports,
}
router = SimpleRouter(use_regex_path=False)
router.register("acquisitions", acquisitions.Acquisitions, "api-acquisitions")
for name, resource in _WITHIN.items():
    router.register(f"acquisitions/<uuid:acquisition_id>/{name}", resource, f"api-{name}")

# The reference page fetches the schema with the browser's session. Nothing else in the API takes one.
_schema = SpectacularJSONAPIView.as_view(
    authentication_classes=[BearerToken, SessionAuthentication], permission_classes=[IsAuthenticated]
)
urlpatterns = [
    path("v1/", include(router.urls)),
    path("v1/schema/", _schema, name="api-schema"),
    path("v1/docs/", TemplateView.as_view(template_name="exports/reference.html"), name="api-reference"),
    re_path(r"", errors.no_such_route, name="api-no-such-route"),
]
