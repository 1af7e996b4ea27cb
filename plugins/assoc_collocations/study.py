"""What all ways of pairing share: from a list of pairs to a result."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pyarrow as pa

from assoc_collocations.options import Pairing
from assocmeasures import UsageError
from assocmeasures.base import Floats, Ints, counted, listed, note, warn
from assocmeasures.counting import Counts, Merge, OpenCorpus
from assocmeasures.engine import Engine, Marginals, Rows, Words, names_in, sums_by_id
from assocmeasures.search import EntryCheck, node_numbers, search_entries, with_one_letter
from assocmeasures.tables import Pool, members


@dataclass(frozen=True)
class Pairs:
    """Distinct pairs of ids with their counts, and any further columns of the result."""

    vocabulary: pa.Array
    first: Ints
    second: Ints
    f: Ints
    more: Mapping[str, Ints | Floats] = field(default_factory=dict)

    @classmethod
    def of(cls, counts: Counts, *, sides: bool = False, fixedness: bool = False) -> "Pairs":
        """From counts whose code, if they have one, is the signed distance within a pair."""
        (first, second), [f] = counts.keys, counts.sums
        pairs = cls(counts.vocabulary, first, second, f)
        if not counts.codes:
            return pairs
        return pairs.over_distances(
            counts.codes[0], *counts.numbered(), sides=sides, fixedness=fixedness
        )

    def over_distances(
        self, distance: Ints, pair: Ints, example: Ints, *, sides: bool, fixedness: bool
    ) -> "Pairs":
        """From a row for each distance, given each row's pair by number, and a row of each pair."""
        f = self.f
        total = sums_by_id(pair, f, len(example))
        more: dict[str, Ints | Floats] = {}
        if sides:
            left = sums_by_id(pair, f * (distance < 0), len(example))
            more |= {"f_left": left, "f_right": total - left}
        if fixedness:
            mean = sums_by_id(pair, f * distance, len(example)) / total
            spread = np.zeros(len(example))
            # In the order of distance, so that the sum's last digit does not depend on --jobs.
            order = np.argsort(distance, kind="stable")
            np.add.at(spread, pair[order], (f * (distance - mean[pair]) ** 2)[order])
            commonest = np.zeros(len(example), np.int64)
            np.maximum.at(commonest, pair, f)
            more |= {
                "distance_mean": mean,
                "distance_sd": np.sqrt(spread / total),
                "fixedness": commonest / total,
            }
        return Pairs(self.vocabulary, self.first[example], self.second[example], total, more)

    @classmethod
    def stacked(cls, parts: Sequence["Pairs"]) -> "Pairs":
        first, second, f = (
            np.concatenate(c) for c in zip(*((p.first, p.second, p.f) for p in parts), strict=True)
        )
        more: dict[str, Any] = {
            name: np.concatenate([p.more[name] for p in parts]) for name in parts[0].more
        }
        return cls(parts[0].vocabulary, first, second, f, more)

    def take(self, rows: Ints) -> "Pairs":
        more = {name: values[rows] for name, values in self.more.items()}
        return Pairs(self.vocabulary, self.first[rows], self.second[rows], self.f[rows], more)


class Study:
    def __init__(self, text: OpenCorpus, pairing: Pairing, engine: Engine) -> None:
        self.text, self.pairing, self.engine = text, pairing, engine
        self.attributes = tuple(names_in(pairing.pair)) or (text.reading.attribute,) * 2
        """What the first and the second item are."""
        if pairing.pair:
            note("w1 is {} and w2 is {}, by --pair.".format(*self.attributes))
        self.aligned_name: str | None = None
        self.nodes = [] if pairing.node is None else self._entries(pairing.node)

    def _entries(self, node: Words) -> list[Pool]:
        text, pairing, attribute = self.text, self.pairing, self.attributes[0].rstrip("*")
        if pairing.pattern is not None:  # Its items may be punctuation.
            if not (entries := text.wording.word_list(node, attribute)):
                raise UsageError("--node is empty: name a word, or leave the option out.")
            return with_one_letter(entries, pa.array(["?"]))
        entries = search_entries(text, node, "--node", attribute)
        if pairing.pair or pairing.relation or pairing.aligned is not None:
            EntryCheck(text).require(entries, "--node")
        return entries

    def on(self, text: OpenCorpus) -> "Study":
        """The same study of a part of the corpus."""
        study = copy(self)
        study.text = text
        return study

    def rows_of(self, words: pa.Array, marginals: Marginals) -> Callable[[Pairs], Rows]:
        """Makes the engine's rows. Nodes and stop words remove some, and change no count."""
        node = node_numbers(self.nodes, members(self.nodes, words), len(words))
        stopped = self.text.stop_list.holds(words)

        def rows(pairs: Pairs) -> Rows:
            return replace(
                marginals.rows(words, pairs.first, pairs.second, pairs.f).with_columns(
                    **pairs.more
                ),
                wanted=node[pairs.first] >= 0 if self.nodes else None,
                nodes=node[pairs.first] if self.nodes[1:] else None,
                stopped=stopped[pairs.first] | stopped[pairs.second]
                if self.text.stop_list
                else None,
            )

        return rows

    def score(
        self, merge: Merge, marginals: Marginals, pairs_of: Callable[[Counts], Pairs] = Pairs.of
    ) -> pa.Table:
        """Of each partition, only the rows that may reach the result are kept."""
        rows_of, narrowing = self.rows_of(merge.words, marginals), self.engine.narrowing(merge.rows)

        def contenders(counts: Counts) -> Pairs:
            pairs = pairs_of(counts)
            return pairs.take(narrowing.contenders(rows_of(pairs)))

        return self.engine.score(
            [narrowing.completed(rows_of(Pairs.stacked(merge.sweep(contenders))))]
        )

    def describe(self, words: pa.Array, f1: Ints, total: int, noun: str, remedy: str) -> None:
        """Say how many occurrences there are, and which lists found nothing among them."""
        self.text.check_stop_list(words)
        if not total:
            warn(f"There is no {noun} in {self.text.name}: {remedy}.")
            return
        note(f"N comes from the list of {counted(total, 'occurrence')}, each a {noun}.")
        if self.nodes:
            found = members(self.nodes, words.filter(f1 > 0))
            if absent := [
                p.label for p, ids in zip(self.nodes, found, strict=True) if not len(ids)
            ]:
                warn(f"No pair starts with {listed(absent)}: check --node, and --attribute.")

    @property
    def least(self) -> int:
        """The count below which a row can be dropped before it is scored."""
        return 0 if self.pairing.fixedness or self.nodes else self.engine.scoring.min_freq or 0
