from django.contrib.auth.views import PasswordChangeView
from django.urls import URLPattern, URLResolver, include, path

from abstracts.views import catalogue
from review.views import acquisitions, coverage, hosted, links, overview, team, tokens, verifying

_acquisition: list[URLPattern | URLResolver] = [
    path("", overview.overview, name="overview"),
    path("", include("review.urls.returns")),
    path("", include("review.urls.lists")),
    path("", include("review.urls.sources")),
    path("", include("review.urls.exports")),
    path("coverage/", coverage.coverage, name="coverage"),
    path("coverage/closing/", coverage.move_closing, name="closing-date"),
    path("coverage/terms/", coverage.enter_terms, name="new-terms"),
    path("coverage/terms/<uuid:terms_id>/", coverage.enter_terms, name="terms"),
    path("coverage/terms/<uuid:terms_id>/remove/", coverage.remove_terms, name="remove-terms"),
    path("team/", team.members, name="team"),
    path("team/activity/", acquisitions.activity, name="activity"),
    path("team/links/<uuid:link_id>/cancel/", team.cancel_link, name="cancel-link"),
    path("team/<uuid:member_id>/role/", team.set_role, name="set-role"),
    path("team/<uuid:member_id>/remove/", team.remove_member, name="remove-member"),
    path("team/<uuid:member_id>/password-link/", team.password_link, name="password-link"),
    path("settings/", acquisitions.particulars, name="settings"),
    path("settings/catalogue/", catalogue.catalogue, name="catalogue"),
    path("settings/hosted-reader/", hosted.hosted_model, name="hosted-reader"),
    path("settings/delete/", acquisitions.delete, name="delete-acquisition"),
]
urlpatterns = [
    path("", acquisitions.home, name="home"),
    path("demo/", acquisitions.demo, name="demo"),
    path("link/<str:token>/", links.follow, name="link"),
    path(
        "password/", PasswordChangeView.as_view(template_name="review/password.html", success_url="/"), name="password"
    ),
    path("verify/", verifying.verify_page, name="verify"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<uuid:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    path("api/", include("review.api.urls")),
    path("acquisitions/new/", acquisitions.new_acquisition, name="new-acquisition"),
    path("acquisitions/<uuid:acquisition_id>/", include(_acquisition)),
]
