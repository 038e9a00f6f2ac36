"""The REST API, under /api/v1/. It uses the screens' own permissions, selectors and services."""
