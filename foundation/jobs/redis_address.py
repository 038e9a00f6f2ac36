"""REDIS_URL, read once for Celery and for the sweeper, whose libraries would each read its TLS options differently."""

import ssl
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.core.exceptions import ImproperlyConfigured

_VERIFY_MODES = {"required": ssl.CERT_REQUIRED, "optional": ssl.CERT_OPTIONAL, "none": ssl.CERT_NONE}
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_AS_GIVEN = {"ssl_ca_certs", "ssl_ca_path", "ssl_ca_data", "ssl_certfile", "ssl_keyfile", "ssl_password", "ssl_ciphers"}


@dataclass(frozen=True)
class RedisAddress:
    url: str  # with no TLS option left in it: Celery lets any one of those replace all of `tls`
    tls: dict[str, Any]  # empty for redis://


def redis_address(url: str) -> RedisAddress:
    """A rediss:// server's certificate and host name are verified unless the URL says otherwise."""
    if not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://.")
    server, _, query = url.partition("?")
    options = dict(parse_qsl(query))
    tls: dict[str, Any] = {name: options.pop(name) for name in list(options) if name.startswith("ssl_")}
    if unknown := tls.keys() - _AS_GIVEN - {"ssl_cert_reqs", "ssl_check_hostname"}:
        raise ImproperlyConfigured(f"REDIS_URL has {min(unknown)}, which is not a known option.")
    if url.startswith("rediss://"):
        mode = _one_of(_VERIFY_MODES, tls, "ssl_cert_reqs", "required")
        checks_name = _one_of(_BOOLEANS, tls, "ssl_check_hostname", "true") and mode != ssl.CERT_NONE
        tls |= {"ssl_cert_reqs": mode, "ssl_check_hostname": checks_name}
        _check_authority(tls.get("ssl_ca_certs"))
    elif tls:
        raise ImproperlyConfigured(f"REDIS_URL has {next(iter(tls))}, so it must start with rediss://.")
    return RedisAddress(f"{server}?{urlencode(options)}" if options else server, tls)


def _one_of(meanings: dict[str, Any], options: dict[str, str], name: str, default: str) -> Any:
    given = options.get(name, default)
    try:
        return meanings[given.lower().removeprefix("cert_")]  # Celery's manual writes CERT_REQUIRED
    except KeyError:
        raise ImproperlyConfigured(f'{name} in REDIS_URL is "{given}". Use one of: {", ".join(meanings)}.') from None


def _check_authority(path: str | None) -> None:
    if path:
        try:
            ssl.create_default_context(cafile=path)
        except OSError as error:
            raise ImproperlyConfigured(f"ssl_ca_certs in REDIS_URL, {path}, cannot be loaded: {error}") from error
