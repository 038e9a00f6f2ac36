"""The seller's tracking spreadsheet: when each certificate was requested, is due and came back."""
