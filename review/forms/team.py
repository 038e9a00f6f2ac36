from django import forms

from abstracts.models import Role
from foundation.accounts.forms import NewAccountForm


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices, initial=Role.ANALYST)


class InvitationForm(RoleForm):
    email = forms.EmailField(label="Email address", max_length=254)
    field_order = ["email", "role"]


class JoiningForm(NewAccountForm):
    """The address is the invitation's."""

    email = forms.EmailField(label="Email address", disabled=True, widget=forms.EmailInput({"autocomplete": "email"}))


class NewPasswordForm(JoiningForm):
    name = None  # type: ignore[assignment]
