from django.db import migrations


class Migration(migrations.Migration):
    """The column repeated a fact: such a lease's extract belongs to no version of the file."""

    dependencies = [("abstracts", "0001_initial")]

    operations = [migrations.RemoveField(model_name="lease", name="from_packet")]
