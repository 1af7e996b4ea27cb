"""A result as a terminal view, as sentences, as a figure or as a page."""
