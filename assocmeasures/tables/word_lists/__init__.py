"""Reads lists of words: nodes, groups, stop words and lemmas."""
