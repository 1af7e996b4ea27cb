"""Reads an index: a corpus that was saved once, as docs/index.md describes it."""
