"""Pages of one return that came as several files."""
