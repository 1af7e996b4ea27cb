"""The hooks, and what the plugins add through them."""

from assocmeasures.registry.names import Entry, commands, measures, tokenizers

__all__ = ["Entry", "commands", "measures", "tokenizers"]
