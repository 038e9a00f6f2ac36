"""The tracker and the totals, from rows and with no database: screens and the command share them."""
