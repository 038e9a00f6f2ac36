"""The Cap as a shape: nothing that can be stored, sent, pressed or exported has the name of a forbidden act."""

import ast
import dataclasses
import enum
import inspect
import pkgutil
import re
from functools import cache
from importlib import import_module

import click
import msgspec
import pytest
from django import forms
from django.apps import apps
from rest_framework import serializers

from estoppel_site.cli import main
from estoppel_site.upkeep.migrating import our_apps
from foundation.installation import ASSETS
from foundation.jobs.registry import TASKS
from reading.cap import act_named
from tests.cap.routes import every_route

PACKAGES = ("estoppel_site", "foundation", "reading", "abstracts", "certificates", "review")
THE_TENANTS_OWN_ACTS = {"Declines to certify"}  # the label of a remark's basis


@cache
def classes():
    found = [each.name for name in PACKAGES for each in pkgutil.walk_packages([ASSETS / name], f"{name}.")]
    modules = [import_module(name) for name in found if not re.search(r"__main__|migrations|wsgi|scan\.worker", name)]
    members = {member for module in modules for _, member in inspect.getmembers(module, inspect.isclass)}
    return [member for member in members if member.__module__.startswith(PACKAGES)]


def subclasses(base):
    return [each for each in classes() if issubclass(each, base)]


def choices_of(field):
    choices = getattr(field, "choices", None) or ()
    if isinstance(field, forms.ModelChoiceField):
        return []
    return [str(part) for choice in (choices.items() if isinstance(choices, dict) else choices) for part in choice]


def models_and_their_fields():
    for model in apps.get_models():
        if model._meta.app_label in our_apps():
            yield model.__name__
            for field in model._meta.get_fields():
                yield from (field.name, *choices_of(field))


def enumerations():
    for kind in subclasses(enum.Enum):
        yield from (str(part) for member in kind for part in (member.name, member.value, getattr(member, "label", "")))


def fields_of_stored_and_printed_records():
    for kind in classes():
        if dataclasses.is_dataclass(kind):
            yield from (field.name for field in dataclasses.fields(kind))
        elif issubclass(kind, msgspec.Struct):
            yield from kind.__struct_fields__


def form_fields():
    for form in subclasses(forms.Form):
        for name, field in form.base_fields.items():
            yield from (name, str(field.label or ""), *choices_of(field))


def serializer_fields():
    for serializer in subclasses(serializers.Serializer):
        if not issubclass(serializer, serializers.ModelSerializer) or hasattr(serializer, "Meta"):
            for name, field in serializer().fields.items():
                yield from (name, *choices_of(field))


def export_columns():
    for path in (ASSETS / "review").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Column":
                yield ast.unparse(node.args[0]).strip("'")


def routes():
    return [part for name, pattern, _ in every_route() for part in (name or "", pattern)]


def buttons():
    pressed = re.compile(r"<(button|option|summary)\b[^>]*>(.*?)</\1>|<(a) [^>]*button[^>]*>(.*?)</a>", re.DOTALL)
    for path in (ASSETS / "templates").rglob("*.html"):
        for match in pressed.finditer(path.read_text()):
            yield re.sub(r"<[^>]*>|\{[%{].*?[%}]\}", " ", match[2] or match[4] or "").strip()


def commands_and_jobs(group=main):
    yield from TASKS
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield from (name, *(spelling for option in command.params for spelling in option.opts))
        if isinstance(command, click.Group):
            yield from commands_and_jobs(command)


# Each walk, and a name that shows that it reached what it is meant to.
WALKS = [
    (models_and_their_fields, "Analyst's reading"),
    (enumerations, "I have read this"),
    (fields_of_stored_and_printed_records, "amount_at_issue"),
    (form_fields, "waiting_on"),
    (serializer_fields, "remark_basis"),
    (export_columns, "Amount at issue"),
    (routes, "annotate"),
    (buttons, "Log out"),
    (commands_and_jobs, "--reader"),
]


@pytest.mark.parametrize(("walk", "landmark"), WALKS, ids=[walk.__name__ for walk, _ in WALKS])
def test_no_name_expresses_a_forbidden_act(walk, landmark):
    names = set(walk()) - THE_TENANTS_OWN_ACTS
    assert landmark in names
    assert {name: act for name in names if (act := act_named(name))} == {}
