"""The one-time link through which the first visitor makes the first account. There is no default password."""

from django.db import connection, transaction
from django.dispatch import Signal
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from foundation.accounts.models import User

# Sent with `user`. Accounts lie below acquisitions, which listen in order to hand over a demo loaded beforehand.
first_manager_created = Signal()


class LinkUsed(Exception):
    """Somebody has already made the first account."""


def _token() -> str:
    # Derived from the secret key, so every process prints the same link and nothing is stored.
    return salted_hmac("estoppel.first-manager", "", algorithm="sha256").hexdigest()[:40]


def setup_path() -> str | None:
    """None once there is an account."""
    return None if User.objects.exists() else reverse("setup", args=[_token()])


def is_the_link(token: str) -> bool:
    return constant_time_compare(token, _token())


@transaction.atomic
def create_first_manager(email: str, password: str, name: str) -> User:
    if connection.vendor == "postgresql":  # SQLite's transactions already take turns
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {User._meta.db_table} IN EXCLUSIVE MODE")
    if User.objects.exists():
        raise LinkUsed
    user = User.objects.create_user(email, password, name, is_admin=True)
    first_manager_created.send(User, user=user)
    return user
