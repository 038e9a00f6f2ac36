from collections import defaultdict

from django.db import migrations, models

OF_FINDING = (
    "number kind total file_value file_cents certified_value basis verdict amount_at_issue confidence "
    "is_exception needs_reading not_stated fingerprint data"
)
OF_CHECK = "disposition needs_reading notes_to_read monthly_rent_at_issue balances_at_issue"


def keep_never_mentioned(apps, _editor):
    """Every other column that goes is a copy of something in the check's own record."""
    keys = defaultdict(list)
    unmentioned = apps.get_model("certificates", "Finding")._base_manager.filter(not_stated=True)
    for check_id, key in unmentioned.order_by("number").values_list("recheck_id", "key"):
        keys[check_id].append(key)
    for check_id, own in keys.items():
        apps.get_model("certificates", "Check")._base_manager.filter(pk=check_id).update(never_mentioned=own)


class Migration(migrations.Migration):
    dependencies = [("certificates", "0003_standings")]

    operations = [
        migrations.RemoveIndex("finding", "listed_findings"),
        *(migrations.RemoveField("check", name) for name in OF_CHECK.split()),
        migrations.AddField("check", "never_mentioned", models.JSONField(default=list)),
        migrations.RunPython(keep_never_mentioned, migrations.RunPython.noop),
        *(migrations.RemoveField("finding", name) for name in OF_FINDING.split()),
    ]
