from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from abstracts.rent_roll.sheets.grid import MOST_BYTES

MOST_FILES = 50


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    widget = ManyFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[tuple[str, bytes]]:
        """Each file's name and bytes."""
        files: list[UploadedFile] = list(data or [])
        if not files:
            raise forms.ValidationError("Choose a rent roll or a lease abstract.")
        if len(files) > MOST_FILES or sum(file.size or 0 for file in files) > 2 * MOST_BYTES:
            raise forms.ValidationError(f"One import takes up to {MOST_FILES} files and {2 * MOST_BYTES // 2**20} MB.")
        return [(file.name or "", file.read()) for file in files]


class RollsForm(forms.Form):
    rolls = ManyFilesField(label="Rent rolls and lease abstracts")
