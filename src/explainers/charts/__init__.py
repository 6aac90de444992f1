"""Plots as plain data, which the page and matplotlib both draw."""
