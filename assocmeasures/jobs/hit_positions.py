"""Records in a concordance where its lines fall in their texts, for the figure."""

import json
import os
from collections import Counter

import numpy as np
import pyarrow as pa

from assocmeasures.search.hits import Hits

KEY = b"assocmeasures.positions"
STEPS = 1000
"""A text is cut into so many equal parts, which is more than a figure can tell apart."""
_MOST_TEXTS = 40
"""So many fit on a page."""


def with_positions(result: pa.Table, hits: Hits) -> pa.Table:
    """Of the texts with the most lines, in their order: name, tokens, lines, and parts with any."""
    counts = np.bincount(hits.document)
    shown = np.sort(
        np.argsort(-counts, kind="stable")[: min(_MOST_TEXTS, np.count_nonzero(counts))]
    )
    texts, places = [], []
    for document in shown:
        rows, size = np.flatnonzero(hits.document == document), int(hits.document_sizes[document])
        parts = np.unique(np.minimum(hits.offset[rows] * STEPS // max(size, 1), STEPS - 1))
        first = int(rows[np.argmin(hits.offset[rows])])
        places.append((os.path.basename(result["file"][first].as_py()), result["line"][first]))
        texts.append({"tokens": size, "lines": len(rows), "parts": parts.tolist()})
    times = Counter(name for name, _ in places)
    for text, (name, line) in zip(texts, places, strict=True):
        text["name"] = name if name and times[name] == 1 else f"{name}, line {line}".lstrip(", ")
    record = {"texts": texts, "texts_with_lines": int(np.count_nonzero(counts))}
    return result.replace_schema_metadata(result.schema.metadata | {KEY: json.dumps(record)})
