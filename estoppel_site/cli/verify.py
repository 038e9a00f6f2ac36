import json
import os
import textwrap
from pathlib import Path

import click

from estoppel_site.cli.terminal import printable, say
from foundation.text import NotText, decode
from review.pack import seal
from review.pack.outcome import headline, particulars
from review.pack.verifying import Verification
from review.pack.verifying import verify as verify_pack

MOST_FAULTS = 50


@click.command()
@click.argument("pack", type=click.Path(exists=True, path_type=Path))
@click.option("--key", "given", metavar="FILE|FINGERPRINT", help="The issuer's public key, as you had it from them.")
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text", show_default=True)
def verify(pack: Path, given: str | None, output: str) -> None:
    """Check a sealed pack's seal, hashes, quotes and findings. It needs no database and no network.

    It exits 0 when the pack is intact, 1 when it is not or another key sealed it, and 2 on bad usage.
    """
    if pack.is_dir():  # Safari unzips what it downloads
        raise click.BadParameter("This is a folder. Zip it again, and give the ZIP.", param_hint="PACK")
    expected = None if given is None else _fingerprint(given)
    with pack.open("rb") as stream:
        result = verify_pack(stream, expected)
    if output == "json":
        answer = {"intact": result.is_intact, "issuer_confirmed": result.issuer_is_confirmed}
        found = {"fingerprint": result.fingerprint or None, "faults": result.faults, "ignored": result.ignored}
        click.echo(json.dumps(answer | found, indent=2))
    else:
        _print(result)
    raise SystemExit(0 if result.is_intact else 1)


@click.command()
def key() -> None:
    """Print the public key that this installation seals packs with. Its fingerprint goes to stderr."""
    public = seal.installation_key().public_key()
    click.echo(seal.public_pem(public).decode(), nl=False)
    click.echo(f"Fingerprint: {seal.fingerprint_of(public)}", err=True)


def _fingerprint(given: str) -> str:
    try:
        # Unlike Path.is_file, this does not raise where the text is too long to be a name.
        return seal.fingerprint_in(decode(Path(given).read_bytes()) if os.path.isfile(given) else given)  # noqa: PTH113
    except (seal.NotAKey, NotText, OSError) as error:
        raise click.BadParameter(printable(str(error)), param_hint="--key") from error


def _print(result: Verification) -> None:
    click.echo(headline(result))
    say(f"  {fault}" for fault in result.faults[:MOST_FAULTS])
    if (more := len(result.faults) - MOST_FAULTS) > 0:
        click.echo(f"  and {more:,} more, which --format json lists")
    click.echo()
    say(f"{label:<18}{text}" for label, text in particulars(result))
    if result.is_intact:
        click.echo(f"\n{textwrap.fill(seal.WHAT_IT_PROVES, 100)}\n\n{textwrap.fill(seal.WHAT_IT_DOES_NOT_PROVE, 100)}")
