from typing import Any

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

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["email"].disabled = True


class NewPasswordForm(JoiningForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        del self.fields["name"]
