from django.db import migrations


def settle_unsigned_again(apps, _schema_editor):
    """Some were wrongly put aside. A worker renews whatever has no edition, and that sets its lease's standings."""
    apps.get_model("certificates", "Certificate")._base_manager.filter(signed=False).update(edition="")


class Migration(migrations.Migration):
    dependencies = [("certificates", "0002_editions")]

    operations = [
        migrations.RemoveField(model_name="certificate", name="checked_at"),
        migrations.RunPython(settle_unsigned_again, migrations.RunPython.noop),
    ]
