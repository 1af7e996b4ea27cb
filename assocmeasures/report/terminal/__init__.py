"""Shows a result as a table that fits a terminal."""
