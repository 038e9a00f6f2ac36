"""The pinned encoder's two files: from a folder that the user names, the local cache, or one download."""

import hashlib
import os
import sys
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

REPOSITORY = "cross-encoder/nli-deberta-v3-base"
REVISION = "6c749ce3425cd33b46d187e45b92bbf96ee12ec7"
SHA256 = {
    "tokenizer.json": "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
    "model.safetensors": "d8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa",
}
FOLDER_SETTING = "ESTOPPEL_MODEL_DIR"

_FINDING = threading.Lock()


class ModelUnavailable(Exception):
    """The encoder cannot be had. The message names the cause and the remedy."""


@dataclass(frozen=True)
class BaseFiles:
    tokenizer: Path
    weights: Path


def base_files(*, download: bool = True) -> BaseFiles:
    with _FINDING:
        found = _find(os.environ.get(FOLDER_SETTING, ""), download)
    if isinstance(found, str):
        raise ModelUnavailable(found)
    return found


@cache
def _find(folder: str, download: bool) -> BaseFiles | str:
    """The files, or why not. A failure is remembered too, so that a batch does not wait on it for each document."""
    try:
        return BaseFiles(*(_verified(Path(folder, name)) if folder else _from_hub(name, download) for name in SHA256))
    except ModelUnavailable as error:
        cause = (
            f"The reading model is not available: {error}. Put {' and '.join(SHA256)} from "
            f"huggingface.co/{REPOSITORY} in a folder and name it in {FOLDER_SETTING}."
        )
        if download:
            print(f"{cause} Until then only the boxes are read.", file=sys.stderr)
        return cause


def _from_hub(name: str, download: bool) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
    if isinstance(cached, str):
        return Path(cached)
    if not download:
        raise ModelUnavailable("it has not been downloaded yet")
    print(f"Fetching {name} of {REPOSITORY}, once. No document is sent.", file=sys.stderr)
    try:
        return _verified(Path(hf_hub_download(REPOSITORY, name, revision=REVISION)))
    except ModelUnavailable:
        raise
    except Exception as error:  # the hub client's errors share no base class with those of its HTTP library
        raise ModelUnavailable(f"{name} could not be downloaded ({type(error).__name__})") from error


def _verified(path: Path) -> Path:
    try:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise ModelUnavailable(f"{path} cannot be read ({error.strerror})") from error
    if digest != SHA256[path.name]:
        raise ModelUnavailable(f"{path} is not the file of revision {REVISION[:8]}")
    return path
