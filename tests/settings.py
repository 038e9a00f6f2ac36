"""The product's settings in a data directory of the test run's own, whatever the developer's environment holds."""

import atexit
import os
import shutil
import tempfile

os.environ["ESTOPPEL_DATA_DIR"] = tempfile.mkdtemp(prefix="estoppel-tests-")
atexit.register(shutil.rmtree, os.environ["ESTOPPEL_DATA_DIR"], ignore_errors=True)
for name in ("REDIS_URL", "EMAIL_URL", "ESTOPPEL_URL", "ESTOPPEL_S3_BUCKET", "ESTOPPEL_READER"):
    os.environ.pop(name, None)

from estoppel_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # spares each test client a walk of the static files
DATABASES["default"]["CONN_MAX_AGE"] = 0  # noqa: F405
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):  # noqa: F405
    # A file, not memory: a live server's threads then each have a connection, as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "tests.sqlite3")}  # noqa: F405
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"  # noqa: F405
