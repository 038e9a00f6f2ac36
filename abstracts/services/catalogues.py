"""Changing an acquisition's catalogue. Each change is a new version, and is logged."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction

from abstracts.catalogue_changes import CatalogueError, extended, load_catalogue
from abstracts.models import Acquisition, CatalogueVersion, Lease, Suite
from abstracts.services.acquisitions import locked, request_refresh
from abstracts.services.planning import Plan, plan_version, policy_in_force
from abstracts.services.sources import sources_in_force
from abstracts.services.versions import store_version
from foundation.accounts.models import User
from foundation.activity import log
from foundation.records.stored import dump
from reading.catalogue import Alias, AliasKind, Catalogue, Item, default_catalogue
from reading.names import plain_words
from reading.topics import Topic, shipped_topics


def add_item(acquisition: Acquisition, item: Item, by: User) -> None:
    _change(acquisition, lambda now: extended(now, items=[item]), by, f'Added the item "{item.label}".')


def remove_item(acquisition: Acquisition, key: str, by: User) -> None:
    """Findings made while it was in the catalogue stay, under that version."""
    if key in default_catalogue().keys:
        raise CatalogueError("The rulebook's six items always stay. One that no source carries can be left uncompared.")

    def without(now: Catalogue) -> Catalogue:
        items = tuple(item for item in now.items if item.key != key)
        aliases = tuple(alias for alias in now.aliases if not (alias.kind is AliasKind.COLUMN and alias.means == key))
        return replace(now, items=items, aliases=aliases)

    _change(acquisition, without, by, f'Removed the item "{key}".')


def add_topic(acquisition: Acquisition, topic: Topic, by: User) -> None:
    _change(acquisition, lambda now: extended(now, topics=[topic]), by, f'Added the topic "{topic.label}".')


def remove_topic(acquisition: Acquisition, key: str, by: User) -> None:
    if any(topic.key == key for topic in shipped_topics()):
        raise CatalogueError("The rulebook's topics always stay.")

    def without(now: Catalogue) -> Catalogue:
        return replace(now, topics=tuple(topic for topic in now.topics if topic.key != key))

    _change(acquisition, without, by, f'Removed the topic "{key}".')


def add_non_answer(acquisition: Acquisition, entry: str, by: User) -> None:
    _change(acquisition, lambda now: extended(now, non_answers=[entry]), by, f'Added the non-answer "{entry}".')


def remove_non_answer(acquisition: Acquisition, entry: str, by: User) -> None:
    if entry in default_catalogue().non_answers:
        raise CatalogueError("The rulebook's non-answers always stay.")

    def without(now: Catalogue) -> Catalogue:
        return replace(now, non_answers=tuple(other for other in now.non_answers if other != entry))

    _change(acquisition, without, by, f'Removed the non-answer "{entry}".')


def declare_alias(acquisition: Acquisition, alias: Alias, by: User) -> None:
    summary = f'Declared that the {alias.kind} "{alias.spelling}" means "{alias.means}".'
    _change(acquisition, lambda now: extended(now, aliases=[alias]), by, summary)


def remove_alias(acquisition: Acquisition, alias: Alias, by: User) -> None:
    def without(now: Catalogue) -> Catalogue:
        return replace(now, aliases=tuple(other for other in now.aliases if other != alias))

    _change(acquisition, without, by, f'Removed the {alias.kind} alias "{alias.spelling}".')


def add_from_file(acquisition: Acquisition, name: str, data: bytes, by: User) -> None:
    added = load_catalogue(data)

    def with_file(now: Catalogue) -> Catalogue:
        items = [item for item in added.items if item.key not in default_catalogue().keys]
        return extended(now, items=items, non_answers=added.non_answers, aliases=added.aliases, topics=added.topics)

    _change(acquisition, with_file, by, f"Added the contents of {name} to the catalogue.")


@transaction.atomic
def _change(acquisition: Acquisition, change: Callable[[Catalogue], Catalogue], by: User, summary: str) -> None:
    """Raises CatalogueError, and then changes nothing."""
    current = locked(acquisition.pk)
    before, after = current.catalogue, change(current.catalogue)
    if after == before:
        return
    for alias in set(after.aliases) - set(before.aliases):
        _check_against_file(current, alias)
    version = CatalogueVersion.objects.create(
        acquisition=current, digest=after.version, data=dump(after), created_by=by
    )
    current.catalogue_version = version
    current.save(update_fields=["catalogue_version"])
    log.record(current, by, "catalogue.changed", f"{summary} The catalogue is now {after.version}.", version)
    _read_sources_again(current, by, summary)
    request_refresh(current)
    acquisition.catalogue_version, acquisition.file_version = version, current.file_version


def _check_against_file(acquisition: Acquisition, alias: Alias) -> None:
    """A spelling that the file itself uses for another suite or tenant would stand for two things."""
    if alias.kind is AliasKind.SUITE:
        rows = Suite.objects.of(acquisition).filter(leases__in_file=True).values_list("name", "property__name")
        names = [name for name, home in rows if not alias.property or plain_words(home) == plain_words(alias.property)]
    elif alias.kind is AliasKind.TENANT:
        names = list(Lease.objects.of(acquisition).filter(in_file=True).values_list("tenant", flat=True))
    else:
        return
    if alias.kind.key(alias.spelling) in map(alias.kind.key, names):
        raise CatalogueError(
            f'"{alias.spelling}" is already a {alias.kind} in the file, so it cannot also mean "{alias.means}".'
        )


def _read_sources_again(acquisition: Acquisition, by: User, cause: str) -> None:
    """The sources may carry an added item, and an alias may join two of them."""
    if acquisition.file_version is None:
        return
    sources = sources_in_force(acquisition, acquisition.catalogue)
    if emptied := [source.reading.name for source in sources if not source.reading.has_leases]:
        raise CatalogueError(f"With that change, no lease could be read from {emptied[0]}.")
    plan = plan_version(acquisition, sources, policy_in_force(acquisition))
    if _changes_anything(plan) or plan.uncarried != acquisition.file_version.record.uncarried:
        store_version(acquisition, plan, by, "file.read_again", f"Read the same sources again. {cause}")


def _changes_anything(plan: Plan) -> bool:
    return bool(plan.moved_out) or any(
        not (each.lease and each.lease.extract and each.lease.extract.lease_file == each.file) for each in plan.leases
    )
