import django.db.models.deletion
import django.db.models.manager
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('abstracts', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='HostedDay',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField(unique=True)),
                ('calls', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Certificate',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('place', models.PositiveIntegerField(default=0)),
                ('first_page', models.PositiveIntegerField()),
                ('last_page', models.PositiveIntegerField()),
                ('kind', models.CharField(choices=[('tenant-return', "Tenant's return"), ('seller-certificate', "Seller's certificate"), ('draft', 'Draft'), ('cover-letter', 'Cover letter')], default='tenant-return', max_length=20)),
                ('kind_by_person', models.BooleanField(default=False)),
                ('tenant', models.TextField(blank=True)),
                ('suite', models.TextField(blank=True)),
                ('signer', models.TextField(blank=True)),
                ('signed', models.BooleanField(default=False)),
                ('signed_by_person', models.BooleanField(default=False)),
                ('dated', models.DateField(null=True)),
                ('dated_by_person', models.BooleanField(default=False)),
                ('received_on', models.DateField(default=django.utils.timezone.localdate)),
                ('matched_by_person', models.BooleanField(default=False)),
                ('match_reason', models.TextField(blank=True)),
                ('suggestions', models.JSONField(default=list)),
                ('withdrawn', models.BooleanField(default=False)),
                ('standing', models.CharField(choices=[('pending', 'Being read'), ('returned', 'Returned'), ('seller', "Seller's certificate"), ('unsigned', 'Unsigned'), ('draft', 'Draft'), ('superseded', 'Earlier version'), ('cover-letter', 'Cover letter'), ('unmatched', 'Unmatched'), ('withdrawn', 'Withdrawn')], default='pending', max_length=20)),
                ('order_unclear', models.BooleanField(default=False)),
                ('chosen_at', models.DateTimeField(null=True)),
                ('checked_at', models.DateTimeField(null=True)),
                ('disposition', models.CharField(blank=True, choices=[('CLEAR', 'CLEAR'), ('EXCEPTIONS', 'EXCEPTIONS')], max_length=20)),
                ('needs_reading', models.BooleanField(default=False)),
                ('has_assertion', models.BooleanField(default=False)),
                ('exception_count', models.PositiveIntegerField(default=0)),
                ('monthly_rent_at_issue', models.BigIntegerField(default=0)),
                ('balances_at_issue', models.BigIntegerField(default=0)),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('current_for', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='current_certificate', to='abstracts.lease')),
                ('lease', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='certificates', to='abstracts.lease')),
            ],
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name='CertificateEvent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('kind', models.CharField(choices=[('matched', 'Matched to a lease'), ('unmatched', 'Put in the unmatched tray'), ('kind', 'Kind changed'), ('dated', 'Signing date supplied'), ('signature', 'Signature looked at'), ('received', 'Date of receipt changed'), ('chosen', 'Chosen as the latest version'), ('withdrawn', 'Withdrawn from view'), ('reinstated', 'Brought back into view')], max_length=20)),
                ('value', models.CharField(blank=True, max_length=40)),
                ('reason', models.TextField(blank=True)),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('certificate', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='events', to='certificates.certificate')),
                ('lease', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.lease')),
            ],
            options={
                'abstract': False,
            },
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name='Check',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('rulebook_version', models.CharField(max_length=40)),
                ('disposition', models.CharField(choices=[('CLEAR', 'CLEAR'), ('EXCEPTIONS', 'EXCEPTIONS')], max_length=20)),
                ('needs_reading', models.BooleanField()),
                ('notes_to_read', models.PositiveIntegerField(default=0)),
                ('monthly_rent_at_issue', models.BigIntegerField()),
                ('balances_at_issue', models.BigIntegerField()),
                ('data', models.TextField()),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('catalogue_version', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.catalogueversion')),
                ('certificate', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='checks', to='certificates.certificate')),
                ('extract', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.extract')),
            ],
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name='certificate',
            name='current_check',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='current_of', to='certificates.check'),
        ),
        migrations.CreateModel(
            name='Document',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('name', models.CharField(max_length=500)),
                ('sha256', models.CharField(max_length=64)),
                ('size', models.BigIntegerField()),
                ('original', models.FileField(blank=True, max_length=255, upload_to='')),
                ('is_form', models.BooleanField(default=False)),
                ('received_on', models.DateField(default=django.utils.timezone.localdate)),
                ('status', models.CharField(choices=[('queued', 'Waiting'), ('scanning', 'Reading the scan'), ('reading', 'Reading'), ('checking', 'Comparing with the file'), ('read', 'Read'), ('unpacked', 'Unpacked'), ('refused', 'Refused'), ('failed', 'Failed')], default='queued', max_length=20)),
                ('reason', models.TextField(blank=True)),
                ('media_type', models.CharField(blank=True, max_length=100)),
                ('page_count', models.PositiveIntegerField(default=0)),
                ('used_ocr', models.BooleanField(default=False)),
                ('withdrawn', models.BooleanField(default=False)),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('parent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='members', to='certificates.document')),
                ('uploaded_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name='certificate',
            name='document',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='certificates', to='certificates.document'),
        ),
        migrations.CreateModel(
            name='BlankForm',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('created_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('document', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='certificates.document')),
            ],
            options={
                'abstract': False,
            },
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name='DocumentPage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('number', models.PositiveIntegerField()),
                ('sha256', models.CharField(max_length=64)),
                ('data', models.TextField()),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('document', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='pages', to='certificates.document')),
            ],
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name='Finding',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('number', models.PositiveSmallIntegerField()),
                ('key', models.CharField(max_length=100)),
                ('kind', models.CharField(choices=[('money', 'money'), ('date', 'date'), ('count', 'count'), ('yes-no', 'yes-no')], max_length=20)),
                ('total', models.CharField(blank=True, choices=[('monthly-rent', 'monthly-rent'), ('balances', 'balances')], max_length=20)),
                ('file_value', models.CharField(blank=True, max_length=40)),
                ('file_cents', models.BigIntegerField(null=True)),
                ('certified_value', models.CharField(blank=True, max_length=40)),
                ('basis', models.CharField(choices=[('asserts', 'asserts'), ('declines', 'declines'), ('records', 'records')], max_length=20)),
                ('verdict', models.CharField(blank=True, choices=[('NOT-CERTIFIED', 'NOT-CERTIFIED'), ('TENANT-ASSERTED', 'TENANT-ASSERTED'), ('CLERICAL', 'CLERICAL'), ('AGREES', 'AGREES')], max_length=20)),
                ('amount_at_issue', models.BigIntegerField(null=True)),
                ('confidence', models.CharField(choices=[('HIGH', 'HIGH'), ('MEDIUM', 'MEDIUM'), ('LOW', 'LOW')], max_length=10)),
                ('is_exception', models.BooleanField()),
                ('needs_reading', models.BooleanField()),
                ('not_stated', models.BooleanField(default=False)),
                ('fingerprint', models.CharField(max_length=32)),
                ('data', models.TextField()),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('certificate', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='findings', to='certificates.certificate')),
                ('recheck', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='findings', to='certificates.check')),
            ],
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name='HostedReply',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('fingerprint', models.CharField(max_length=64)),
                ('data', models.TextField()),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
            ],
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name='Reading',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('reader', models.CharField(max_length=40)),
                ('model', models.CharField(blank=True, max_length=300)),
                ('stepped_down', models.BooleanField(default=False)),
                ('calls', models.PositiveIntegerField(default=0)),
                ('prompt_tokens', models.BigIntegerField(default=0)),
                ('completion_tokens', models.BigIntegerField(default=0)),
                ('seconds', models.FloatField(default=0)),
                ('cost_microdollars', models.BigIntegerField(null=True)),
                ('cached', models.BooleanField(default=False)),
                ('data', models.TextField()),
                ('statements_data', models.TextField()),
                ('packet_data', models.TextField(blank=True)),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('catalogue_version', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.catalogueversion')),
                ('certificate', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='readings', to='certificates.certificate')),
                ('draft', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='certificates.certificate')),
                ('form', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='certificates.document')),
            ],
            options={
                'abstract': False,
            },
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name='check',
            name='reading',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='checks', to='certificates.reading'),
        ),
        migrations.AddField(
            model_name='certificate',
            name='current_reading',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='certificates.reading'),
        ),
        migrations.CreateModel(
            name='ScannedPage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('number', models.PositiveIntegerField()),
                ('data', models.TextField()),
                ('acquisition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='abstracts.acquisition')),
                ('document', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='scanned_pages', to='certificates.document')),
            ],
            managers=[
                ('unscoped', django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddIndex(
            model_name='document',
            index=models.Index(fields=['acquisition', 'status'], name='certificate_acquisi_4a9da2_idx'),
        ),
        migrations.AddIndex(
            model_name='document',
            index=models.Index(fields=['acquisition', 'sha256'], name='certificate_acquisi_304980_idx'),
        ),
        migrations.AddConstraint(
            model_name='document',
            constraint=models.UniqueConstraint(condition=models.Q(('original', ''), _negated=True), fields=('acquisition', 'sha256'), name='one_document_a_hash'),
        ),
        migrations.AddConstraint(
            model_name='documentpage',
            constraint=models.UniqueConstraint(fields=('document', 'number'), name='one_page_a_number'),
        ),
        migrations.AddIndex(
            model_name='finding',
            index=models.Index(condition=models.Q(('is_exception', True), ('needs_reading', True), _connector='OR'), fields=['acquisition', 'recheck'], name='listed_findings'),
        ),
        migrations.AddConstraint(
            model_name='finding',
            constraint=models.UniqueConstraint(fields=('recheck', 'key'), name='one_finding_an_item'),
        ),
        migrations.AddConstraint(
            model_name='hostedreply',
            constraint=models.UniqueConstraint(fields=('acquisition', 'fingerprint'), name='one_reply_a_question'),
        ),
        migrations.AddConstraint(
            model_name='check',
            constraint=models.UniqueConstraint(fields=('reading', 'extract', 'catalogue_version', 'rulebook_version'), name='one_check_of_the_same'),
        ),
        migrations.AddConstraint(
            model_name='check',
            constraint=models.UniqueConstraint(condition=models.Q(('extract', None)), fields=('reading', 'catalogue_version', 'rulebook_version'), name='one_unmatched_check_of_the_same'),
        ),
        migrations.AddIndex(
            model_name='certificate',
            index=models.Index(fields=['acquisition', 'standing'], name='certificate_acquisi_915c88_idx'),
        ),
        migrations.AddConstraint(
            model_name='certificate',
            constraint=models.UniqueConstraint(fields=('document', 'place'), name='one_certificate_a_place'),
        ),
        migrations.AddConstraint(
            model_name='scannedpage',
            constraint=models.UniqueConstraint(fields=('document', 'number'), name='one_scanned_page_a_number'),
        ),
    ]
