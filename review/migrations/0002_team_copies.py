"""Release 1.0.0 put more of the buyer's papers in a copy without notes than an outsider may have.

Such a copy becomes a team copy. Its file stays as it was made.
"""

from typing import Any

from django.db import migrations
from django.db.models import Count, Q


def keep_for_the_team(apps: Any, _editor: Any) -> None:
    def every(app: str, model: str) -> Any:
        return apps.get_model(app, model)._base_manager.all()

    properties = every("abstracts", "Property").values("acquisition").annotate(held=Count("pk"))
    with_several_properties = properties.filter(held__gt=1).values("acquisition")
    with_uncompared_values = every("abstracts", "Extract").filter(data__regex=r'"working":"[^"]|"others":\[[^]]')
    holds_more = (
        # The rent roll itself, every lease's area and rent, or the lender's terms.
        Q(format__in=["pack", "xlsx", "pdf"])
        # Another property's pages, or the names of its unmatched and refused documents.
        | Q(building__isnull=False, acquisition__in=with_several_properties)
        # In the column "File source".
        | Q(format="csv", acquisition__in=with_uncompared_values.values("acquisition"))
    )
    every("review", "Export").filter(holds_more, status="ready", with_notes=False).update(with_notes=True)


class Migration(migrations.Migration):
    dependencies = [("abstracts", "0001_initial"), ("review", "0001_initial")]
    operations = [migrations.RunPython(keep_for_the_team, migrations.RunPython.noop)]
