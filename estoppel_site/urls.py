from django.urls import include, path

urlpatterns = [
    path("", include("foundation.accounts.urls")),
    path("", include("review.urls")),
    path("evals/", include("evals.board.urls")),
]
handler500 = "estoppel_site.middleware.server_error"
