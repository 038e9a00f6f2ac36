"""A verification in words, for the command and the page alike."""

from review.pack.layout import Manifest
from review.pack.verifying import Verification
from review.reports.wording import counted, moment

MOST_IGNORED = 3


def headline(result: Verification) -> str:
    if not result.is_intact:
        return "FAILED. Do not rely on this pack."
    if result.issuer_is_confirmed:
        return "INTACT, and sealed with the key that you gave."
    return "INTACT, but the issuer is unconfirmed: no key was given to compare with."


def _of_the_file(manifest: Manifest) -> str:
    if manifest.with_notes or manifest.format == 1:
        return "whole, with any rent roll or abstract: not for outsiders"
    return "only the values compared, says the issuer"


def _of_the_leases(result: Verification, manifest: Manifest) -> str:
    clauses, differences = counted(result.clauses, "clause"), counted(result.differences, "difference")
    if manifest.with_notes:
        return f"{clauses} found at their pins; the file against the leases gives the same {differences}"
    unseen = "The pack has no page of a lease, so that these stand at their pins is the issuer's word"
    return f"every citation is one of the {clauses} sealed; {differences} from the file. {unseen}"


def particulars(result: Verification) -> list[tuple[str, str]]:
    """What a failed pack says of itself is not repeated."""
    key = [("Key fingerprint", result.fingerprint)] if result.fingerprint else []
    if not (result.is_intact and (manifest := result.manifest)):
        return key
    made = moment(manifest.made_at) + (f", by {manifest.made_by}" if manifest.made_by else "")
    rerun = f"{counted(result.findings, 'finding')} of {counted(result.certificates, 'certificate')}"
    ignored = f"{', '.join(result.ignored[:MOST_IGNORED])}{', and others' if result.ignored[MOST_IGNORED:] else ''}"
    return [
        ("Pack", manifest.title),
        *([("Covers", manifest.scope)] if manifest.scope else []),
        *([("Team's notes", "included")] if manifest.with_notes else []),
        ("Buyer's file", _of_the_file(manifest)),
        *(("Source", str(source)) for source in manifest.sources),
        ("Says it was made", made),
        *key,
        ("Hashes", f"{counted(len(manifest.files), 'file')} unchanged, none missing{'' if ignored else ' or added'}"),
        *([("Outside the seal", f"left by macOS or Windows, and not read: {ignored}")] if ignored else []),
        ("Quotes", f"{result.quotes:,} found at their pins"),
        *([("Leases", _of_the_leases(result, manifest))] if result.clauses else []),
        ("Recheck", f"{rerun} come out the same under {manifest.rulebook}"),
        ("Reports", "the CSV's values, verdicts and amounts agree; the workbook and memo are checked by hash alone"),
    ]
