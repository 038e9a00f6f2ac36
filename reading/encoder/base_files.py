"""The pinned encoder's two files, verified: from a folder that the user names, the local cache, or a download."""

import os
import sys
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from reading.encoder.hub import HubFile, from_hub
from reading.encoder.shipped import shipped_files
from reading.encoder.verified import ModelUnavailable as ModelUnavailable
from reading.encoder.verified import VerifiedFile, noted, verified

REPOSITORY = "cross-encoder/nli-deberta-v3-base"
REVISION = "6c749ce3425cd33b46d187e45b92bbf96ee12ec7"
SHA256 = {
    "tokenizer.json": "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
    "model.safetensors": "d8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa",
}
FOLDER_SETTING = "ESTOPPEL_MODEL_DIR"

_FINDING = threading.Lock()


@dataclass(frozen=True)
class BaseFiles:
    tokenizer: VerifiedFile
    weights: VerifiedFile


def base_files(*, download: bool = True) -> BaseFiles:
    """Raises ModelUnavailable, also where a shipped file is damaged: no part of the model is used without the rest."""
    remedy = "Install Estoppel Desk again, and restart it."
    with _FINDING:
        try:
            shipped_files()
            remedy = (
                f"Put {' and '.join(SHA256)} from revision {REVISION[:8]} of huggingface.co/{REPOSITORY} "
                f"in a folder and name it in {FOLDER_SETTING}."
            )
            return BaseFiles(*(_base_file(name, digest, download) for name, digest in SHA256.items()))
        except ModelUnavailable as error:
            cause = f"The reading model is not available: {error}. {remedy}"
            if download:
                _say_once(f"{cause} Until then only the boxes are read.")
            raise noted(type(error)(cause)) from error


def _base_file(name: str, digest: str, download: bool) -> VerifiedFile:
    if folder := os.environ.get(FOLDER_SETTING):
        return verified(Path(folder, name), digest)
    return from_hub(HubFile(REPOSITORY, REVISION, name, digest), download=download)


@cache
def _say_once(message: str) -> None:
    print(message, file=sys.stderr)
