"""Where this installation keeps its things. No Django here, so that every command can ask."""

import os
import secrets
import tempfile
import tomllib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parents[1] / "estoppel_site"
# A checkout keeps templates/ and static/ at its top; the wheel carries them inside that package.
IS_CHECKOUT = not (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE.parent if IS_CHECKOUT else PACKAGE


def release() -> str:
    if IS_CHECKOUT:
        return str(tomllib.loads((ASSETS / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"])
    return version("estoppel-desk")


def data_directory() -> Path:
    """The folder that holds the database, the originals and the keys. It may not exist yet."""
    if named := os.environ.get("ESTOPPEL_DATA_DIR"):
        return Path(named).expanduser().resolve()
    return ASSETS / ".data" if IS_CHECKOUT else platformdirs.user_data_path("estoppel-desk", appauthor=False)


def kept_secret(path: Path) -> str:
    """A random secret, made on first use. Processes that start together all get the same one."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        try:
            with suppress(FileExistsError):
                os.link(draft.name, path)
        except OSError:  # a file system without hard links
            Path(draft.name).replace(path)
        Path(draft.name).unlink(missing_ok=True)
    return path.read_text(encoding="utf-8").strip()


def local_time_zone() -> str:
    """The machine's, or UTC where its settings name none or contradict each other."""
    from zoneinfo import ZoneInfo

    from tzlocal import get_localzone_name

    try:
        return ZoneInfo(get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"
