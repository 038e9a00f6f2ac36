from django.core.files.base import ContentFile

from abstracts.models import Role

VIEWER, ANALYST, MANAGER = Role
DAY = "2026-09-21"


def file(content, name="file.txt"):
    return ContentFile(content, name)
