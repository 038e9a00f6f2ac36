from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from foundation.accounts.first_manager import LinkUsed, create_first_manager, is_the_link
from foundation.accounts.forms import LoginForm, NewAccountForm
from foundation.accounts.models import User

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


class LoginView(auth_views.LoginView):
    template_name = "accounts/login.html"
    authentication_form = LoginForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(no_account_yet=not User.objects.exists(), **context)


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not is_the_link(token):
        raise Http404
    if User.objects.exists():
        return _already_used(request)
    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    entered = form.cleaned_data
    try:
        user = create_first_manager(entered["email"], entered["password"], entered["name"])
    except LinkUsed:
        return _already_used(request)
    login(request, user, backend=PASSWORD_BACKEND)
    return redirect("home")


def _already_used(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    messages.info(request, "That link has been used to make the first account. Log in.")
    return redirect("login")
