"""Reads running text, from files or from the rows of tables."""
