from django.urls import URLResolver, get_resolver


def every_route(patterns=None, prefix="", arguments=()):
    """Each route's name, its whole pattern, and the names of its arguments."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        pattern, names = prefix + str(entry.pattern), (*arguments, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from every_route(entry.url_patterns, pattern, names)
        else:
            yield entry.name, pattern, names
