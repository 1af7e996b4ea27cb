"""Explore a corpus in the browser. It asks the public functions, and computes nothing itself."""
