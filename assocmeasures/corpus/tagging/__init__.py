"""Tags plain text with spaCy, and reads the documents that users have tagged with it."""
