"""What writes the buyer's side."""
