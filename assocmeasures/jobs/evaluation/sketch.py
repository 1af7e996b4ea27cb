"""What the figure of an evaluation shows, small enough to travel in the result's metadata."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Floats
from assocmeasures.jobs.evaluation.metrics import precisions

_KEY = b"assocmeasures.figure"
_MOST_POINTS = 2000
"""More would only blacken a panel."""
_MOST_NAMED = 60


@dataclass(frozen=True)
class Sketch:
    """`measures` has each measure's `curve` or `cloud`."""

    gold_label: str
    has_counts: bool
    measures: dict[str, dict[str, Any]] = field(default_factory=dict)

    def put_in(self, result: pa.Table) -> pa.Table:
        return result.replace_schema_metadata(
            result.schema.metadata | {_KEY: json.dumps(asdict(self))}
        )

    @classmethod
    def of(cls, result: pa.Table) -> "Sketch | None":
        """A result of version 0.1 has none."""
        text = (result.schema.metadata or {}).get(_KEY)
        return cls(**json.loads(text)) if text else None


def curve(scores: Floats, gold: Floats) -> dict[str, Any]:
    """Precision by the length of the list. That of a very short list is noise."""
    lengths = np.unique(np.geomspace(10 if len(gold) > 200 else 1, len(gold), 600).round())
    return {"x": lengths.tolist(), "y": precisions(scores, gold, lengths.astype(int)).tolist()}


def _line(x: Floats, y: Floats, weights: Floats | None) -> list[list[float]]:
    """The ends of the least-squares line."""
    mean_x, mean_y = np.average(x, weights=weights), np.average(y, weights=weights)
    covariance = np.average((x - mean_x) * (y - mean_y), weights=weights)
    slope = covariance / np.average((x - mean_x) ** 2, weights=weights)
    ends = np.array([x.min(), x.max()])
    return [ends.tolist(), (mean_y + slope * (ends - mean_x)).tolist()]


def cloud(scores: Floats, gold: Floats, se: Floats | None, labels: pa.Table) -> dict[str, Any]:
    """Points of evenly spaced rows, and lines that are fitted to all rows."""
    some = np.unique(np.linspace(0, len(gold) - 1, _MOST_POINTS).round().astype(int))
    drawn = {"x": gold[some].tolist(), "y": scores[some].tolist()}
    drawn["line"] = _line(gold, scores, None)
    if se is not None and (known := np.isfinite(se)).any():
        drawn["se"] = se[some].tolist()
        weights = (se[known].min() / se[known]) ** 2
        drawn["weighted_line"] = _line(gold[known], scores[known], weights)
    if labels.num_columns and len(gold) <= _MOST_NAMED:
        drawn["names"] = [" ".join(map(str, row.values())) for row in labels.to_pylist()]
    return drawn
