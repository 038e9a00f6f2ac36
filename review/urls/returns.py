"""The tracker, a lease's page and the review of a certificate."""

from django.urls import URLPattern, URLResolver, include, path

from review.views import certificate, chasing, handling, selecting, seller_sheet, tracker

_certificate = [
    path("", certificate.certificate_page, name="certificate"),
    path("margins/", certificate.margins, name="margins"),
    path("annotations/", certificate.annotate, name="annotate"),
    path("words/", selecting.page_words, name="page-words"),
    path("sentences/", selecting.sentences, name="sentences"),
    path("particulars/", handling.particulars, name="particulars"),
    path("kind/", certificate.say_kind, name="say-kind"),
    path("lease/", handling.move, name="move-match"),
    path("latest/", handling.choose_latest, name="choose-latest"),
    path("read-again/", handling.read_again, name="read-again"),
    path("withdraw/", handling.withdraw, name="withdraw-certificate"),
    path("reinstate/", handling.reinstate, name="reinstate-certificate"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("tracker/", tracker.tracker, name="tracker"),
    path("tracker/chase/", chasing.chase, name="chase"),
    path("tracker/import/", seller_sheet.upload, name="seller-sheet"),
    path("tracker/import/<uuid:sheet_id>/", seller_sheet.preview, name="seller-sheet-preview"),
    path("tracker/<uuid:lease_id>/", tracker.lease_page, name="lease"),
    path("tracker/<uuid:lease_id>/contacts/", tracker.contact, name="contact"),
    path("tracker/<uuid:lease_id>/alias/", handling.same_tenant, name="same-tenant"),
    path("review/<uuid:certificate_id>/", include(_certificate)),
]
