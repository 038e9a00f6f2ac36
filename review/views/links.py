"""Where a manager's one-time link leads. Opening it changes nothing, since mail programs open links to scan them."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from foundation.accounts.models import User
from foundation.accounts.views import PASSWORD_BACKEND
from review.forms.team import JoiningForm, NewPasswordForm
from review.models import Invitation
from review.services import team
from review.views.asking import posted


@login_not_required
def follow(request: HttpRequest, token: str) -> HttpResponse:
    try:
        if link := team.live_link(token):
            account = User.objects.filter(email=link.email).first()
            return _join_as(request, link, account) if link.role and account else _choose_password(request, link)
    except team.TeamRefusal:
        pass  # used by somebody else in the same moment
    return render(request, "review/link_lapsed.html", status=404)


def _join_as(request: HttpRequest, link: Invitation, account: User) -> HttpResponse:
    """An invitation is no way into an account that already exists: its owner logs in first."""
    is_owner = request.user == account
    if not (is_owner and request.method == "POST"):
        return render(request, "review/link.html", {"link": link, "is_owner": is_owner})
    team.join(link, account)
    return redirect("overview", link.acquisition.public_id)


def _choose_password(request: HttpRequest, link: Invitation) -> HttpResponse:
    form = (JoiningForm if link.role else NewPasswordForm)(posted(request), initial={"email": link.email})
    if not form.is_valid():
        return render(request, "review/link.html", {"link": link, "form": form})
    password = form.cleaned_data["password"]
    user = (
        team.join(link, None, form.cleaned_data["name"], password) if link.role else team.set_password(link, password)
    )
    login(request, user, backend=PASSWORD_BACKEND)
    return redirect("overview", link.acquisition.public_id)
