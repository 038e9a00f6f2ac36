from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("certificates", "0009_papers"),
    ]

    operations = [
        migrations.AddField(
            model_name="certificate",
            name="is_date_unsure",
            field=models.BooleanField(default=False),
        ),
    ]
