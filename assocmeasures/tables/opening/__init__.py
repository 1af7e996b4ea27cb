"""Opens a table, whatever its format."""
