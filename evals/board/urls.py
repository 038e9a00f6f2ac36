from django.urls import path

from evals.board import views

urlpatterns = [
    path("", views.board, name="evals"),
    path("<slug:run_id>/", views.run, name="eval-run"),
]
