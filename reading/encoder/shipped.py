"""The trained files that come in the package, and the list of their hashes.

After changing one, run `python -m reading.encoder.shipped`: a file that differs from the list is never used.
"""

from functools import cache
from pathlib import Path

from reading.encoder.verified import VerifiedFile, sha256_of, verified

SUMS = Path(__file__).with_name("trained") / "SHA256SUMS"


@cache
def shipped_hashes() -> dict[str, str]:
    """By file name. Read once, so that an upgrade under a running process cannot mix two releases' files."""
    rows = (line.split(maxsplit=1) for line in SUMS.read_text(encoding="utf-8").splitlines())
    return {name: digest for digest, name in rows}


def shipped_files() -> tuple[VerifiedFile, ...]:
    """Raises ModelUnavailable."""
    return tuple(verified(SUMS.parent / name, digest) for name, digest in shipped_hashes().items())


def write_sums(folder: Path) -> None:
    files = sorted(path for path in folder.rglob("[!.]*") if path.is_file() and path.name != SUMS.name)
    lines = (f"{sha256_of(path)}  {path.relative_to(folder).as_posix()}\n" for path in files)
    (folder / SUMS.name).write_bytes("".join(lines).encode())


if __name__ == "__main__":
    write_sums(SUMS.parent)
