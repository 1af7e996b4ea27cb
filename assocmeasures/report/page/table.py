"""The report's table: all rows, or the top ones of a large result."""

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.base.messages import counted
from assocmeasures.report.findings.base import Findings
from assocmeasures.report.terminal.cells import Column

MOST_ROWS, _MOST_GROUPS = 1000, 100


def shown_rows(findings: Findings) -> tuple[Ints, str]:
    """The rows to show, and a sentence that says which they are."""
    if (total := len(findings.result)) <= MOST_ROWS:
        return np.arange(total), f"{counted(total, 'row')}."
    groups, both = list(findings.listed_groups.values())[:_MOST_GROUPS], findings.has_two_ends
    count = MOST_ROWS // len(groups) // (2 if both else 1)
    rows = np.concatenate([findings.top(rows, count, both) for rows in groups])
    which = f"the top {count:,} from each end" if both else f"the first {count:,}"
    if len(groups) < len(findings.listed_groups):
        which += f" of the first {len(groups)} groups"
    elif len(groups) > 1:
        which += " of each group"
    return rows, (
        f"Only {len(rows):,} of the {total:,} rows are here to sort and filter: {which}. "
        "A .tsv or .parquet result has all."
    )


def _digits(column: Column, values: pa.ChunkedArray) -> list[str | None]:
    if not column.is_number:
        return [None] * len(values)
    return ["" if v is None else str(v).replace("inf", "Infinity") for v in values.to_pylist()]


def cells(result: pa.Table) -> dict[str, object]:
    """For a template. A cell is its text and, if it is a number, all its digits to sort by."""
    columns = list(map(Column.of, result.column_names, result.columns))
    pairs = (
        zip(column.cells, _digits(column, values), strict=True)
        for column, values in zip(columns, result.columns, strict=True)
    )
    return {"columns": columns, "rows": zip(*pairs, strict=True)}
