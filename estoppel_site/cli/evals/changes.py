"""The blast radius of a change of rulebook, catalogue or model."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from estoppel_site.cli.catalogue_option import catalogue_option
from estoppel_site.cli.checkout import require_checkout
from estoppel_site.cli.compare import announce
from estoppel_site.cli.evals.acquisitions import open_acquisition
from estoppel_site.cli.evals.options import FILE, FOLDER, NEW_FOLDER, READER
from estoppel_site.cli.terminal import aligned, say
from evals.blast import frozen
from evals.blast.cases import Outcome, replay
from evals.blast.declarations import load_declarations, undeclared
from evals.blast.flips import CERTIFICATES, ITEMS, Flip, denominators, flips_between
from evals.blast.margins import MARGIN, without_rounding
from reading.catalogue import Catalogue, default_catalogue


@click.command()
@click.option("--acquisition", "named", metavar="NAME|ID", help="Replay its stored certificates. Nothing is written.")
@click.option("--cases", "folder", type=FOLDER, help="Frozen cases other than the checkout's.")
@click.option("--declared", type=FILE, help="The flips that are meant, if not declared.toml beside the cases.")
@click.option("--reader", type=READER, help="A reader other than each case's own.")
@catalogue_option
def blast(
    named: str | None, folder: Path | None, declared: Path | None, reader: str | None, catalogue: Catalogue
) -> None:
    """Replay cases, and count what a change flips."""
    if not (named or folder):
        require_checkout("Without --acquisition or --cases, `estoppel eval blast`")
    folder = folder or frozen.FROZEN
    declared = declared or (None if named else folder / frozen.DECLARED)
    declarations = load_declarations(declared) if declared else ()
    announce([reader])
    if named:
        acquisition = open_acquisition(named)
        from evals.stored_cases import stored_cases

        cases, before = stored_cases(acquisition)
        catalogue = acquisition.catalogue if catalogue is default_catalogue() else catalogue
    else:
        cases, before = frozen.load_frozen(folder)
    after = replay(cases, catalogue, reader)
    flips = flips_between(before, list(map(without_rounding, before, after)))
    excused = [flip for flip in flips_between(before, after) if flip not in flips]
    say(aligned([(flip.case, flip.item, flip.kind, f"excused: within {MARGIN} of its cut") for flip in excused]))
    unmeant = undeclared(flips, declarations)
    say(_in_words(flips, unmeant, before))
    if unmeant:
        raise SystemExit(1)


def _in_words(flips: Sequence[Flip], unmeant: Sequence[Flip], before: Sequence[Outcome]) -> list[str]:
    rows, left = denominators(before), Counter(flip.kind for flip in unmeant)
    classes = Counter((flip.kind, flip.among) for flip in flips).most_common()
    table = [(kind, f"{count} of {rows[among]} {among}", str(left[kind])) for (kind, among), count in classes]
    return [
        *aligned([(flip.case, flip.item, flip.kind, flip.detail) for flip in unmeant]),
        *(["", *aligned([("Class", "Flips", "Undeclared"), *table]), ""] if flips else []),
        f"Flips in {rows[ITEMS]} items of {rows[CERTIFICATES]} certificates: {len(flips)}. Undeclared: {len(unmeant)}.",
    ]


@click.command()
@click.option("--cases", "folder", type=NEW_FOLDER, help="A folder other than the checkout's.")
def freeze(folder: Path | None) -> None:
    """Take today's outcomes as blast's baseline."""
    if not folder:
        require_checkout("Without --cases, `estoppel eval freeze`")
    folder = folder or frozen.FROZEN
    say([f"Froze the outcomes of {frozen.freeze(folder)} certificates in {folder}."])
