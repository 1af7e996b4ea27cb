"""From rows of counts to a ranked result. It knows nothing of text or files."""
