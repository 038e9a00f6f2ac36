"""An acquisition with one of everything that a route can name. Wherever a stranger can type, there is markup."""

from dataclasses import dataclass
from datetime import date

from django.core.files.base import ContentFile
from django.test import Client
from django.urls import reverse

from abstracts.models import Acquisition, FileVersion, Lease, SourceFile
from abstracts.services.imports import import_files, start_draft
from certificates.services import handling, uploads, withdrawal
from reading.readers.records import Basis
from review.models import DeliveryTerms, Invitation
from review.reports.formats import Format
from review.selectors.as_drawn import page_state
from review.services import added_rows, annotations, exports, team, tokens, tracking
from tests.cap.routes import every_route
from tests.factories import certificate_for
from tests.packets import rent_roll
from tests.routes import records_to_name

MARKUP = "<img src=x onerror=alert(1)>'><x-typed>"
PRIVATE = "Quodlibet"  # in everything that the team writes, and nowhere else
ARGUMENTS = {name: arguments for name, _, arguments in every_route()}


@dataclass
class World:
    acquisition: Acquisition
    ids: dict
    api_ids: dict

    def address(self, route, **other):
        arguments = {name: (self.ids | other).get(name) for name in ARGUMENTS[route]}
        if "id" in arguments:
            arguments["id"] = self.api_ids[route.split("-")[1]]
        return reverse(route, kwargs=arguments)


def client_for(user):
    """Logged in for the screens, and with a token for the API."""
    client = Client(headers={"Authorization": f"Bearer {tokens.issue_token(user, MARKUP)}"})
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def annotated_return(lease, by):
    remarks = {"base-rent": (f"Rent is abated to $3,800.00. {MARKUP}", "3800.00", "asserts")}
    certificate = certificate_for(lease, remarks=remarks, note=f"The roof leaks. {MARKUP}")
    annotations.add_note(certificate, "base-rent", by, PRIVATE + MARKUP)
    annotations.add_note(certificate, "", by, PRIVATE + MARKUP)
    annotations.record_reading(certificate, "base-rent", by, "3900", Basis.ASSERTS, PRIVATE + MARKUP)
    annotations.set_follow_up(certificate, "base-rent", by, "counsel", date(2026, 10, 2))
    annotations.set_comment(certificate, "base-rent", by, MARKUP)
    added_rows.add_row(certificate, by, f"leaks. {MARKUP}", "landlord-work")
    handling.supply_date(certificate, date(2026, 9, 15), by, PRIVATE + MARKUP)
    tracking.log_contact(lease, by, date(2026, 9, 1), PRIVATE + MARKUP)
    return certificate


def build_world(acquisition, manager, analyst):
    type(analyst).objects.filter(pk=analyst.pk).update(name=MARKUP)
    Acquisition.objects.filter(pk=acquisition.pk).update(name=MARKUP, buyer=MARKUP)
    roll = rent_roll(leases=(("240", MARKUP), (f"310 {MARKUP}", "Pellucid Optics")))
    import_files(acquisition, [(f"{MARKUP}.csv", roll.replace(b"Building B", MARKUP.encode()))], manager)
    acquisition.refresh_from_db()
    lease = Lease.objects.of(acquisition).get(tenant=MARKUP)
    certificate_for(lease, dated=date(2026, 9, 1))
    certificate = annotated_return(lease, analyst)
    certificate_for(None, acquisition=acquisition, tenant=MARKUP)
    withdrawal.withdraw_document(certificate_for(None, acquisition=acquisition).document, analyst, PRIVATE)
    uploads.upload(acquisition, ContentFile(b"", f"{MARKUP}.pdf"), analyst)
    link = team.invite(acquisition, "new@example.com", "viewer", manager)
    records = {
        "acquisition_id": acquisition,
        "certificate_id": certificate,
        "document_id": certificate.document,
        "lease_id": lease,
        "member_id": analyst.memberships.get(),
        "link_id": Invitation.objects.of(acquisition).get(),
        "token_id": acquisition,  # no token has this id: each person's own are tested with the API
        "terms_id": DeliveryTerms.objects.create(acquisition=acquisition, share=100, fresh_days=30, major_area=1),
        "source_id": SourceFile.objects.of(acquisition).get(),
        "draft_id": start_draft(acquisition, [(f"{MARKUP}.csv", roll)], manager),
        "export_id": exports.request_export(manager.memberships.get(), Format.CSV, with_notes=False),
    } | records_to_name(acquisition, manager)
    ids = {name: record.public_id for name, record in records.items()} | {"number": 1, "token": link, "run_id": "none"}
    certificate.refresh_from_db()
    ids["shown"] = page_state(certificate)
    return World(acquisition, ids, _api_ids(records))


def _api_ids(records):
    lease, certificate = records["lease_id"], records["certificate_id"]
    named = {
        "acquisitions": records["acquisition_id"],
        "properties": lease.property,
        "suites": lease.suites.first(),
        "leases": lease,
        "extracts": lease.extract,
        "imports": FileVersion.objects.of(lease.acquisition_id).get(),
        "documents": certificate.document,
        "certificates": certificate,
        "findings": certificate.current_check.findings.get(key="base-rent"),
        "annotations": certificate.annotations.get(kind="reading"),
        "exports": records["export_id"],
    }
    return {name: record.public_id for name, record in named.items()}
