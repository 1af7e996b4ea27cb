"""Compares scores with a gold standard."""
