import django.db.models.deletion
import django.db.models.manager
import django.utils.timezone
import uuid
from decimal import Decimal
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('abstracts', '0001_initial'),
        ('certificates', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='ApiToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('name', models.CharField(max_length=100)),
                ('sha256', models.CharField(max_length=64, unique=True)),
                ('ending', models.CharField(max_length=4)),
                ('password_stamp', models.CharField(max_length=64)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('last_used_at', models.DateTimeField(null=True)),
                ('revoked_at', models.DateTimeField(null=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='api_tokens', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Contact',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('contacted_on', models.DateField(default=django.utils.timezone.localdate)),
                ('text', models.TextField()),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('lease', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='contacts', to='abstracts.lease')),
            ],
            options={
                'abstract': False,
            },
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name='DeliveryTerms',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('party', models.CharField(choices=[('agreement', 'Purchase agreement'), ('lender', 'Lender')], default='agreement', max_length=20)),
                ('each_property', models.BooleanField(default=False)),
                ('share', models.DecimalField(decimal_places=2, max_digits=5)),
                ('measure', models.CharField(choices=[('leased-area', 'leased area'), ('total-area', 'total area'), ('rent', 'monthly base rent')], default='leased-area', max_length=20)),
                ('total_area', models.BigIntegerField(blank=True, null=True)),
                ('major_area', models.PositiveIntegerField(blank=True, null=True)),
                ('fresh_days', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('business_days', models.BooleanField(default=False)),
                ('seller_cap', models.DecimalField(decimal_places=2, default=Decimal('0'), max_digits=5)),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('building', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.property')),
                ('named_majors', models.ManyToManyField(blank=True, related_name='+', to='abstracts.lease')),
            ],
            options={
                'verbose_name_plural': 'delivery terms',
            },
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name='Export',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('format', models.CharField(choices=[('xlsx', 'Workbook'), ('pdf', 'Memo'), ('csv', 'CSV'), ('binder', 'Closing binder'), ('pack', 'Sealed pack')], max_length=20)),
                ('with_notes', models.BooleanField()),
                ('status', models.CharField(choices=[('queued', 'Being made'), ('ready', 'Ready'), ('failed', 'Failed')], default='queued', max_length=20)),
                ('reason', models.TextField(blank=True)),
                ('made_at', models.DateTimeField(null=True)),
                ('file', models.FileField(blank=True, max_length=255, upload_to='')),
                ('sha256', models.CharField(blank=True, max_length=64)),
                ('size', models.BigIntegerField(null=True)),
                ('row_count', models.PositiveIntegerField(null=True)),
                ('key_fingerprint', models.CharField(blank=True, max_length=64)),
                ('snapshot_data', models.TextField(blank=True)),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('building', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.property')),
                ('since', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='review.export')),
            ],
            options={
                'abstract': False,
            },
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('token_sha256', models.CharField(max_length=64, unique=True)),
                ('email', models.EmailField(max_length=254)),
                ('role', models.CharField(blank=True, choices=[('viewer', 'Viewer'), ('analyst', 'Analyst'), ('manager', 'Manager')], max_length=20)),
                ('password_stamp', models.CharField(blank=True, max_length=128)),
                ('expires_at', models.DateTimeField()),
                ('closed_at', models.DateTimeField(null=True)),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('created_by', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'abstract': False,
            },
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name='Annotation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('item_key', models.CharField(blank=True, max_length=100)),
                ('kind', models.CharField(choices=[('note', 'Note'), ('read', 'I have read this'), ('reading', "Analyst's reading"), ('follow-up', 'Follow-up')], max_length=20)),
                ('text', models.TextField(blank=True)),
                ('fingerprint', models.CharField(blank=True, max_length=32)),
                ('certified_value', models.CharField(blank=True, max_length=40)),
                ('basis', models.CharField(blank=True, choices=[('asserts', 'asserts'), ('declines', 'declines'), ('records', 'records')], max_length=20)),
                ('waiting_on', models.CharField(blank=True, choices=[('seller', 'Seller'), ('tenant', 'Tenant'), ('counsel', 'Counsel'), ('us', 'Us')], max_length=20)),
                ('follow_up_on', models.DateField(blank=True, null=True)),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('certificate', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='annotations', to='certificates.certificate')),
            ],
            options={
                'indexes': [models.Index(fields=['certificate', 'item_key'], name='review_anno_certifi_938d69_idx'), models.Index(fields=['acquisition', 'kind'], name='review_anno_acquisi_e630a2_idx')],
            },
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
    ]
