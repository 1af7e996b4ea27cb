"""The core's own commands, as functions."""
