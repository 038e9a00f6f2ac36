from django.db import migrations

SAID_OF_A_FILE = ("document.withdrawn", "document.reinstated")


def record_what_is_known(apps, _schema_editor):
    """Each document's first arrival, and the withdrawals that leave in view exactly what is in view now."""
    documents, certificates, arrivals = (
        apps.get_model("certificates", name)._base_manager for name in ("Document", "Certificate", "Arrival")
    )
    log = apps.get_model("activity", "Activity")._base_manager.filter(action__in=SAID_OF_A_FILE).order_by("id")
    last_said = dict(log.values_list("subject", "action"))
    for document in documents.select_related("parent").order_by("id").iterator():
        came = {"acquisition_id": document.acquisition_id, "document": document, "path": document.name}
        arrivals.create(container=document.parent, **came)
        went_with_parent = document.parent is not None and document.parent.withdrawn
        if document.withdrawn:
            if not went_with_parent or last_said.get(document.public_id) == SAID_OF_A_FILE[0]:
                documents.filter(pk=document.pk).update(withdrawn_itself=True)
            continue
        if went_with_parent:
            arrivals.create(**came)
        held = certificates.filter(document=document)
        if places := sorted(held.filter(withdrawn=True).values_list("place", flat=True)):
            documents.filter(pk=document.pk).update(withdrawn_places=places, withdrawn=len(places) == held.count())


class Migration(migrations.Migration):
    dependencies = [("certificates", "0006_arrivals"), ("activity", "0001_initial")]

    operations = [migrations.RunPython(record_what_is_known, migrations.RunPython.noop)]
