"""Records how a result was made, and writes it."""
