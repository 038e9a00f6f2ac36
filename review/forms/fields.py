from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone

_OUT_OF_RANGE = "Enter a date between the years 1990 and 2100."


class DayField(forms.DateField):
    """The browser's own date picker. The bounds catch a year typed as 26 or 20266."""

    default_validators = [
        MinValueValidator(date(1990, 1, 1), _OUT_OF_RANGE),
        MaxValueValidator(date(2100, 12, 31), _OUT_OF_RANGE),
    ]

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.DateInput({"type": "date", "max": "2100-12-31"}, format="%Y-%m-%d"), **options)


class PastDayField(DayField):
    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value > timezone.localdate():
            raise forms.ValidationError("That date has not come yet.")


def errors_in_words(form: forms.BaseForm) -> str:
    """For a small form that is answered with a message and not drawn again."""
    labels = {name: f"{form[name].label}: " for name in form.fields}
    return " ".join(f"{labels.get(name, '')}{error}" for name, errors in form.errors.items() for error in errors)
