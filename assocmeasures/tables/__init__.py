"""Users' tables and lists in, and results out."""
