"""Records in a result how it was made. Parquet files keep the record."""

import json
import os
import re
from collections import Counter
from typing import Any

import pyarrow as pa

from assocmeasures.base.version import __version__
from assocmeasures.files.folders import without_folders

_COLUMNS_WITH_PATHS = ("file", "group", "note", "plugin", "origin")


def _public(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _public(inner) for name, inner in value.items()}
    if isinstance(value, os.PathLike):
        return os.path.basename(value)
    return without_folders(value) if isinstance(value, str) else value


def _name_sides(settings: dict[str, Any]) -> None:
    """Without their folders, the two sides of a comparison may have no names to go by."""
    sides = {r: settings[r] for r in ("target", "reference") if isinstance(settings.get(r), dict)}
    names = [side["name"] for side in sides.values()]
    for role, side in sides.items():
        if names.count(side["name"]) > 1 or re.fullmatch(r"[\d,]+ files?", side["name"]):
            side["name"] = f"the {role}"


def stamped(result: pa.Table, command: str, **settings: object) -> pa.Table:
    """The record names files, but none of their folders."""
    _name_sides(public := _public(settings))
    record = {"version": __version__, "command": command, "settings": public}
    return result.replace_schema_metadata({"assocmeasures": json.dumps(record, default=str)})


def _public_labels(labels: list[str]) -> list[str]:
    """Files of one name in several folders get a number each, and so stay apart."""
    names = list(map(without_folders, labels))
    times, seen = Counter(names), Counter[str]()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name} ({seen[name]})" if times[name] > 1 else name)
    return numbered


def shareable(result: pa.Table) -> pa.Table:
    """The result without the folders of the files that its cells name."""
    import pyarrow.compute as pc

    for place, name in enumerate(result.column_names):
        column = result.column(place)
        if name not in _COLUMNS_WITH_PATHS:
            continue
        if getattr(column.type, "value_type", column.type) not in (pa.string(), pa.large_string()):
            continue
        labels = column.unique().cast(pa.string()).drop_null()
        if (public := _public_labels(labels.to_pylist())) != labels.to_pylist():
            places = pc.index_in(column.cast(pa.string()), labels)
            result = result.set_column(place, name, pa.array(public).take(places))
    return result


def _record(result: pa.Table) -> dict[str, Any]:
    return dict(json.loads((result.schema.metadata or {}).get(b"assocmeasures", "{}")))


def command_of(result: pa.Table) -> str:
    return str(_record(result).get("command", ""))


def settings_of(result: pa.Table) -> dict[str, Any]:
    return dict(_record(result).get("settings", {}))
