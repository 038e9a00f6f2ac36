from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("certificates", "0007_first_arrivals")]

    operations = [
        migrations.AddField("document", "part_ids", models.JSONField(default=list)),
        migrations.AddField("document", "joined_pdf", models.FileField(blank=True, max_length=255, upload_to="")),
        migrations.AddField(
            "document",
            "joined_into",
            models.ForeignKey("certificates.document", models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.AddField("document", "arranged_by_person", models.BooleanField(default=False)),
    ]
