"""The report's table: all rows, or the top ones of a large result."""

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.base.messages import counted
from assocmeasures.report.findings.base import Findings
from assocmeasures.report.page.markup import escape, tag
from assocmeasures.report.terminal.cells import Column

MOST_ROWS, _MOST_GROUPS = 1000, 100

_FILTER = (
    '<p><label>Filter <input type="search" id="filter"></label> <output id="matches"></output></p>'
)


def _shown(findings: Findings) -> tuple[Ints, str]:
    """The rows to show, and a sentence that says which they are."""
    if (total := len(findings.result)) <= MOST_ROWS:
        return np.arange(total), f"{counted(total, 'row')}."
    groups, both = list(findings.groups.values())[:_MOST_GROUPS], findings.has_two_ends
    count = MOST_ROWS // len(groups) // (1 + both)
    rows = np.concatenate([findings.top(rows, count, both) for rows in groups])
    which = f"the top {count:,} from each end" if both else f"the first {count:,}"
    if len(groups) < len(findings.groups):
        which += f" of the first {len(groups)} groups"
    elif len(groups) > 1:
        which += " of each group"
    return rows, (
        f"Only {len(rows):,} of the {total:,} rows are here to sort and filter: {which}. "
        "A .tsv or .parquet result has all."
    )


def _cells(name: str, values: pa.ChunkedArray) -> list[str]:
    """The header, then the cells. A number carries all its digits, by which it is sorted."""
    column = Column.of(name, values)
    button = tag("button", escape(name))
    if not column.is_number:
        return [tag("th", button), *(tag("td", escape(cell), dir="auto") for cell in column.cells)]
    exact = ("" if v is None else str(v).replace("inf", "Infinity") for v in values.to_pylist())
    cells = (tag("td", escape(c), title=v) for c, v in zip(column.cells, exact, strict=True))
    return [tag("th", button, class_="number"), *cells]


def table(findings: Findings) -> str:
    rows, which = _shown(findings)
    result = findings.result.take(rows)
    columns = map(_cells, result.column_names, result.columns)
    header, *body = (tag("tr", "".join(cells)) for cells in zip(*columns, strict=True))
    whole = tag("table", tag("thead", header) + tag("tbody", "\n".join(body)), id="result")
    hint = tag("p", f"{which} A click on a heading sorts.")
    return hint + _FILTER + tag("div", whole, class_="scroll", tabindex="0")
