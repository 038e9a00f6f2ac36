import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    operations = [
        migrations.CreateModel(
            name='Submission',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('sender', models.CharField(db_index=True, max_length=64)),
                ('page', models.CharField(max_length=64)),
                ('landing', models.TextField(blank=True)),
                ('was_redirected', models.BooleanField()),
                ('sealed_answer', models.TextField(blank=True)),
                ('answered_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
    ]
