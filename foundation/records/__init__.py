"""What every stored record builds on."""
