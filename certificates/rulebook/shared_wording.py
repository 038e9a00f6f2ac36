"""Most of a deal's returns share a form. What another tenant's return also says is taken for the form's wording."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from reading.catalogue import Catalogue
from reading.statements.records import Note, Statements


@dataclass(frozen=True)
class Paper:
    """One certificate, draft or covering mail of a deal."""

    tenant: str  # as the roll now names the tenant of its lease; empty where it matches no lease of that roll
    wording: Collection[str]
    doubted: Collection[str]
    withdrawn: bool = False

    def speaks_for(self, catalogue: Catalogue) -> str:
        """The key of the tenant whose paper it counts as. Empty for one that neither silences nor is silenced."""
        return catalogue.tenant_key(self.tenant) if self.tenant and self.wording and not self.withdrawn else ""


def doubted_wording(statements: Statements) -> set[str]:
    """The sentences whose rows hang on whether another tenant's return has them too."""
    return {sentence for note in statements.notes for sentence in note.doubted}


def shared_wording(papers: Sequence[Paper], catalogue: Catalogue) -> list[tuple[str, ...]]:
    """For each paper, in their order, those of its doubted sentences that another tenant's paper has too.

    A tenant repeats its own claim in its other versions, leases and mails, so those show nothing of the form.
    An unmatched paper may be any tenant's.
    """
    tenants = [paper.speaks_for(catalogue) for paper in papers]
    doubted = {sentence for paper in papers for sentence in paper.doubted}
    said_by: dict[str, set[str]] = defaultdict(set)
    for tenant, paper in zip(tenants, papers, strict=True):
        for sentence in doubted.intersection(paper.wording) if tenant else ():
            said_by[sentence].add(tenant)
    return [
        tuple(sorted(each for each in paper.doubted if tenant and any(other != tenant for other in said_by[each])))
        for tenant, paper in zip(tenants, papers, strict=True)
    ]


def without_the_forms(notes: Iterable[Note], shared: Collection[str]) -> list[Note]:
    """That silences only doubt: a sure claim is still one when several tenants make it in the same words."""
    return [note for note in notes if not (note.doubted and all(sentence in shared for sentence in note.doubted))]
