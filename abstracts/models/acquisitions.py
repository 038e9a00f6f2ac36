import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from reading.catalogue import Catalogue


class Acquisition(models.Model):
    """One purchase, of one property or a portfolio. Save it with `update_fields`: jobs rely on its pointers."""

    public_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    name = models.CharField(max_length=200)
    buyer = models.CharField(max_length=200, blank=True)  # as it should be named among those who may rely
    lender = models.CharField(max_length=200, blank=True)
    closing_date = models.DateField(null=True, blank=True)
    review_days = models.PositiveSmallIntegerField(default=3)  # business days from receipt
    hosted_reader = models.BooleanField(default=False)  # nothing leaves the machine until a manager sets it
    hosted_lease_reader = models.BooleanField(default=False)  # the same for lease papers
    is_demo = models.BooleanField(default=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # The versions in force.
    file_version = models.ForeignKey("abstracts.FileVersion", models.SET_NULL, null=True, related_name="+")
    catalogue_version = models.ForeignKey("abstracts.CatalogueVersion", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name

    @property
    def catalogue(self) -> Catalogue:
        assert self.catalogue_version, "create_acquisition gives every acquisition a catalogue"
        return self.catalogue_version.catalogue


class Role(models.TextChoices):
    """Each may do all that the ones before it may."""

    VIEWER = "viewer"
    ANALYST = "analyst"
    MANAGER = "manager"


class Membership(models.Model):
    public_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    acquisition = models.ForeignKey(Acquisition, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)
    created_at = models.DateTimeField(default=timezone.now)
    last_seen_at = models.DateTimeField(null=True)
    previous_visit_at = models.DateTimeField(null=True)  # "new since my last visit" counts from here

    class Meta:
        constraints = [models.UniqueConstraint(fields=["acquisition", "user"], name="one_membership_a_user")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role}"

    def is_at_least(self, role: Role) -> bool:
        return Role.values.index(self.role) >= Role.values.index(role)

    @property
    def is_manager(self) -> bool:
        return self.role == Role.MANAGER

    @property
    def is_team(self) -> bool:
        """Whether they may write, and see the team's notes."""
        return self.is_at_least(Role.ANALYST)
