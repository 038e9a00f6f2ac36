import io
from datetime import datetime

import pytest

from review.reports.abstract import write_abstract
from review.reports.audit import UnsoundReport
from review.selectors.report import Reporter
from review.services.lease_notes import add_lease_note
from tests.deal import sheet_rows, workbook_in
from tests.factories import lease_in
from tests.three_ways import ITS_END, RENT_CLAUSE, leased


def written(acquisition, with_notes=True):
    write_abstract(Reporter(acquisition, with_notes=with_notes).report(), stream := io.BytesIO())
    return workbook_in(stream.getvalue())


def test_the_abstract_has_each_term_step_right_and_paper_with_its_clause(acquisition, analyst):
    lease = leased(acquisition)
    add_lease_note(lease, "base-rent", analyst, "=Really $1.00")
    book = written(acquisition)
    rent = next(row for row in sheet_rows(book["Terms"]) if row["Term"] == "Monthly base rent")
    assert (rent["Lease value"], rent["Lease unsure"], rent["Notes"][:13]) == (5150, "no", "=Really $1.00")
    assert (RENT_CLAUSE in rent["Lease clause"], "marsh-lease.txt, page 2" in rent["Lease source"]) == (True, True)
    assert rent["Lease reason"].startswith("Working: ")
    steps = [(row["From"], row["Lease value"]) for row in sheet_rows(book["Monthly rent"])]
    assert steps == [(datetime(2025, 7, 1), 5150), (datetime(2027, 7, 1), 5321)]
    stands, lapsed = sheet_rows(book["Rights"])
    assert (stands["Lease value"], lapsed["Lease value"], ITS_END in lapsed["Lease clause"]) == (
        "stands",
        "lapsed",
        True,
    )
    assert [row["Kind"] for row in sheet_rows(book["Papers"])] == ["lease", "amendment"]
    cited = {(row["Document's SHA-256"], row["Page"], row["Start"]) for row in sheet_rows(book["Citations"])}
    every = lease.extract.lease_file.abstract.citations()
    assert cited == {(each.document, each.pin.page, each.pin.start) for each in every}


def test_there_is_no_abstract_without_lease_papers_or_for_outsiders(acquisition):
    lease_in(acquisition)
    with pytest.raises(UnsoundReport, match="no lease papers"):
        written(acquisition)
    leased(acquisition)
    with pytest.raises(UnsoundReport, match="only as a team copy"):
        written(acquisition, with_notes=False)
