"""Reads lists of words and their counts."""
