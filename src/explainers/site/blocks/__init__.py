"""What a script can put on a page."""
