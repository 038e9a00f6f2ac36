from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("certificates", "0008_joined_pages"),
    ]

    operations = [
        migrations.AddField(
            model_name="certificate",
            name="accompanies",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="certificate",
            name="came_with",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="certificate",
            name="paper",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="certificate",
            name="read_as_unsure",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="certificate",
            name="reaffirms",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="certificate",
            name="kind",
            field=models.CharField(
                choices=[
                    ("tenant-return", "Tenant's return"),
                    ("seller-certificate", "Seller's certificate"),
                    ("draft", "Draft"),
                    ("cover-letter", "Cover letter or rider"),
                    ("bring-down", "Bring-down"),
                    ("other-paper", "Other paper"),
                ],
                default="tenant-return",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="certificate",
            name="standing",
            field=models.CharField(
                choices=[
                    ("pending", "Being read"),
                    ("returned", "Returned"),
                    ("seller", "Seller's certificate"),
                    ("unsigned", "Unsigned"),
                    ("draft", "Draft"),
                    ("superseded", "Earlier version"),
                    ("cover-letter", "Cover letter or rider"),
                    ("bring-down", "Bring-down"),
                    ("other-paper", "Other paper"),
                    ("kind-unsure", "Kind unclear"),
                    ("unmatched", "Unmatched"),
                    ("withdrawn", "Withdrawn"),
                ],
                default="pending",
                max_length=20,
            ),
        ),
    ]
