"""The site: settings, URLs, the command, accounts, the activity log and jobs."""
