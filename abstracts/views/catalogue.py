from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from abstracts.access import member_required
from abstracts.catalogue_changes import CatalogueError
from abstracts.forms.catalogue import CHANGE_FORMS, ChangeForm, alias_token
from abstracts.models import Acquisition, Membership, Role
from abstracts.rent_roll.meanings import meaning_choices
from foundation.activity.log import activity_of
from reading.catalogue import default_catalogue

CHANGES_SHOWN = 30


@member_required(Role.MANAGER)
@require_http_methods(["GET", "HEAD", "POST"])
def catalogue(request: HttpRequest, membership: Membership) -> HttpResponse:
    acquisition = membership.acquisition
    posted = request.POST.get("change", "")
    forms = {name: _form(request, acquisition, name, name == posted) for name in CHANGE_FORMS}
    if posted in forms and forms[posted].is_valid():
        try:
            forms[posted].save(acquisition, membership.user)
        except CatalogueError as error:
            forms[posted].add_error(None, str(error))
        else:
            messages.success(request, "The catalogue is saved. Certificates are being checked against it.")
            return redirect("catalogue", acquisition.public_id)
    meanings = meaning_choices(acquisition.catalogue)
    context = {
        "catalogue": acquisition.catalogue,
        "shipped": default_catalogue(),
        "aliases": [
            (each, meanings.get(each.means, each.means), alias_token(each)) for each in acquisition.catalogue.aliases
        ],
        "changes": activity_of(acquisition).filter(action="catalogue.changed")[:CHANGES_SHOWN],
        "forms": forms,
    }
    return render(request, "abstracts/catalogue.html", context)


def _form(request: HttpRequest, acquisition: Acquisition, name: str, posted: bool) -> ChangeForm:
    kind = CHANGE_FORMS[name]
    form = kind(request.POST, request.FILES, prefix=name) if posted else kind(prefix=name)
    form.offer(acquisition)
    return form
