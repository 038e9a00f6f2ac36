"""What people type into the screens."""
