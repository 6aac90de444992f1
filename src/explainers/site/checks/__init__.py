"""The checks that keep a site's numbers honest."""
