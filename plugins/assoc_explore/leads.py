"""From a row to its lines: for some of its cells, the fields of the concordance behind them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from assoc_explore.calls import Call
from assoc_explore.overview import Overview
from assocmeasures.tables import Pool

Row: TypeAlias = Mapping[str, Any]
Lead: TypeAlias = dict[str, object]

_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_SIGNS = re.compile(r'[,，、،*?+=\["]')
"""In a word list or the search box, these do not stand for themselves."""


@dataclass(frozen=True)
class Origin:
    """The call that gave the rows, and the settings that its result records."""

    call: Call
    settings: Mapping[str, Any]
    overview: Overview

    def option(self, name: str) -> Any:
        return dict(self.call.options).get(name)

    def search(self, label: str, typed_in: str = "node") -> str:
        """What finds a row's word or phrase, or the pool that it names."""
        for entry in self.option(typed_in) or ():
            if label in (Pool.parse(entry).label, Pool.parse(entry).with_bare_name().label):
                return str(entry)
        if label == self.option("pattern") or not _SIGNS.search(label):
            return label
        escaped = (re.sub(r'[][\\.*?+(){}|^$"]', r"\\\g<0>", word) for word in label.split(" "))
        return " ".join(f'[{self.call.attribute}="{word}"]' for word in escaped)

    def where(self, row: Row) -> list[str]:
        group = [f"{self.option('by')}={row['group']}"] if "group" in row else []
        return [*self.call.where, *group]


def collocates(row: Row, origin: Origin) -> dict[str, Lead]:
    node, left, right = origin.search(row["w1"]), origin.option("left"), origin.option("right")
    lead: Lead = {"q": node, "near": row["w2"], "left": left or 0, "right": right or 0}
    if _SIGNS.search(row["w2"]):
        # Only the search box can spell such a word, so the two change places if they can.
        if origin.option("pattern") or node.startswith("["):
            return {}
        lead = {"q": origin.search(row["w2"]), "near": node, "left": right or 0, "right": left or 0}
        return {"w2": lead, "f": lead}
    leads = {"w2": lead, "f": lead, "f_left": lead | {"right": 0}, "f_right": lead | {"left": 0}}
    return {name: own for name, own in leads.items() if row.get(name)}


def sketch(row: Row, origin: Origin) -> dict[str, Lead]:
    lead: Lead = {"q": row["w1"], "relation": row["relation"], "collocate": row["w2"]}
    lead["upos"] = origin.settings["upos"]
    return {"w2": lead, "f": lead}


def trends(row: Row, origin: Origin) -> dict[str, Lead]:
    time = origin.option("time")
    lead: Lead = {"q": origin.search(row["word"]), "show": time, "sort": time}
    return {"word": lead, "f": lead} if row["f"] else {}


def frequencies(row: Row, origin: Origin) -> dict[str, Lead]:
    lead: Lead = {"q": origin.search(row["word"]), "where": origin.where(row)}
    return {"word": lead, "f": lead} if row["f"] else {}


def _the_rest(row: Row, origin: Origin) -> list[str] | None:
    """The conditions for the texts outside the target, where some can say that exactly."""
    *before, last = origin.where(row)
    parts = re.fullmatch(r"([^<>=!]+)(!=|<=|>=|[=<>])([^=].*)", last)
    if not parts or origin.option("reference_where") or (before and "group" not in row):
        return None
    name, sign, value = parts.groups()
    # A text without a value is in the rest, but fails a comparison either way round.
    is_complete = any(own.name == name and not own.has_gaps for own in origin.overview.columns)
    if sign not in ("=", "!=") and not is_complete:
        return None
    return [*before, name + _OPPOSITES[sign] + value]


def keywords(row: Row, origin: Origin) -> dict[str, Lead]:
    lead: Lead = {"q": origin.search(row["word"]), "where": origin.where(row)}
    if row["f_target"]:
        leads = {"word": lead, "f_target": lead}
        if row["f_reference"] and (rest := _the_rest(row, origin)):
            leads["f_reference"] = lead | {"where": rest}
        return leads
    # The target has no line of it, so the two sides together have just the reference's.
    both = origin.call.where if "group" in row else ()
    lead["where"] = list(origin.option("reference_where") or both)
    return {"word": lead, "f_reference": lead}


def bias(row: Row, origin: Origin) -> dict[str, Lead]:
    def near(*groups: str) -> Lead:
        words = [word for group in groups for word in origin.option(group)]
        return {
            "q": origin.search(row["word"], "c"),
            "near": ", ".join(words),
            "left": origin.settings["window"],
            "right": origin.settings["window"],
            "vocab_min_freq": origin.settings["vocab_min_freq"],
        }

    return {"word": near("a", "b")} | {f"f_{g}": near(g) for g in "ab" if row[f"f_{g}"]}
