import builtins

from django.conf import settings
from django.db import models

from abstracts.lease_file import LeaseFile
from foundation.records.scoped import Scoped
from foundation.records.stored import storable
from reading.names import suite_order


class Property(Scoped):
    name = models.TextField(blank=True)  # blank where the rent roll names none
    total_area = models.BigIntegerField(null=True, blank=True)  # vacant space included, where the file gives it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["acquisition", "name"], name="one_property_a_name")]
        verbose_name_plural = "properties"

    def __str__(self) -> str:
        return self.name or "The property"


class Suite(Scoped):
    property = models.ForeignKey(Property, models.CASCADE, related_name="suites")
    name = models.TextField(blank=True)
    area = models.BigIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["property", "name"], name="one_suite_a_name")]

    def __str__(self) -> str:
        return self.name


class Lease(Scoped):
    """One tenant on one or more suites: what the tracker counts, once."""

    property = models.ForeignKey(Property, models.CASCADE, related_name="leases")
    suites = models.ManyToManyField(Suite, related_name="leases")

    # Copied from the current extract by `follow`, so that lists sort and sum in the database.
    extract = models.ForeignKey("abstracts.Extract", models.SET_NULL, null=True, related_name="+")
    tenant = models.TextField()
    suite_label = models.TextField(blank=True)  # "210, 212"
    suite_order = models.CharField(max_length=200, blank=True)
    area = models.BigIntegerField(null=True)
    monthly_rent = models.BigIntegerField(null=True)  # cents
    in_file = models.BooleanField(default=True)  # False once a newer version of the file leaves it out

    # The team's tracking.
    is_major = models.BooleanField(default=False)
    requested_on = models.DateField(null=True, blank=True)
    due_on = models.DateField(null=True, blank=True)
    assignee = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["acquisition", "in_file", "property", "suite_order"])]

    def __str__(self) -> str:
        return f"{self.tenant}, {self.suite_label}" if self.suite_label else self.tenant

    @builtins.property
    def is_provisional(self) -> bool:
        """Known only from an extract that a document carried, before any import."""
        return self.extract is not None and self.extract.version_id is None

    def follow(self, file: LeaseFile) -> None:
        """Take the copied columns from an extract's content, without saving."""
        rent = file.values.get("base-rent")
        self.tenant = storable(file.tenant)
        self.suite_label = storable(", ".join(file.suites))
        self.suite_order = suite_order(self.suite_label)
        self.area = file.area
        self.monthly_rent = rent.value.cents if rent else None
