"""Keeping an installation's data: migrating, backing up, restoring and checking it."""
