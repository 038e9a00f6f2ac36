"""One tenant's papers, as the terms in force on a day."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from abstracts.folding import records
from abstracts.folding.chain import Chain, chain_of
from abstracts.folding.dates import Dates
from abstracts.folding.findings import name_of, unsure
from abstracts.folding.options import options_left
from abstracts.folding.parties import names_on
from abstracts.folding.premises import area_on
from abstracts.folding.records import FiledPaper, LeaseAbstract, Term
from abstracts.folding.rent import Rents
from abstracts.folding.rights import rights_on
from abstracts.folding.security import security_on
from reading.leases.records import Signing


def fold(papers: Sequence[FiledPaper], as_of: date) -> LeaseAbstract:
    """The order in which the papers are given makes no difference."""
    chain = chain_of(papers, as_of)
    dates = Dates(chain)
    rents = Rents(dates)
    terms = {key: _after_gaps(key, term, chain) for key, term in _terms(dates, rents, as_of).items()}
    if any(each.paper.is_sublease for each in chain.papers):
        terms = {key: unsure(term, "It is a sublease's.") if term.value else term for key, term in terms.items()}
    for filed in chain.unsigned:
        signed = replace(filed, paper=replace(filed.paper, signing=Signing.SIGNED))
        if_signed = Dates(chain_of([signed, *chain.papers], as_of))
        would_be = _terms(if_signed, Rents(if_signed), as_of)
        doubt = f"{name_of(filed)} would change it, but this copy is not signed."
        terms = {key: term if would_be[key].value == term.value else unsure(term, doubt) for key, term in terms.items()}
    names = names_on(as_of, dates if chain.papers else Dates(replace(chain, papers=tuple(papers))))
    return LeaseAbstract(
        as_of,
        names.tenant,
        names.property,
        names.suites,
        names.former_tenants,
        terms,
        tuple(rents.schedule()),
        rights_on(as_of, dates),
        chain.links,
        chain.notices,
        names.citations,
    )


def _terms(dates: Dates, rents: Rents, day: date) -> dict[str, Term]:
    cash, credit = security_on(day, dates)
    return {
        records.AREA: area_on(day, dates),
        records.COMMENCEMENT: dates.start,
        records.EXPIRATION: dates.end,
        records.RENT: rents.on(day),
        records.DEPOSIT: cash,
        records.LETTER_OF_CREDIT: credit,
        records.OPTIONS: options_left(dates),
    }


def _after_gaps(key: str, term: Term, chain: Chain) -> Term:
    """A missing paper may have changed whatever no later one gives."""
    if not chain.after_a_gap or term.value is None or key == records.COMMENCEMENT:
        return term
    since = chain.papers[chain.papers.index(chain.after_a_gap[-1]) :]
    pins = {each.cite(pin) for each in since for pin in each.paper.pins()}
    counted_on = key not in (records.RENT, records.EXPIRATION)  # a sum needs all its parts; a date, only its own paper
    is_later = pins.issuperset(term.citations) if counted_on and term.working else not pins.isdisjoint(term.citations)
    return term if is_later else unsure(term, "A paper that is not in hand may have changed it.")
