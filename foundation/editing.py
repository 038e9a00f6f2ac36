"""A form that edits what a colleague may change while it is open."""

from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.dateformat import format as format_date


class EditingForm(forms.Form):
    """Saves only what this person changed, and never silently over a colleague's change.

    Give it the record's present values as `initial`, on a POST too. Each field goes out with a hidden copy of the
    value that it was drawn with. One that comes back untouched takes the present value. One that both people changed
    is refused, with the colleague's value, and saving again replaces that. `changed_data` is against the present.
    """

    def __getitem__(self, name: str) -> BoundField:
        field = super().__getitem__(name)
        field.field.show_hidden_initial = not field.is_hidden  # here, so that a field added later has it too
        return field

    def full_clean(self) -> None:
        contested = self._merge() if self.is_bound else []
        super().full_clean()
        for field in contested:
            self.add_error(
                field.name,
                f"Somebody changed this to {_in_words(field)} while you had the form open, so nothing was saved. "
                "Save again to replace it with yours.",
            )

    def _merge(self) -> list[BoundField]:
        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        contested = []
        for field in self.visible_fields():
            if field.html_initial_name in data:
                drawn, typed, present = (
                    _meant(field, each) for each in (data[field.html_initial_name], field.data, field.initial)
                )
                if typed == drawn:
                    data[field.html_name] = _as_sent(field)
                elif present not in (drawn, typed):
                    contested.append(field)
            data[field.html_initial_name] = _as_sent(field)
        return contested


def _as_sent(field: BoundField) -> str:
    return "" if field.initial is None else str(field.field.prepare_value(field.initial))


def _meant(field: BoundField, given: Any) -> Any:
    """So that 80 and 80.00 are one value, and so are a text's two kinds of line ending."""
    try:
        value = field.field.to_python(given)
    except forms.ValidationError:
        return given
    return value.splitlines() if isinstance(value, str) else value


def _in_words(field: BoundField) -> str:
    value = field.initial
    if isinstance(field.field, forms.BooleanField):
        return "ticked" if value else "not ticked"
    if isinstance(field.field, forms.DateField) and value:
        return format_date(value, "M j, Y")
    labels = {str(key): label for key, label in getattr(field.field, "choices", ())}
    words = labels.get(_as_sent(field), _as_sent(field))
    return f'"{words}"' if words else "nothing"
