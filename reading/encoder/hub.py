"""A pinned file from the Hugging Face cache, fetched where it is absent or damaged."""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from reading.encoder.verified import ModelDamaged, ModelUnavailable, VerifiedFile, verified

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 60, 1800


@dataclass(frozen=True)
class HubFile:
    repository: str
    revision: str
    name: str
    sha256: str


@dataclass(frozen=True)
class _Failure:
    cause: str
    at: float
    pause: float


# A batch must not wait on a dead network for each document, nor fetch a wrong file for each.
_failures: dict[HubFile, _Failure] = {}


def from_hub(file: HubFile, *, download: bool) -> VerifiedFile:
    """Raises ModelUnavailable. The cache is looked at every time, so a file that appears there is used at once."""
    from huggingface_hub import try_to_load_from_cache

    cached = try_to_load_from_cache(file.repository, file.name, revision=file.revision)
    try:
        if not isinstance(cached, str):
            raise ModelUnavailable(f"{file.name} has not been downloaded yet")
        return verified(Path(cached), file.sha256)
    except ModelUnavailable:
        if not download:
            raise
    return _fetched_unless_resting(file)


def _fetched_unless_resting(file: HubFile) -> VerifiedFile:
    last = _failures.get(file)
    if last and time.monotonic() < last.at + last.pause:
        raise ModelUnavailable(last.cause)
    try:
        fetched = _fetched(file)
    except ModelUnavailable as error:
        pause = min(2 * last.pause, LONGEST_PAUSE_SECONDS) if last else FIRST_PAUSE_SECONDS
        _failures[file] = _Failure(str(error), time.monotonic(), pause)
        raise
    _failures.pop(file, None)
    return fetched


def _fetched(file: HubFile) -> VerifiedFile:
    print(f"Fetching {file.name} of {file.repository}. No document is sent.", file=sys.stderr)
    # Unforced, workers that start together share one download, but a damaged copy is handed back as it is.
    with suppress(ModelDamaged):
        return verified(_download(file, force=False), file.sha256)
    return verified(_download(file, force=True), file.sha256)


def _download(file: HubFile, *, force: bool) -> Path:
    from huggingface_hub import constants, hf_hub_download

    # Set here and not in the environment, which the client reads only on its first import.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.HF_HUB_DISABLE_XET = True  # a second client, with headers and session ids of its own
    try:
        path = hf_hub_download(
            file.repository,
            file.name,
            revision=file.revision,
            force_download=force,
            token=False,
            headers={"user-agent": "estoppel-desk"},  # the client's own describes the machine and its environment
        )
    except Exception as error:  # the hub client's errors share no base class with those of its HTTP library
        raise ModelUnavailable(f"{file.name} could not be downloaded ({type(error).__name__})") from error
    return Path(path)
