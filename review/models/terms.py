from decimal import Decimal

from django.db import models

from abstracts.models import Lease, Property, Scoped
from review.coverage.arithmetic import Terms


class Party(models.TextChoices):
    AGREEMENT = "agreement", "Purchase agreement"
    LENDER = "lender", "Lender"


class Measure(models.TextChoices):
    LEASED_AREA = "leased-area", "leased area"
    TOTAL_AREA = "total-area", "total area"
    RENT = "rent", "monthly base rent"


class DeliveryTerms(Scoped):
    """What the purchase agreement or the lender asks to have delivered, as a manager entered it."""

    party = models.CharField(max_length=20, choices=Party, default=Party.AGREEMENT)
    building = models.ForeignKey(Property, models.CASCADE, null=True, blank=True, related_name="+")  # None: them all
    each_property = models.BooleanField(default=False)  # counted for every property apart, not for the portfolio
    share = models.DecimalField(max_digits=5, decimal_places=2)  # percent
    measure = models.CharField(max_length=20, choices=Measure, default=Measure.LEASED_AREA)
    total_area = models.BigIntegerField(null=True, blank=True)  # in place of the file's
    major_area = models.PositiveIntegerField(null=True, blank=True)  # a lease of at least this size is a major's
    named_majors = models.ManyToManyField(Lease, blank=True, related_name="+")
    fresh_days = models.PositiveSmallIntegerField(null=True, blank=True)
    business_days = models.BooleanField(default=False)
    seller_cap = models.DecimalField(max_digits=5, decimal_places=2, default=Decimal(0))  # percent

    class Meta:
        verbose_name_plural = "delivery terms"

    def __str__(self) -> str:
        return f"{self.get_party_display()}: {Decimal(self.share).normalize():f}% of {self.get_measure_display()}"

    @property
    def terms(self) -> Terms:
        return Terms(self.share, self.fresh_days, self.business_days, self.seller_cap)
