"""The buyer's side. An import is the only write: no route changes an extract."""

from typing import Any

import django_filters as filters
from django.db.models import F, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from abstracts.models import Extract, FileVersion, Lease, Property, Suite
from abstracts.questions import GENERAL, RENT_PERIOD, BadAnswer, Question, answers_in
from abstracts.rent_roll import Choices
from abstracts.rent_roll.records import Notice, SourceKind
from abstracts.rent_roll.sheets.grid import MOST_BYTES
from abstracts.services.imports import import_files
from abstracts.services.prints import StillReading
from review.api.base import MoneyField, Record, WithinAcquisition, id_of, valid
from review.api.errors import ErrorSerializer, NotReady
from review.api.shapes import FileValueSerializer


class PropertySerializer(Record):
    class Meta:
        model = Property
        fields = ["id", "name", "total_area"]


class Properties(mixins.ListModelMixin, mixins.RetrieveModelMixin, WithinAcquisition):
    """The buildings, as the imported files name them."""

    queryset = Property.objects.none()
    serializer_class = PropertySerializer
    filterset_fields = ["name"]

    def get_queryset(self) -> QuerySet[Property]:
        return Property.objects.of(self.acquisition).order_by("name")


class SuiteSerializer(Record):
    property = id_of("property")
    leases: Any = serializers.SlugRelatedField(slug_field="public_id", many=True, read_only=True)

    class Meta:
        model = Suite
        fields = ["id", "property", "name", "area", "leases"]


class SuiteFilter(filters.FilterSet):  # type: ignore[misc]
    property = filters.UUIDFilter("property__public_id")
    name = filters.CharFilter(lookup_expr="iexact")


class Suites(mixins.ListModelMixin, mixins.RetrieveModelMixin, WithinAcquisition):
    """Each suite, with the leases that have covered it."""

    queryset = Suite.objects.none()
    serializer_class = SuiteSerializer
    filterset_class = SuiteFilter

    def get_queryset(self) -> QuerySet[Suite]:
        return Suite.objects.of(self.acquisition).select_related("property").prefetch_related("leases").order_by("id")


class LeaseSerializer(Record):
    property = id_of("property")
    suite = serializers.CharField(source="suite_label", read_only=True)
    monthly_rent = MoneyField(allow_null=True)
    extract = id_of("extract", nullable=True)
    certificate = id_of("current_certificate", nullable=True)

    class Meta:
        model = Lease
        fields = ["id", "property", "suite", "tenant", "area", "monthly_rent", "in_file", "requested_on", "due_on"]
        fields += ["extract", "certificate"]


class LeaseFilter(filters.FilterSet):  # type: ignore[misc]
    property = filters.UUIDFilter("property__public_id")
    tenant = filters.CharFilter(lookup_expr="icontains")
    in_file = filters.BooleanFilter()


class Leases(mixins.ListModelMixin, mixins.RetrieveModelMixin, WithinAcquisition):
    """One tenant on one or more suites, with its current extract and the certificate that counts."""

    queryset = Lease.objects.none()
    serializer_class = LeaseSerializer
    filterset_class = LeaseFilter

    def get_queryset(self) -> QuerySet[Lease]:
        leases = Lease.objects.of(self.acquisition).select_related("property", "extract", "current_certificate")
        return leases.order_by("property__name", "suite_order", "id")


class ExtractSerializer(Record):
    lease = id_of("lease")
    version = id_of("version", nullable=True)
    values = serializers.DictField(source="lease_file.values", child=FileValueSerializer(), read_only=True)
    uncompared = serializers.ListField(source="lease_file.uncompared", child=serializers.CharField(), read_only=True)

    class Meta:
        model = Extract
        fields = ["id", "lease", "version", "values", "uncompared", "created_at"]


class ExtractFilter(filters.FilterSet):  # type: ignore[misc]
    lease = filters.UUIDFilter("lease__public_id")
    version = filters.UUIDFilter("version__public_id", help_text="An import's id.")
    current = filters.BooleanFilter(method="in_force")

    def in_force(self, extracts: QuerySet[Extract], _name: str, wanted: bool) -> QuerySet[Extract]:
        return (extracts.filter if wanted else extracts.exclude)(lease__extract=F("pk"))


class Extracts(mixins.ListModelMixin, mixins.RetrieveModelMixin, WithinAcquisition):
    """A lease's file values in one version of the file, by item key. They cannot be written."""

    queryset = Extract.objects.none()
    serializer_class = ExtractSerializer
    filterset_class = ExtractFilter

    def get_queryset(self) -> QuerySet[Extract]:
        extracts = Extract.objects.of(self.acquisition).select_related("lease", "version")
        return extracts.defer("version__data", "version__notes_data").order_by("id")


class QuestionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="For `answers`, in this layout alone.")
    topic = serializers.CharField(help_text="For `answers`, in every file of the import.")
    text = serializers.CharField()
    options = serializers.DictField(child=serializers.CharField(), help_text="Each answer, with its meaning.")
    evidence = serializers.CharField(allow_blank=True)


def _as_a_field(question: Question) -> str:
    field = question.topic.replace("-", "_") if question.topic in GENERAL else f"answers={question.topic}"
    return f"{field}={question.answers_in_words} in a new import of the file"


class ImportSerializer(Record):
    warnings = serializers.SerializerMethodField()
    questions = serializers.SerializerMethodField()

    class Meta:
        model = FileVersion
        fields = ["id", "number", "as_of", "summary", "lease_count", "warnings", "questions", "created_at"]

    def get_warnings(self, version: FileVersion) -> list[str]:
        return [warning.with_how_to_answer(_as_a_field) for warning in self._warnings(version)]

    @extend_schema_field(QuestionSerializer(many=True))
    def get_questions(self, version: FileVersion) -> Any:
        """Those that are open. The values that wait for them are empty."""
        questions = {each.question.key: each.question for each in self._warnings(version) if each.question}
        return QuestionSerializer(questions.values(), many=True).data

    def _warnings(self, version: FileVersion) -> tuple[Notice, ...]:
        """None for a viewer, since a warning can quote any cell of a source."""
        return version.notes.warnings if self.context["view"].membership.is_team else ()


class NewImportSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField(), min_length=1, max_length=20)
    as_of = serializers.DateField(required=False, help_text="Where the file does not say.")
    property = serializers.CharField(required=False, max_length=200, help_text="Its name, where the file has none.")
    kind = serializers.ChoiceField([kind.value for kind in SourceKind], required=False)
    rent_period = serializers.ChoiceField(GENERAL[RENT_PERIOD], required=False, help_text="Where no heading says.")
    day_order = serializers.ChoiceField(GENERAL["day-order"], required=False)
    decimal_mark = serializers.ChoiceField(GENERAL["decimal-mark"], required=False)
    answers = serializers.ListField(
        child=serializers.CharField(max_length=200), required=False, max_length=200, help_text="Each as KEY=ANSWER."
    )


class Imports(mixins.ListModelMixin, mixins.RetrieveModelMixin, WithinAcquisition):
    """The versions of the buyer's file, newest first."""

    queryset = FileVersion.objects.none()
    serializer_class = ImportSerializer
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> QuerySet[FileVersion]:
        return FileVersion.objects.of(self.acquisition).order_by("-number")

    @extend_schema(request=NewImportSerializer, responses={201: ImportSerializer, 409: ErrorSerializer})
    def create(self, request: Request, **_route: Any) -> Response:
        """Import rent rolls or abstracts as a new version, all or nothing. What a sheet leaves open is a warning."""
        asked = valid(NewImportSerializer, request.data)
        # A byte beyond the limit is enough for the reader to refuse the file.
        files = [(file.name, file.read(MOST_BYTES + 1)) for file in asked["files"]]
        kind = SourceKind(asked["kind"]) if asked.get("kind") else None
        general = {topic: answer for topic in GENERAL if (answer := asked.get(topic.replace("-", "_")))}
        try:
            answers = general | answers_in(asked.get("answers", []))
            choices = Choices(asked.get("as_of"), asked.get("property", ""), kind, answers)
            version = import_files(self.acquisition, files, self.membership.user, choices)
        except BadAnswer as error:
            raise serializers.ValidationError({"answers": [str(error)]}) from error
        except StillReading as still:
            raise NotReady(f"{still} Nothing is imported yet: send the same request again shortly.") from still
        return Response(self.get_serializer(version).data, 201)
