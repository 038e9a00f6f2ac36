"""The exception list's entries, words and totals, with no database: screens and the command share them."""
