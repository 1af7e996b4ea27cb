"""Brings the record of a result of version 0.1 up to date. It had its paths in full."""

import json
import re
from typing import Any

import pyarrow as pa

from assocmeasures.tables.results.record import version_of

_PATHS = ("name", "table", "gold", "vectors", "aligned", "lemmas", "metadata")


def _public(name: str, value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _public(key, inner) for key, inner in value.items()}
    if name not in _PATHS or not isinstance(value, str):
        return value
    *folders, file = re.split(r"[/\\]", value)
    # A folder or a list of paths has no one file to go by.
    return "the corpus" if folders and (not file or ", " in value) else file


def up_to_date(result: pa.Table) -> pa.Table:
    metadata = result.schema.metadata or {}
    if b"assocmeasures" not in metadata or version_of(result) != "0.1.0":
        return result
    record = _public("", json.loads(metadata[b"assocmeasures"]))
    sides = record["settings"]
    for role in sides.keys() & {"target", "reference"}:
        sides[role].setdefault("is_list", False)  # Unknown, and so not mentioned.
    if "reference" in sides and sides["target"]["name"] == sides["reference"]["name"]:
        sides["target"]["name"], sides["reference"]["name"] = "the target", "the reference"
    return result.replace_schema_metadata(metadata | {b"assocmeasures": json.dumps(record)})
