from django.db import migrations, models

INPUTS = ("catalogue_version", "rulebook_version", "shared_digest")


class Migration(migrations.Migration):
    """Earlier readings have no wording, so the empty defaults are true of them and of their checks."""

    dependencies = [("certificates", "0004_one_finding")]

    operations = [
        migrations.AddField("certificate", "shared_wording", models.JSONField(default=list)),
        migrations.AddField("certificate", "wording_counted_as", models.TextField(blank=True)),
        migrations.AddField("reading", "wording", models.TextField(blank=True)),
        migrations.AddField("reading", "doubted_wording", models.TextField(blank=True)),
        migrations.RemoveConstraint("check", "one_check_of_the_same"),
        migrations.RemoveConstraint("check", "one_unmatched_check_of_the_same"),
        migrations.AddField("check", "shared", models.JSONField(default=list)),
        migrations.AddField("check", "shared_digest", models.CharField(blank=True, max_length=64)),
        migrations.AddConstraint(
            "check", models.UniqueConstraint(fields=("reading", "extract", *INPUTS), name="one_check_of_the_same")
        ),
        migrations.AddConstraint(
            "check",
            models.UniqueConstraint(
                fields=("reading", *INPUTS), condition=models.Q(extract=None), name="one_unmatched_check_of_the_same"
            ),
        ),
    ]
