"""What writes the team's own work."""
