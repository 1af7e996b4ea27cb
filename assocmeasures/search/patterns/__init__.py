"""Patterns over tokens, in the query language of CWB and Sketch Engine."""
