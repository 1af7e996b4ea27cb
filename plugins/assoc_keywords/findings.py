"""The findings of `keywords`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeVar

import pyarrow as pa

from assoc_keywords.options import Sides, Units
from assoc_keywords.sides import opened_sides
from assocmeasures.base import Ints
from assocmeasures.corpus import Contents, CorpusLike
from assocmeasures.report import (
    Evidence,
    Query,
    Scored,
)
from assocmeasures.search import pattern_for

T = TypeVar("T", Sides, Units)
_ROLES = ("target", "reference")


def _name(side: Mapping[str, Any]) -> str:
    if where := side.get("where"):
        return f"{side['name']} ({', '.join(where)})"
    return "the other texts" if side.get("unless") else str(side["name"])


class KeywordFindings(Scored):
    def __init__(self, result: pa.Table) -> None:
        super().__init__(result)
        settings = self.settings
        self._options, self._units = self._recorded(Sides), self._recorded(Units)
        self.noun = "word" if settings["ngram"] == 1 and settings["pattern"] is None else "phrase"
        self._target = "the group" if settings["by"] else _name(settings["target"])
        self._reference = _name(settings["reference"]) if "reference" in settings else "the rest"
        self.sides = f"more frequent in {self._target}", f"more frequent in {self._reference}"

    def _recorded(self, kind: type[T]) -> T:
        return kind(**{f.name: self.settings.get(f.name, f.default) for f in fields(kind)})

    def lacking(self) -> str:
        return self._absent_column("word") or super().lacking()

    @property
    def has_two_ends(self) -> bool:
        return super().has_two_ends or not self.settings["top"]

    def title(self) -> str:
        by = self._options.by
        target = f"{_name(self.settings['target'])} by {by}" if by else self._target
        return f"Keywords of {target} against {self._reference}"

    def design(self) -> Iterator[str]:
        settings, target = self.settings, _name(self.settings["target"])
        units = "words" if settings["ngram"] == 1 else f"runs of {settings['ngram']} words"
        if settings["pattern"] is not None:
            units = f"the matches of the pattern {settings['pattern']}"
        if self._options.by:
            target, reference = f"each group of {target}", self._reference
        else:
            unit = "token" if self._units.keeps_size else self.noun
            first: dict[str, int] = next(iter(self.result[:1].to_pylist()), {})
            sizes = [first.get(f"n_{side}") for side in ("target", "reference")]
            target, reference = (
                f"{name} ({size:,} {unit}s)" if size else name
                for name, size in zip((self._target, self._reference), sizes, strict=True)
            )
        yield f"We compared the frequencies of {units} in {target} and in {reference}."
        yield f"A {self.noun}'s table has these two as rows, and the {self.noun} in column 1."
        if nodes := settings.get("node"):
            yield f"Of the full list, only the rows of these are shown: {', '.join(nodes)}."
        sides = {role: settings[role] for role in ("target", "reference") if role in settings}
        if sides.get("reference", {}).get("target_files_left_out"):
            yield "The target's files were left out of the reference."
        if any(side.get("where") and side.get("unless") for side in sides.values()):
            yield "A text that met the conditions of both sides was in the target alone."
        if sides.get("reference", {}).get("target_subtracted"):
            yield "The target's counts were subtracted from the reference."
        for role, side in sides.items():
            if side["is_list"]:
                yield f"The {role} was a frequency list."
        if "note" in self.result.column_names:
            yield "A word that a cut list lacks was given that list's least count."
        if texts := [side for side in sides.values() if not side["is_list"]]:
            yield from self.reading(texts[0] | {"where": None})  # The names above have that.

    def evidence(self, corpora: Sequence[CorpusLike]) -> Evidence:
        by = self._options.by
        is_selected = any(self.settings.get(side, {}).get("unless") for side in _ROLES)
        if len(corpora) < 2 and not is_selected and by is None:
            return Evidence.without("the target alone (add reference_examples)")
        opened = opened_sides(corpora[0], [*corpora, None][1], self._options, self._units)
        if by is not None:  # A word that a group uses less has its lines in another group.
            rows = self.leaders(Evidence.ROWS * (2 if self.has_two_ends else 1))
            rows = rows[self.leaning[rows] > 0]
            return self._lines(Evidence(), opened[0].contents, rows, "")
        evidence, names = Evidence(), (self._target, self._reference)
        for side, name, rows in zip(opened, names, self.each_side(self.groups[""]), strict=True):
            if side.listed:
                evidence.remarks.append(f"{name} is a frequency list, and has no lines.")
            elif not side.includes_target:
                self._lines(evidence, side.contents, rows[: Evidence.ROWS // 2], f" in {name}")
        return evidence

    def _lines(self, evidence: Evidence, text: Contents, rows: Ints, place: str) -> Evidence:
        words = self.result["word"].take(rows).to_pylist()
        queries = [
            Query(word + place, [word], group=self.group_of(row))
            for row, word in zip(rows, words, strict=True)
        ]
        pattern = pattern_for(self._units, text.reading)
        return evidence.search(text, queries, by=self._options.by, pattern=pattern)
