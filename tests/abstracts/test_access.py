import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from abstracts.access import may_create_acquisitions, member_required
from abstracts.models import Role


def call(rf, user, acquisition, method="get", **needs):
    request = getattr(rf, method)("/")
    request.user = user
    view = member_required(**needs)(lambda request, membership: HttpResponse(membership.role))
    return view(request, acquisition_id=acquisition.public_id).text


def test_to_an_outsider_the_acquisition_does_not_exist(rf, outsider, acquisition):
    with pytest.raises(Http404):
        call(rf, outsider, acquisition)


def test_the_installations_admin_is_an_outsider_like_any_other(rf, outsider, acquisition):
    outsider.is_admin = True
    with pytest.raises(Http404):
        call(rf, outsider, acquisition)


def test_a_viewer_reads_and_cannot_post_unless_the_view_says_so(rf, viewer, acquisition):
    assert call(rf, viewer, acquisition) == "viewer"
    assert call(rf, viewer, acquisition, "post", to_write=Role.VIEWER) == "viewer"
    with pytest.raises(PermissionDenied):
        call(rf, viewer, acquisition, "post")


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_managers_page_is_closed_to_an_analyst(rf, manager, analyst, acquisition, method):
    assert call(rf, manager, acquisition, method, least=Role.MANAGER) == "manager"
    with pytest.raises(PermissionDenied):
        call(rf, analyst, acquisition, method, least=Role.MANAGER)


def test_someone_invited_only_to_look_starts_no_acquisition(viewer, analyst):
    assert may_create_acquisitions(analyst)
    assert not may_create_acquisitions(viewer)
