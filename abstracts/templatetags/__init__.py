"""Filters for the screens that cite leases."""
