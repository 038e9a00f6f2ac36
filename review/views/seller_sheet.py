"""Importing the seller's dates, by way of a preview like the rent roll's."""

from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods

from abstracts.access import member_required
from abstracts.forms.mapping import MappingForm
from abstracts.models import ImportDraft, Membership, Role
from abstracts.models.drafts import DraftChoices
from abstracts.rent_roll import Choices, RollRefused
from abstracts.rent_roll.sheets.grid import MOST_BYTES
from abstracts.services.acquisitions import locked
from abstracts.services.imports import hold_files, revise_draft
from abstracts.views.imports import own_draft
from review.forms.tracking import SellerSheetForm
from review.selectors.ledger import Ledger
from review.seller_sheet.headings import DATES, MEANINGS
from review.seller_sheet.planning import Plan
from review.seller_sheet.reading import Logged, read_log
from review.services.tracking import remember_layout, remembered_layouts, track_from_sheet
from review.views.asking import go_to, posted

LEASES_PREVIEWED = 300


@member_required(Role.ANALYST)
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest, membership: Membership) -> HttpResponse:
    form, acquisition = SellerSheetForm(posted(request), request.FILES or None), membership.acquisition
    if form.is_valid():
        name, data = form.cleaned_data["sheet"].name, form.cleaned_data["sheet"].read(MOST_BYTES + 1)
        choices = remembered_layouts(acquisition)
        try:
            read_log(name, data, acquisition.catalogue, choices)
        except RollRefused as refused:
            form.add_error("sheet", str(refused))
        else:
            draft = hold_files(acquisition, [(name, data)], DraftChoices((choices,)), membership.user)
            return go_to("seller-sheet-preview", membership, draft.public_id)
    return render(request, "review/seller_sheet.html", {"form": form})


@member_required(Role.ANALYST)
@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, membership: Membership, sheet_id: UUID) -> HttpResponse:
    draft = own_draft(membership, sheet_id)
    if "discard" in request.POST:
        draft.delete()
        messages.info(request, "Nothing was imported.")
        return go_to("tracker", membership)
    file, choices = draft.files.earliest("id"), next(iter(draft.choices.files), Choices())
    try:
        reading, rows = read_log(file.name, bytes(file.content), membership.acquisition.catalogue, choices)
    except RollRefused as refused:
        messages.error(request, str(refused))
        return go_to("seller-sheet", membership)
    form = MappingForm(posted(request), reading, MEANINGS)
    if form.is_valid():
        # Only what has been previewed is imported, so a change of choices always leads back to the preview.
        if answers := form.answers():
            revise_draft(draft, DraftChoices((replace(choices, answers=choices.answers | answers),)))
            messages.info(request, "The preview now follows your choices. Nothing is imported yet.")
        elif (
            "store" in request.POST and not form.open_questions and _store(request, membership, draft, file.name, rows)
        ):
            remember_layout(membership.acquisition, reading, choices)
            return go_to("tracker", membership)
        return go_to("seller-sheet-preview", membership, sheet_id)
    plan = Plan(Ledger(membership.acquisition), rows)
    context = {
        "form": form,
        "plan": plan,
        "leases": plan.leases[:LEASES_PREVIEWED],
        "dates": DATES,
        "has_rows": bool(rows),
        "left_out": [*(warning for table in reading.tables for warning in table.warnings), *plan.left_out],
    }
    return render(request, "review/seller_sheet_preview.html", context)


@transaction.atomic
def _store(request: HttpRequest, membership: Membership, draft: ImportDraft, name: str, rows: list[Logged]) -> bool:
    acquisition = locked(membership.acquisition_id)
    plan = Plan(Ledger(acquisition), rows)
    if plan.basis != request.POST.get("basis"):
        messages.warning(request, "Someone changed these leases meanwhile. This is the preview as it now stands.")
        return False
    track_from_sheet(acquisition, name, plan.leases, membership.user)
    draft.delete()
    messages.success(request, f"Changed {len(plan.leases):,} lease{pluralize(len(plan.leases))}, as previewed.")
    if plan.left_out:
        messages.warning(request, f"Rows or dates of the log that were left out: {len(plan.left_out):,}.")
    return True
