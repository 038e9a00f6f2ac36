"""Delivery coverage and business days, as plain arithmetic with no database."""
