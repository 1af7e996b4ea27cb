"""Finds what can be said of a result, from its metadata alone."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

import pyarrow as pa

from assocmeasures.base.arrays import decoded
from assocmeasures.base.errors import UsageError
from assocmeasures.report.descriptions import description_of
from assocmeasures.tables.results.record import command_of, rows_of, settings_of

if TYPE_CHECKING:
    from assocmeasures.report.findings.base import Findings


def checked_result(result: object) -> pa.Table:
    """What a Python caller has handed in. A data frame is a table without metadata."""
    if not isinstance(result, pa.Table) and hasattr(result, "__arrow_c_stream__"):
        result = pa.table(result)
    if not isinstance(result, pa.Table):
        raise UsageError(
            f"A result is an Arrow table, not a {type(result).__name__}. "
            "To read a saved result, use pyarrow.parquet.read_table."
        )
    if not result.num_columns:
        raise UsageError("The table has no columns: keep at least one.")
    table: pa.Table = result
    for place, field in enumerate(table.schema):
        # Polars gives views of strings, of which Arrow cannot take rows.
        if getattr(field.type, "value_type", field.type) == pa.string_view():
            table = table.set_column(place, field.name, decoded(table.column(place)))
    return table


def is_as_made(result: pa.Table) -> bool:
    """Whether it has as many rows as its job gave it, as far as its record tells."""
    settings = settings_of(result)
    if (rows := rows_of(result)) is None and not settings.get("top"):
        rows = settings.get("rows_before_top")
    return rows in (None, len(result))


def findings_of(result: pa.Table) -> "Findings":
    """The most particular findings that the result still has the columns for."""
    from assocmeasures.report.findings.base import Findings
    from assocmeasures.report.findings.scored import Scored

    kind: type = Findings
    if description := description_of(command_of(result)):
        named = description.findings
        kind = resolve_name(named) if isinstance(named, str) else named
    elif {"measure", "side", "log_base"} <= settings_of(result).keys():  # The engine scored it.
        kind = Scored
    findings = kind(result)
    if lacking := findings.lacking():
        return Findings(result, f"it lacks {lacking}")
    return findings
