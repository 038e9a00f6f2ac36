"""The tenant's side: a lease's papers, their matches and standing, the rulebook, and the findings."""
