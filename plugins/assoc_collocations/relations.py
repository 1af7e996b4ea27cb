"""Pairs of a head and its dependent."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from assoc_collocations.study import Pairs, Study
from assocmeasures.base import Bools, NothingToCountError, listed, warn
from assocmeasures.corpus import Needs
from assocmeasures.counting import Counts, Tally
from assocmeasures.engine import Marginals, Rows, names_in
from assocmeasures.text import HEAD, Block, WholeSentences


class RelationCounter(Tally):
    """Keys: the head, the dependent and their relation. Code: their distance. Sum: how often."""

    def __init__(self, attributes: tuple[str, ...]) -> None:
        self._attributes = attributes
        self._sentences = WholeSentences()
        super().__init__(words=3, codes=1)

    def add(self, block: Block) -> None:
        if not (whole := self._sentences.feed(block)):
            return
        offsets, is_word = whole.attributes[HEAD], whole.ids >= 0
        dependents = np.flatnonzero(is_word & (offsets != 0))
        dependents = dependents[is_word[dependents + offsets[dependents]]]
        first, second, relation = (whole.attributes[name] for name in (*self._attributes, "deprel"))
        heads = dependents + offsets[dependents]
        self.note(first[heads], second[dependents], relation[dependents], dependents - heads)


def _groups(counts: Counts, study: Study) -> dict[str, Bools]:
    """The rows of each relation that was asked for, with its subtypes."""
    ids = np.unique(counts.keys[2])
    labels = counts.vocabulary.take(ids).to_pylist()
    present = sorted({label.partition(":")[0] for label in labels})
    wanted = (
        present if names_in(study.pairing.relation) == ["all"] else names_in(study.pairing.relation)
    )
    groups = {
        name: np.isin(counts.keys[2], ids[[f"{label}:".startswith(f"{name}:") for label in labels]])
        for name in sorted(wanted)
    }
    absent = [name for name, rows in groups.items() if not rows.any()]
    if absent or not groups:
        fault = (
            f"{study.text.name} has no pair in {listed(absent) or 'any relation'}; roots and "
            "punctuation form none. "
            f"Give --relation some of those that it has: {listed(present, 70) or 'none'}."
        )
        if len(absent) == len(groups):
            raise NothingToCountError(fault)
        warn(fault)
    return {name: rows for name, rows in groups.items() if name not in absent}


def score(study: Study) -> pa.Table:
    needs = Needs((HEAD, "deprel", *dict.fromkeys(study.attributes)))
    counts = study.text.scan(needs).count(partial(RelationCounter, study.attributes))
    groups = _groups(counts, study)

    def group(name: str, rows: Bools) -> Rows:
        own = replace(counts.take(np.flatnonzero(rows)), margins=())
        own = replace(own, keys=own.keys[:2]).added_up()
        rows_of = study.rows_of(own.vocabulary, Marginals.of_sums(*own.summed_margins()))
        result = rows_of(Pairs.of(own, fixedness=study.pairing.fixedness))
        if not study.pairing.has_several_relations:
            return result
        label = pa.DictionaryArray.from_arrays(np.zeros(len(result.columns), np.int8), [name])
        return replace(result, columns=result.columns.add_column(0, "relation", label))

    used = np.logical_or.reduce(list(groups.values()))
    f1 = counts.take(np.flatnonzero(used)).by_id()[0]
    study.describe(counts.vocabulary, f1, int(f1.sum()), "head with a dependent", "")
    return study.engine.score([group(name, rows) for name, rows in groups.items()])
