import uuid

from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("certificates", "0005_shared_wording")]

    operations = [
        migrations.AddField("document", "withdrawn_itself", models.BooleanField(default=False)),
        migrations.AddField("document", "withdrawn_places", models.JSONField(default=list)),
        migrations.CreateModel(
            "Arrival",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("public_id", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("created_at", models.DateTimeField(default=timezone.now, editable=False)),
                ("path", models.CharField(max_length=500)),
                ("batch", models.UUIDField(db_index=True, null=True)),
                ("acquisition", models.ForeignKey("abstracts.acquisition", models.CASCADE, related_name="+")),
                ("document", models.ForeignKey("certificates.document", models.CASCADE, related_name="arrivals")),
                (
                    "container",
                    models.ForeignKey("certificates.document", models.CASCADE, null=True, related_name="contents"),
                ),
            ],
            managers=[("unscoped", models.Manager())],
        ),
    ]
