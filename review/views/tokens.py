from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from review.forms.exports import TokenForm
from review.services.tokens import issue_token, live_tokens, revoke_token
from review.views.asking import posted, user_of


def tokens(request: HttpRequest) -> HttpResponse:
    """No redirect follows a new token: its secret would have to wait in a cookie or the session."""
    user, form, secret = user_of(request), TokenForm(posted(request)), ""
    if form.is_valid():
        secret, form = issue_token(user, form.cleaned_data["name"]), TokenForm()
    return render(request, "exports/tokens.html", {"form": form, "secret": secret, "tokens": live_tokens(user)})


@require_POST
def revoke(request: HttpRequest, token_id: UUID) -> HttpResponse:
    token = get_object_or_404(live_tokens(user_of(request)), public_id=token_id)
    revoke_token(token)
    messages.success(request, f"Revoked {token.name}. It opens nothing from now on.")
    return redirect("tokens")
