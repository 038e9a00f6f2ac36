from datetime import date
from decimal import Decimal

import pytest
from django import forms

from foundation.editing import EditingForm
from tests.pages import fields_of


class Tracking(EditingForm):
    due = forms.DateField(required=False)
    share = forms.DecimalField()
    major = forms.BooleanField(required=False)
    named = forms.CharField(required=False, widget=forms.Textarea)

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.fields["who"] = forms.ChoiceField(choices=[("", "Nobody"), ("a", "Anil"), ("m", "Mara")], required=False)


DRAWN = {"due": None, "share": Decimal("80.00"), "major": True, "named": "One\nTwo", "who": "a"}
THEIRS = {"due": date(2026, 10, 9), "share": Decimal("75.00"), "major": False, "named": "One", "who": ""}


def sent(form, **typed):
    return fields_of(f"<form>{form}</form>") | typed


def test_what_was_not_touched_keeps_a_colleagues_change():
    form = Tracking(sent(Tracking(initial=DRAWN), share="80", named="One\r\nTwo"), initial=THEIRS)
    assert form.is_valid()
    assert (form.cleaned_data, form.changed_data) == (THEIRS, [])


def test_two_people_who_change_different_fields_keep_both_changes():
    typed = sent(Tracking(initial=DRAWN), who="m")
    del typed["major"]
    form = Tracking(typed, initial=DRAWN | {"due": THEIRS["due"]})
    assert form.is_valid()
    assert form.cleaned_data == DRAWN | {"due": THEIRS["due"], "who": "m", "major": False}
    assert form.changed_data == ["major", "who"]


@pytest.mark.parametrize(
    ("name", "mine", "theirs"),
    [("due", "2026-10-02", "Oct 9, 2026"), ("share", "60", '"75.00"'), ("who", "m", '"Nobody"')],
)
def test_a_field_that_both_changed_is_refused_once_with_the_other_value(name, mine, theirs):
    refused = Tracking(sent(Tracking(initial=DRAWN), **{name: mine}), initial=THEIRS)
    assert list(refused.errors) == [name]
    assert f"changed this to {theirs} while" in refused.errors[name][0]
    again = Tracking(sent(refused), initial=THEIRS)
    assert again.is_valid()
    assert (again.changed_data, str(again.cleaned_data[name])) == ([name], mine)


def test_the_same_change_by_both_is_no_conflict():
    assert Tracking(sent(Tracking(initial=DRAWN), share="75"), initial=THEIRS).is_valid()
