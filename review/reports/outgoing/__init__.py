"""The documents that the team sends out: the schedule, the summary, and the comments on the seller's drafts."""
