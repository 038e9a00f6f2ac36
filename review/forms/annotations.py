from django import forms

from reading.readers.records import Basis
from review.forms.fields import DayField
from review.models import AnnotationKind, WaitingOn


class AnnotationForm(forms.Form):
    """Of any kind. The service says what each must hold."""

    kind = forms.ChoiceField(choices=AnnotationKind.choices)
    key = forms.CharField(required=False, max_length=100)
    seen = forms.CharField(required=False, max_length=32)
    was = forms.CharField(required=False)
    text = forms.CharField(required=False)
    certified = forms.CharField(label="Certified value", required=False, max_length=300)
    basis = forms.ChoiceField(choices=[(basis.value, basis.value) for basis in Basis], required=False)
    waiting_on = forms.ChoiceField(choices=WaitingOn.choices, required=False)
    follow_up_on = DayField(label="Follow-up date", required=False)
    quote = forms.CharField(required=False)
    page = forms.IntegerField(required=False)
    start = forms.IntegerField(required=False)
    topic = forms.CharField(required=False)
    amount = forms.CharField(label="Sum", required=False, max_length=300)
