"""Makes the engine's rows of two samples, with their test, and says what that test was."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import numpy as np
import pyarrow as pa

from assoc_keywords.nodes import Nodes
from assoc_keywords.options import Units
from assoc_keywords.samples import Sample
from assocmeasures import InputError
from assocmeasures.base import Bools, float_column
from assocmeasures.counting import OpenCorpus
from assocmeasures.engine import Engine, Rows, SampleScoring, Unit, UnitReport
from assocmeasures.search import matches_nothing, stopped_units, with_other_runs

if TYPE_CHECKING:
    from assoc_keywords.together import Pair

_ROLES = ("target", "reference")
_NO_TEST = (
    "Neither side shows how its words are spread over documents, so there is no test. --documents "
    "none gives the textbook test, which is too optimistic."
)


class Scorer:
    def __init__(
        self, corpora: list[OpenCorpus], units: Units, nodes: Nodes, engine: Engine, unit: Unit
    ) -> None:
        self._nodes = nodes
        self._corpora, self._units, self._engine, self._asked = corpora, units, engine, unit
        self.min_docs = cast(SampleScoring, engine.scoring).min_docs
        self._report = UnitReport(unit, "word")

    def check_testable(self, is_text: list[bool]) -> None:
        if any(is_text):
            return
        if self.min_docs:
            raise InputError("Neither side has documents to count: leave out --min-docs.")
        scoring = self._engine.scoring
        if self._asked != "tokens" and (scoring.max_q is not None or scoring.sort == "interval"):
            raise InputError(
                f"{_NO_TEST} Add that option, or leave out --max-q and --sort interval."
            )

    def stopped(self, words: pa.Array) -> Bools | None:
        stopped = stopped_units(self._corpora, words, self._units.are_phrases)
        return with_other_runs(stopped, words) if self._units.are_phrases else stopped

    def score(
        self,
        target: Sample,
        reference: Sample,
        unit: Unit,
        stopped: Bools | None,
    ) -> pa.Table:
        """The two samples have the same words."""
        if not len(target.words):
            raise InputError(matches_nothing("the target or the reference"))
        both = target, reference
        counts = {role: (own.f, own.n) for role, own in zip(_ROLES, both, strict=True)}
        rows = self._with_documents(Rows.of_samples(target.words, counts), target, reference)
        if target.most_unlisted or reference.most_unlisted:
            none = np.zeros(len(target.words), bool)
            masks = (none if own.is_unlisted is None else own.is_unlisted for own in both)
            rows = rows.with_cut_lists(dict(zip(_ROLES, masks, strict=True)))
        if unit == "tokens":
            self._report.add(unit)
        else:
            rows = self._with_test(rows, target, reference, unit)
        rows = self._nodes.among(rows, target.words)
        return self._engine.score([replace(rows, stopped=stopped, wanted=rows.frequency > 0)])

    def score_groups(self, pairs: Sequence["Pair"], unit: Unit) -> list[pa.Table]:
        """In one call of the engine. All of them have the columns on documents, or none."""
        from assoc_keywords.together import rows_of, split  # SciPy is slow to import.

        for _ in pairs:
            self._report.add(unit)
        return split(self._engine.score([rows_of(pairs, unit)]), len(pairs))

    def conclude(self, is_text: list[bool], by: str | None, noun: str) -> dict[str, object]:
        self._report.noun = noun
        for corpus in [corpus for corpus in self._corpora if corpus.stop_list][:1]:
            corpus.stop_list.warn_if_unmet()
        limit = ""
        if self._asked != "tokens" and not all(is_text):
            limit = _NO_TEST
            if any(is_text):
                text, other = _ROLES if is_text[0] else _ROLES[::-1]
                limit = (
                    f"The {other} does not show how its words are spread over documents, so only "
                    f"those that are commoner in the {text} are tested."
                )

        def repeating() -> list[str]:
            texts = (corpus for corpus, own in zip(self._corpora, is_text, strict=True) if own)
            return list(
                dict.fromkeys(name for corpus in texts for name in corpus.repeating_columns(by))
            )

        return self._report.conclude(self._engine, limit, repeating)

    def _with_documents(self, rows: Rows, target: Sample, reference: Sample) -> Rows:
        one, two = spreads = target.documents, reference.documents
        if self.min_docs:
            rows = rows.with_documents(spreads)
        if one and two and min(one.sizes.documents, two.sizes.documents) > 1:
            assert target.dp is not None
            return rows.with_columns(
                docs_target=one.holding,
                docs_reference=two.holding,
                dp_target=float_column(target.dp),
            )
        return rows

    def _with_test(self, rows: Rows, target: Sample, reference: Sample, unit: Unit) -> Rows:
        from assoc_keywords.significance import KeywordTest  # SciPy is slow to import.

        spreads = target.documents, reference.documents
        if unit == "stretches":
            spreads = target.stretches, reference.stretches
        numbers = [
            f"{spread.sizes.documents:,} in the {role}"
            for spread, role in zip(spreads, _ROLES, strict=True)
            if spread
        ]
        if numbers:
            self._report.add(unit, ", ".join(numbers))
        test = KeywordTest((target.f, reference.f), (target.n, reference.n), spreads)
        return replace(rows, test=test)
