"""From a page and its values to HTML."""
