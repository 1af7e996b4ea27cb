"""Takes the running text out of PDF and Word files."""
