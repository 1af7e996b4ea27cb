"""The columns that tell apart the families of rows in a result."""

from collections.abc import Collection

from assocmeasures.engine.rows import GROUP_COLUMNS


def group_names(columns: Collection[str]) -> tuple[str, ...]:
    """`context` is one only in a table of biases. In a list of pairs it names an item."""
    return ("context", *GROUP_COLUMNS) if "f_a" in columns else GROUP_COLUMNS
