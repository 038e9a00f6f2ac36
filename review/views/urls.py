from django.contrib.auth.views import PasswordChangeView
from django.urls import URLPattern, URLResolver, include, path

from review.views import acquisitions, certificate, coverage, documents, handling, links, lists, overview, team, tracker

_certificate = [
    path("", certificate.certificate_page, name="certificate"),
    path("margins/", certificate.margins, name="margins"),
    path("annotations/", certificate.annotate, name="annotate"),
    path("particulars/", handling.particulars, name="particulars"),
    path("lease/", handling.move, name="move-match"),
    path("latest/", handling.choose_latest, name="choose-latest"),
    path("read-again/", handling.read_again, name="read-again"),
    path("withdraw/", handling.withdraw, name="withdraw-certificate"),
    path("reinstate/", handling.reinstate, name="reinstate-certificate"),
]
_document = [
    path("original/", documents.original, name="original"),
    path("pages/<int:number>.png", documents.page_image, name="page-image"),
    path("retry/", documents.retry, name="retry-document"),
    path("withdraw/", documents.withdraw, name="withdraw-document"),
    path("reinstate/", documents.reinstate, name="reinstate-document"),
]
_acquisition: list[URLPattern | URLResolver] = [
    path("", overview.overview, name="overview"),
    path("tracker/", tracker.tracker, name="tracker"),
    path("tracker/dates/", tracker.track_many, name="track-many"),
    path("tracker/import/", tracker.seller_sheet, name="seller-sheet"),
    path("tracker/<uuid:lease_id>/", tracker.lease_page, name="lease"),
    path("tracker/<uuid:lease_id>/contacts/", tracker.contact, name="contact"),
    path("review/", lists.queue, name="queue"),
    path("review/never-mentioned/", lists.read_never_mentioned, name="read-never-mentioned"),
    path("review/<uuid:certificate_id>/", include(_certificate)),
    path("exceptions/", lists.exceptions, name="exceptions"),
    path("call/", lists.call, name="call"),
    path("coverage/", coverage.coverage, name="coverage"),
    path("coverage/closing/", coverage.move_closing, name="closing-date"),
    path("coverage/terms/", coverage.enter_terms, name="new-terms"),
    path("coverage/terms/<uuid:terms_id>/", coverage.enter_terms, name="terms"),
    path("coverage/terms/<uuid:terms_id>/remove/", coverage.remove_terms, name="remove-terms"),
    path("documents/", documents.documents, name="uploads"),
    path("documents/blank-form/", documents.blank_form, name="blank-form"),
    path("documents/<uuid:document_id>/", include(_document)),
    path("team/", team.members, name="team"),
    path("team/activity/", acquisitions.activity, name="activity"),
    path("team/links/<uuid:link_id>/cancel/", team.cancel_link, name="cancel-link"),
    path("team/<uuid:member_id>/role/", team.set_role, name="set-role"),
    path("team/<uuid:member_id>/remove/", team.remove_member, name="remove-member"),
    path("team/<uuid:member_id>/password-link/", team.password_link, name="password-link"),
    path("settings/", acquisitions.particulars, name="settings"),
    path("settings/delete/", acquisitions.delete, name="delete-acquisition"),
]
urlpatterns = [
    path("", acquisitions.home, name="home"),
    path("demo/", acquisitions.demo, name="demo"),
    path("link/<str:token>/", links.follow, name="link"),
    path(
        "password/", PasswordChangeView.as_view(template_name="review/password.html", success_url="/"), name="password"
    ),
    path("acquisitions/new/", acquisitions.new_acquisition, name="new-acquisition"),
    path("acquisitions/<uuid:acquisition_id>/", include(_acquisition)),
]
