"""Writes an index, from any kind of corpus."""
