"""Finds words, phrases and patterns."""
