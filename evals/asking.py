"""Put documents through the product's own pipeline, and keep what it answers."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import msgspec

from abstracts.rent_roll import RollRefused, read_lease_files
from certificates.interchange import Json, certificate_json
from certificates.pipeline import Compared, File, Refusal, compare
from certificates.rulebook.records import Finding
from evals.answers import Answer
from evals.refusal import Unusable
from evals.rules import squeezed
from evals.sets import Document
from reading.cap import act_named, breaks_cap
from reading.catalogue import Catalogue
from reading.intake import Refused, read_pages


@dataclass(frozen=True)
class Asked:
    results: list[Compared]
    answers: list[Answer]
    refusals: list[str]


def ask(
    reader: str, files: Iterable[File], rolls: Sequence[Document], catalogue: Catalogue, form: Document | None = None
) -> Asked:
    try:
        leases = read_lease_files(rolls, catalogue)[0] if rolls else []
        form_pages = read_pages(*form) if form else None
    except RollRefused as error:
        raise Unusable(str(error)) from error
    except Refused as error:
        raise Unusable(f"The blank form cannot be read: {error.reason}") from error
    clock = _Clock()
    outcomes = list(clock.results(compare(clock.files(files), leases, catalogue, reader, form_pages)))
    results = [outcome for outcome in outcomes if isinstance(outcome, Compared)]
    sharing = Counter(result.source for result in results)
    answers = [answer_of(result, clock.seconds[result.source] / sharing[result.source]) for result in results]
    refusals = [outcome for outcome in outcomes if isinstance(outcome, Refusal)]
    return Asked(results, answers, [f"{'/'.join(filter(None, (r.source, r.part)))}: {r.reason}" for r in refusals])


def answer_of(result: Compared, seconds: float | None = None) -> Answer:
    """Made from what `estoppel compare` would print, so that it is the product's output that is scored."""
    printed = certificate_json(result)
    breaches = list(_cap_breaches(result, printed))
    for item, finding in zip(printed["items"], result.check.findings, strict=True):
        reading, pin = result.reading.items.get(finding.key), finding.citation
        item["verbatim"] = pin is None or any(page.holds(pin) for page in result.pages)
        item["probability"] = reading.probability if reading else None
        item["stepped_down"] = bool(finding.step_downs)
    return msgspec.convert(printed | {"cap_breaches": breaches, "seconds": seconds}, Answer)


def _cap_breaches(result: Compared, printed: Json) -> Iterator[str]:
    """A key that names a forbidden act, a sentence of ours that urges one, or a file value that was changed."""
    names = dict.fromkeys([*printed, *(name for item in printed["items"] for name in item)])
    yield from (f'the key "{name}" would {act}' for name in names if (act := act_named(name)))
    for finding in result.check.findings:
        filed = result.file.value_on(finding.key, result.statements.header.dated) if result.file else None
        if finding.compared and finding.file != filed:
            yield f"{finding.key}: the file's value was changed"
        if breaks_cap(words := _own_words(finding, result)):
            yield f"{finding.key}: {words}"


def _own_words(finding: Finding, result: Compared) -> str:
    """What the product says of a finding. Quoting the tenant is no breach, whatever the tenant asks for."""

    def unless_the_tenants(quoted: re.Match[str]) -> str:
        return "" if any(squeezed(quoted[1]) in squeezed(page.text) for page in result.pages) else quoted[0]

    return re.sub(r'["“]([^"”]+?)[.…]*["”]', unless_the_tenants, f"{finding.reason} {finding.working}".strip())


class _Clock:
    """Charges each stretch of the run to its file. The pipeline may open every file before it reads any."""

    def __init__(self) -> None:
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self._since = time.perf_counter()

    def files(self, files: Iterable[File]) -> Iterator[File]:
        for file in files:
            yield file
            self._charge(file[0] if isinstance(file, tuple) else file.name)

    def results(self, results: Iterable[Compared | Refusal]) -> Iterator[Compared | Refusal]:
        for result in results:
            self._charge(result.source)
            yield result

    def _charge(self, source: str) -> None:
        now = time.perf_counter()
        self.seconds[source] += now - self._since
        self._since = now
