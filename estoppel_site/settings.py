"""Settings, from the environment and then from settings.env in the data directory. See docs/deployment.md."""

from datetime import timedelta
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from foundation.installation import ASSETS, data_directory, kept_secret, local_time_zone
from foundation.jobs.redis_address import redis_address

django_stubs_ext.monkeypatch()

DATA_DIR = data_directory()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
env = environ.Env()
if (DATA_DIR / "settings.env").exists():
    env.read_env(DATA_DIR / "settings.env", encoding="utf-8-sig")


def _whole_number(name: str, default: int, least: int) -> int:
    given: str = env.str(name, default="").strip() or str(default)
    if not given.isdecimal() or int(given) < least:
        raise ImproperlyConfigured(f'{name} is "{given}". It must be a whole number, at least {least}.')
    return int(given)


def _networks(name: str) -> list[IPv4Network | IPv6Network]:
    given: str = env.str(name, default="").strip()
    try:
        return [ip_network(part) for part in ("0.0.0.0/0,::/0" if given == "*" else given).replace(",", " ").split()]
    except ValueError as error:
        advice = "Give IP addresses or networks such as 10.0.0.0/8, separated by commas, or * alone."
        raise ImproperlyConfigured(f"{name}: {error}. {advice}") from error


DEBUG = env.bool("ESTOPPEL_DEBUG", default=False)
SECRET_KEY = env.str("ESTOPPEL_SECRET_KEY", default="") or kept_secret(DATA_DIR / "secret-key")

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular_sidecar",
    "foundation.accounts",
    "foundation.activity",
    "foundation.jobs",
    "foundation.submissions",
    "abstracts",
    "certificates",
    "review",
]
MIDDLEWARE = [
    "estoppel_site.health.HealthMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "estoppel_site.middleware.PrivacyMiddleware",
    "foundation.submissions.middleware.OnceOnlyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "estoppel_site.middleware.WrittenOrderMiddleware",
    "estoppel_site.middleware.OutageMiddleware",
]
ROOT_URLCONF = "estoppel_site.urls"
WSGI_APPLICATION = "estoppel_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "abstracts.access.membership_context",
            ]
        },
    }
]

# Database and queue

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", default="")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "estoppel.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A deferred transaction that later writes fails at once when another has written; an immediate one waits its turn.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}

REDIS_URL = env.str("REDIS_URL", default="")
if REDIS_URL:
    redis_address(REDIS_URL)  # raises where it is wrong
JOB_LEASE_SECONDS = _whole_number("ESTOPPEL_JOB_LEASE_SECONDS", 30, least=3)
JOB_ATTEMPTS = _whole_number("ESTOPPEL_JOB_ATTEMPTS", 3, least=1)
READER = env.str("ESTOPPEL_READER", default="local")
if READER not in ("local", "columns"):
    raise ImproperlyConfigured(f'ESTOPPEL_READER is "{READER}". It must be local or columns.')

# Files

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # served from where they lie, so there is no collectstatic step
MEDIA_ROOT = DATA_DIR / "files"
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "foundation.records.files.DurableStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
S3_BUCKET = env.str("ESTOPPEL_S3_BUCKET", default="")
if S3_BUCKET:
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": S3_BUCKET,
            "endpoint_url": env.str("ESTOPPEL_S3_ENDPOINT", default="") or None,
            "location": env.str("ESTOPPEL_S3_PREFIX", default=""),
        },
    }
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "foundation.records.spooling.NamelessFileUploadHandler",
]
DATA_UPLOAD_MAX_NUMBER_FILES = 2000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # a bulk action names a lease a field

# Login

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "login"
# Cookies ignore the port, so Django's default names would collide with any other site on localhost.
SESSION_COOKIE_NAME = "estoppel_session"
CSRF_COOKIE_NAME = "estoppel_csrf"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "foundation.accounts.forms.attempted_address"
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

EMAIL_CONFIGURED = bool(env.str("EMAIL_URL", default=""))
if EMAIL_CONFIGURED:
    vars().update(env.email_url("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("ESTOPPEL_MAIL_FROM", default="estoppel-desk@localhost")

# REST API

API_REQUESTS_A_MINUTE = _whole_number("ESTOPPEL_API_RATE", 600, least=1)
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["review.api.access.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["review.api.access.PerUser"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "review.api.schema.DeskSchema",
    "EXCEPTION_HANDLER": "review.api.errors.handle",
    "URL_FORMAT_OVERRIDE": None,  # `format` filters exports
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Estoppel Desk",
    "DESCRIPTION": "Send `Authorization: Bearer TOKEN`. Money is text, such as `-1200.00`.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # choices stay in place, where a reader of the reference looks for them
    "SERVE_INCLUDE_SCHEMA": False,
}

# The address that people type. An https one turns on everything that keeps a session to https.

SITE_URL = env.str("ESTOPPEL_URL", default="").rstrip("/")
_site = urlsplit(SITE_URL)
if SITE_URL and (_site.scheme not in ("http", "https") or not _site.hostname or _site.path):
    raise ImproperlyConfigured(f'ESTOPPEL_URL is "{SITE_URL}". Write it like https://estoppel.example.com.')
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("ESTOPPEL_ALLOWED_HOSTS", default=[])]
ALLOWED_HOSTS += [_site.hostname] if _site.hostname else []
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
TRUSTED_PROXY = _networks("ESTOPPEL_TRUSTED_PROXY")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _site.scheme == "https"
SECURE_HSTS_SECONDS = _whole_number("ESTOPPEL_HSTS_SECONDS", 31_536_000, least=0) if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

LANGUAGE_CODE = "en-us"
USE_I18N = False
TIME_ZONE = env.str("ESTOPPEL_TIME_ZONE", default="") or local_time_zone()

LOG_FORMAT = env.str("ESTOPPEL_LOG_FORMAT", default="json" if REDIS_URL else "text")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"lines": {"()": "foundation.records.logs.LineFormatter", "as_json": LOG_FORMAT == "json"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "estoppel": {"level": env.str("ESTOPPEL_LOG_LEVEL", default="INFO" if REDIS_URL else "WARNING").upper()},
        # Django's warnings print the path of each 404, and a mistyped invitation link is a secret.
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "ERROR"},
        "pypdf": {"level": "CRITICAL"},  # its warnings quote the document
        "waitress.queue": {"level": "ERROR"},
    },
}
