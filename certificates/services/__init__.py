"""What writes the tenant's side."""
