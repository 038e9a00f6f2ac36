from django import forms

from abstracts.models import Role
from foundation.accounts.forms import NewAccountForm
from foundation.editing import EditingForm


class RoleForm(EditingForm):
    role = forms.ChoiceField(choices=Role.choices)


class InvitationForm(forms.Form):
    email = forms.EmailField(label="Email address", max_length=254)
    role = forms.ChoiceField(choices=Role.choices, initial=Role.ANALYST)


class JoiningForm(NewAccountForm):
    """The address is the invitation's."""

    email = forms.EmailField(label="Email address", disabled=True, widget=forms.EmailInput({"autocomplete": "email"}))


class NewPasswordForm(JoiningForm):
    name = None  # type: ignore[assignment]
