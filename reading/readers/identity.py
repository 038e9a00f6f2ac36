"""What a reading is made with. When this changes, the application reads its certificates again."""

import hashlib
from pathlib import PurePosixPath

from reading.encoder.base_files import REPOSITORY, REVISION
from reading.encoder.shipped import shipped_hashes

# Raise it with any change to code that can change a statement or a reading. A new model changes the identity by itself.
READING_REVISION = 4


def reader_identity(*, with_models: bool = True) -> str:
    """The encoder, every trained file and the reading code, by name and version. It loads none of them."""
    trained = (f"{PurePosixPath(name).with_suffix('')} {digest[:12]}" for name, digest in shipped_hashes().items())
    models = [f"{REPOSITORY} {REVISION[:12]}", *trained] if with_models else ["no model"]
    return ", ".join([*models, f"reading code {READING_REVISION}"])


def edition_with(rulebook_version: str) -> str:
    """A short name for this reader together with that rulebook."""
    return hashlib.sha256(f"{reader_identity()}\n{rulebook_version}".encode()).hexdigest()[:16]
