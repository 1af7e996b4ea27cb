"""What `frequencies` has found in a text, by a pass over its blocks or from hits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Floats, Ints, ids_in, to_numpy
from assocmeasures.corpus.reader import Needs
from assocmeasures.counting.dispersion import SpreadCounter, dispersion_of, dp_of
from assocmeasures.counting.document_sums import DocumentSums
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.jobs.listing import Listing, Wanted
from assocmeasures.search.frequent_runs import FrequentRuns, has_too_many_runs
from assocmeasures.search.hits import Hits
from assocmeasures.search.units import needs_for, node_numbers
from assocmeasures.tables.word_lists.pools import Pool


@dataclass(frozen=True, eq=False)
class Found:
    """Distinct words or phrases with their counts.

    Args:
        nodes: For each, the number of the entry of `--node` that it was found for.
        documents: The number of the text's documents, if they were told apart.
        runs: If the rare runs of words have only one row, `OTHER_RUNS`: how many they were.
    """

    words: pa.Array
    f: Ints
    tokens: int
    docs: Ints | None = None
    dp: Floats | None = None
    nodes: Ints | None = None
    documents: int = 0
    runs: FrequentRuns | None = None

    @classmethod
    def of_blocks(cls, text: OpenCorpus, wanted: Wanted, listing: Listing) -> "Found":
        """All words, all runs of words, or all matches of a pattern."""
        least, top = listing.min_freq or 0, None if listing.min_docs > 1 else listing.top
        is_cut = wanted.ngram > 1 and wanted.node is None and (least > 1 or top)
        if is_cut and has_too_many_runs([text]):
            (runs := FrequentRuns(text, wanted.ngram, least)).add_text(text)
            if not runs.has_spaces:
                needs = needs_for(wanted, text.reading, runs.known(top, text.stop_list))
                return replace(cls._counted(text, needs, listing), runs=runs)
        return cls._counted(text, needs_for(wanted, text.reading), listing)

    @classmethod
    def _counted(cls, text: OpenCorpus, needs: Needs, listing: Listing) -> "Found":
        if not (listing.needs_documents and text.may_have_documents()):
            scan = text.scan(needs)
            counts = scan.count()
            found = cls(counts.vocabulary, counts.by_id()[0], scan.length())
            return found._in_one_document() if listing.needs_documents else found
        passes = 2 if listing.dispersion else 1
        scan = text.scan(replace(needs, whole_documents=True, passes=passes))
        counts = scan.count(partial(SpreadCounter, needs.keeps_size))
        [spread], words = DocumentSums.spreads(counts), counts.vocabulary
        dp = dp_of(scan, words, spread.f, counts.corpus_size) if listing.dispersion else None
        documents = int(spread.sizes.documents)
        return cls(words, spread.f, scan.length(), spread.holding, dp, documents=documents)

    @classmethod
    def of_hits(cls, hits: Hits, entries: Sequence[Pool]) -> "Found":
        """A hit counts for its entry, if that `is_one_row`, and else for its own words."""
        names = pa.array([e.label if is_one_row(e) else None for e in entries], pa.large_string())
        labels = names.take(hits.entry)
        if labels.null_count:
            labels = pc.coalesce(labels, hits.words().cast(labels.type))
        coded = labels.dictionary_encode()
        words, ids = coded.dictionary, to_numpy(coded.indices)
        # Two entries may find the same word, as free and free* do.
        stops = np.cumsum(np.bincount(hits.entry, minlength=len(entries)))
        found_by = np.split(ids[np.argsort(hits.entry, kind="stable")], stops[:-1])
        nodes = node_numbers(entries, found_by, len(words))
        is_own = hits.entry == nodes[ids]
        ids, document = ids[is_own], hits.document[is_own]
        sizes = hits.document_sizes
        docs, dp = dispersion_of(ids, document, sizes, len(words))
        f, documents = np.bincount(ids, minlength=len(words)), int(np.count_nonzero(sizes))
        return cls(words, f, int(sizes.sum()), docs, dp, nodes, documents)

    def with_zeros(self, nodes: dict[str, int]) -> "Found":
        """With a row for each of these words, which each have the number of their entry."""
        assert self.docs is not None
        assert self.dp is not None
        words = pa.array(nodes, pa.large_string())
        rows = ids_in(self.words, words)  # The -1 of an absent word finds what is appended.
        return replace(
            self,
            words=words,
            f=np.append(self.f, 0)[rows],
            docs=np.append(self.docs, 0)[rows],
            dp=np.append(self.dp, np.nan)[rows],
            nodes=np.array(list(nodes.values())),
        )

    def _in_one_document(self) -> "Found":
        return replace(self, docs=np.minimum(self.f, 1), dp=np.zeros(len(self.f)), documents=1)


def is_one_row(entry: Pool) -> bool:
    """Only a lone wildcard has a row for each word that it stands for."""
    return entry.name is not None or len(entry.words) > 1 or not entry.has_wildcard
