from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from review.forms.exports import VerifyForm
from review.pack import seal
from review.pack.outcome import headline, particulars
from review.pack.verifying import verify
from review.views.asking import posted


def verify_page(request: HttpRequest) -> HttpResponse:
    """What `estoppel verify` does, for a pack from any installation. Nothing is stored."""
    form = VerifyForm(posted(request), request.FILES or None)
    ours = seal.installation_key().public_key()
    context: dict[str, object] = {
        "form": form,
        "our_fingerprint": seal.fingerprint_of(ours),
        "our_key": seal.public_pem(ours).decode(),
        "proves": seal.WHAT_IT_PROVES,
        "does_not_prove": seal.WHAT_IT_DOES_NOT_PROVE,
    }
    if form.is_valid():
        result = verify(form.cleaned_data["pack"].file, form.cleaned_data["key"])
        is_ours = result.is_intact and result.fingerprint == seal.fingerprint_of(ours)
        said = "INTACT, and sealed with this installation's own key." if is_ours else headline(result)
        context |= {"result": result, "is_ours": is_ours, "headline": said, "particulars": particulars(result)}
    return render(request, "exports/verify.html", context)
