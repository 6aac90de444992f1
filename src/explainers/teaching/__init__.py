"""What only a chapter needs."""
