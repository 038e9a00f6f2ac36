"""A cover mail or a rider belongs to the return that it came with, on the site and in the command."""

from dataclasses import replace
from datetime import date
from itertools import permutations

import pytest
from django.core.files.base import ContentFile

from abstracts.models import Lease
from abstracts.rent_roll import read_lease_files
from abstracts.services.imports import import_files
from certificates.interchange import comparison_json
from certificates.models import Certificate
from certificates.pipeline import compare
from certificates.selectors import unmatched_tray
from certificates.services import handling
from certificates.services.uploads import set_blank_form, upload
from certificates.services.withdrawal import withdraw_document
from foundation.jobs.running import drain
from reading.catalogue import default_catalogue
from reading.intake import read_pages
from reading.statements.records import CertificateKind, Change, ChangeKind, Notice
from review.selectors.ledger import Ledger
from tests.deal import exported, members_of
from tests.factories import AcquisitionFactory
from tests.packets import zipped
from tests.papers import ROLL, ROOF, Papers, mail

LEASES, _ = read_lease_files([("roll.csv", ROLL.encode())], default_catalogue())
OAK, ELM = "Oak LLC", "Elm Tailors Inc."


@pytest.fixture
def papers(monkeypatch):
    return Papers(monkeypatch)


@pytest.fixture
def deal_of(manager):
    def uploaded(*files):
        acquisition = AcquisitionFactory(by=manager)
        for name, content in files:
            if name == "roll.csv":
                import_files(acquisition, [(name, content)], manager)
            else:
                upload(acquisition, ContentFile(content, name), manager)
            drain()
        acquisition.refresh_from_db()
        return acquisition

    return uploaded


def roll():
    return "roll.csv", ROLL.encode()


def told(acquisition):
    ledger = Ledger(acquisition)
    rows = [
        (row.certificate.place.tenant if row.certificate.place.lease_id else "", row.quote) for row in ledger.rows()
    ]
    return rows, [lease.outcome for lease in ledger.tracker()]


def printed(*files, leases=LEASES):
    every = comparison_json(compare(files, leases))["certificates"]
    return [each for each in every if each["kind"] == "tenant-return"]


SENDINGS = {
    "a cover mail": lambda oak: ("re.eml", mail(ROOF, estoppel=oak)),
    "a mail that names a neighbour": lambda oak: ("re.eml", mail(f"{ROOF} {ELM} knows.", estoppel=oak)),
    "a rider in a mail": lambda oak: ("re.eml", mail("See attached.", estoppel=oak, rider=ROOF.encode())),
    "a rider in a ZIP": lambda oak: ("oak.zip", zipped({"rider.txt": ROOF, "estoppel.txt": oak})),
}


@pytest.mark.parametrize("sending", SENDINGS)
def test_its_claim_is_a_row_of_that_lease_and_a_note_of_that_return(papers, deal_of, sending):
    file = SENDINGS[sending](papers.certificate())
    assert told(deal_of(roll(), file)) == ([(OAK, ROOF)], ["CLEAR, to read", None])
    [each] = printed(file)
    assert (each["needs_reading"], each["dated"], each["signer"]) == (True, "2026-09-14", "A. Signer")
    assert [(note["quote"], note["paper"]["kind"]) for note in each["notes"]] == [(ROOF, "cover-letter")]


def test_with_no_rent_roll_the_command_still_gives_the_return_its_mails_claim(papers):
    [each] = printed(("re.eml", mail(ROOF, estoppel=papers.certificate())), leases=())
    assert [note["quote"] for note in each["notes"]] == [ROOF]


def test_a_harmless_mail_leaves_the_return_plain_clear(papers, deal_of):
    file = "re.eml", mail("See attached.", estoppel=papers.certificate())
    assert told(deal_of(roll(), file)) == ([], ["CLEAR", None])
    assert not printed(file)[0]["needs_reading"]


def test_it_is_all_one_whether_the_return_came_alone_first_or_the_roll_last(papers, deal_of):
    oak = papers.certificate()
    for files in permutations([roll(), ("estoppel.txt", oak), ("re.eml", mail(ROOF, estoppel=oak))]):
        assert told(deal_of(*files)) == ([(OAK, ROOF)], ["CLEAR, to read", None])


def test_each_mail_in_a_zip_keeps_to_its_own_return(papers, deal_of):
    mails = {"a.eml": mail("Attached.", one=papers.certificate()), "b.eml": mail(ROOF, two=papers.certificate("200"))}
    file = "mails.zip", zipped(mails)
    assert told(deal_of(roll(), file)) == ([(ELM, ROOF)], ["CLEAR", "CLEAR, to read"])
    assert [each["needs_reading"] for each in printed(file)] == [False, True]


def test_a_mail_with_two_tenants_returns_goes_by_its_own_words_or_waits_with_both_suggested(papers, deal_of):
    both = {"one": papers.certificate(), "two": papers.certificate("200")}
    assert told(deal_of(roll(), ("re.eml", mail(f"{ELM}: {ROOF}", **both))))[0] == [(ELM, ROOF)]
    acquisition = deal_of(roll(), ("re.eml", mail(ROOF, **both)))
    [waiting] = unmatched_tray(acquisition)
    assert (told(acquisition)[0], len(waiting.suggestions)) == ([("", ROOF)], 2)


def test_it_follows_a_return_that_a_person_moves_unless_a_person_has_placed_it(papers, deal_of, manager):
    acquisition = deal_of(roll(), ("re.eml", mail(ROOF, estoppel=papers.certificate())))
    oak, elm = Lease.objects.of(acquisition).order_by("suite_order")
    signed = Certificate.objects.of(acquisition).get(kind=CertificateKind.RETURN)
    handling.move_match(signed, elm, manager)
    assert (ELM, ROOF) in told(acquisition)[0]
    handling.move_match(Certificate.objects.of(acquisition).exclude(pk=signed.pk).get(), elm, manager)
    handling.move_match(signed, oak, manager)
    assert told(acquisition)[0] == [(ELM, ROOF)]


def test_its_claim_stays_on_the_list_when_its_return_is_withdrawn(papers, deal_of, manager):
    acquisition = deal_of(roll(), ("re.eml", mail(ROOF, estoppel=papers.certificate())))
    withdraw_document(Certificate.objects.of(acquisition).get(kind=CertificateKind.RETURN).document, manager)
    assert told(acquisition) == ([("", ROOF)], [None, None])


def test_the_binder_holds_the_mail_of_the_return_that_counts_and_no_earlier_ones(papers, deal_of, manager):
    first = mail(ROOF, estoppel=papers.certificate(dated=date(2026, 9, 1)))
    acquisition = deal_of(roll(), ("1.eml", first), ("2.eml", mail("Corrected.", estoppel=papers.certificate())))
    binder = members_of(exported(acquisition, manager, "binder"))
    assert [b"Corrected." in content for name, content in binder.items() if "cover letter" in name] == [True]
    assert told(acquisition)[0] == [(OAK, ROOF)]


def test_the_command_gives_the_return_that_counts_the_claims_that_it_does_not_repeat(papers):
    first = papers.certificate(note=ROOF, dated=date(2026, 9, 1))
    earlier, latest = printed(("1.txt", first), ("2.txt", papers.certificate()))
    [said] = latest["from_other_papers"]
    assert (earlier["superseded"], latest["needs_reading"], latest["notes"]) == (True, True, [])
    assert (said["not_repeated"], said["quote"], said["paper"]["source"]) == (True, ROOF, "1.txt")
    assert said["reason"].startswith("Said on Sep 1, 2026, not repeated.")


def test_a_paragraph_that_the_draft_dropped_from_the_form_is_to_be_read_on_the_return(
    papers, deal_of, manager, monkeypatch
):
    dropped = Notice("left-out", 'The return leaves out these words of the form: "No option."', needs_reading=True)
    draft = papers.certificate(kind=CertificateKind.DRAFT, signed=False)
    files, blank = [("draft.txt", draft), ("return.txt", papers.certificate())], b"The blank form. No option."

    def find_beside(pages, _catalogue, guide):
        [found] = papers.find_statements(pages)
        notices = (dropped,) if guide and "No option." in guide[0].text else ()
        return [replace(found, notices=notices, redline=(Change(ChangeKind.KEPT, "Estoppel"),) if guide else ())]

    for module in ("certificates.pipeline", "certificates.services.reading"):
        monkeypatch.setattr(f"{module}.find_statements", find_beside)
    acquisition = deal_of(roll(), *files)
    set_blank_form(acquisition, ContentFile(blank, "form.txt"), manager)
    drain()
    assert [row.message for row in Ledger(acquisition).rows()] == [dropped.message]
    _, compared = compare(files, LEASES, form=read_pages("form.txt", blank))
    assert compared.check.notices == (dropped,)
