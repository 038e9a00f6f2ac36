"""The rulebook as code: every verdict, term, amount and total follows from two readings and the file."""

from certificates.rulebook.rechecking import recheck, recheck_item

__all__ = ["recheck", "recheck_item"]
