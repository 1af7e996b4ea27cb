"""Reads the tables of counts that `rank` and `evaluate` score."""
