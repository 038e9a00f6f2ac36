"""Making, using and revoking API tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from foundation.accounts.models import User
from foundation.activity import log
from foundation.records.stored import storable
from review.models import ApiToken

PREFIX = "estoppel_"  # so that a secret scanner, or a person, knows one on sight


def live_tokens(user: User) -> QuerySet[ApiToken]:
    return user.api_tokens.filter(revoked_at=None, password_stamp=hash_of(user.password)).order_by("-id")


@transaction.atomic
def issue_token(user: User, name: str) -> str:
    """The secret, which cannot be had again."""
    secret = PREFIX + secrets.token_hex(32)
    token = ApiToken.objects.create(
        user=user,
        name=storable(name),
        sha256=hash_of(secret),
        ending=secret[-4:],
        password_stamp=hash_of(user.password),
    )
    log.record(None, user, "token.issued", f"Made the API token {token.name}", token)
    return secret


@transaction.atomic
def revoke_token(token: ApiToken) -> None:
    token.revoked_at = timezone.now()
    token.save(update_fields=["revoked_at"])
    log.record(None, token.user, "token.revoked", f"Revoked the API token {token.name}", token)


def use_token(secret: str) -> ApiToken | None:
    live = ApiToken.objects.filter(revoked_at=None, user__is_active=True).select_related("user")
    token = live.filter(sha256=hash_of(secret)).first()
    if token is None or token.password_stamp != hash_of(token.user.password):
        return None
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > timedelta(minutes=1):  # spares most requests a write
        token.last_used_at = now
        token.save(update_fields=["last_used_at"])
    return token


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
