"""Describes the registered measures and plugins."""

import inspect
import math
import tomllib
from importlib.resources import files

import pyarrow as pa

from assocmeasures import registry
from assocmeasures.measures.measure import Measure
from assocmeasures.measures.parameters import REQUIRED, parameters_of
from assocmeasures.registry.loading import loaded_plugins


def definition(measure: Measure, *, whole: bool = False) -> str:
    """The first paragraph of the measure's docstring, or all of it, as one line."""
    text = inspect.getdoc(getattr(measure.function, "func", measure.function)) or ""
    return " ".join((text if whole else text.partition("\n\n")[0]).split())


def _row(entry: registry.Entry[Measure], other_tools: list[str]) -> dict[str, str]:
    measure = entry.item
    defaults = parameters_of(measure.function)
    return {
        "measure": entry.name,
        "aliases": ", ".join(measure.aliases),
        "family": measure.family,
        "definition": definition(measure, whole=True),
        "parameters": ", ".join(k if v is REQUIRED else f"{k}={v}" for k, v in defaults.items()),
        "zero_cells": measure.zero_cells,
        "log_base": "e" if measure.base == math.e else f"{measure.base:g}" if measure.base else "",
        "significance": "se, interval, p" if measure.se else "p" if measure.log_p else "",
        "citation": measure.citation,
        "other_tools": " | ".join(other_tools),
        "plugin": entry.plugin,
    }


def measure_table(name: str | None = None) -> pa.Table:
    """A row for each measure, or for the one that is named."""
    catalogue = registry.measures()
    entries = catalogue.entries if name is None else [catalogue.find(name.partition(":")[0])]
    tools = tomllib.loads((files("assocmeasures.measures") / "other_tools.toml").read_text("utf-8"))
    return pa.Table.from_pylist([_row(entry, tools.get(entry.name, [])) for entry in entries])


def plugin_table() -> pa.Table:
    catalogues = registry.measures(), registry.commands(), registry.tokenizers()
    rows = []
    for plugin in loaded_plugins():
        adds = {
            f"{catalogue.kind}s": ", ".join(
                entry.name for entry in catalogue.entries if entry.plugin == plugin.name
            )
            for catalogue in catalogues
        }
        rows.append({"plugin": plugin.name, "origin": plugin.origin, **adds, "note": plugin.fault})
    return pa.Table.from_pylist(rows)
