"""Finds binomials, such as "salt and pepper", as an example of a job."""

from dataclasses import replace
from functools import partial
from typing import Annotated

import pyarrow as pa

from assocmeasures import Corpus, hookimpl, kit


class BinomialCounter(kit.Tally):
    """Notes the two words around each occurrence of the link."""

    def __init__(self, link: str) -> None:
        super().__init__(words=2)
        self._runs = kit.Ngrams(3)
        self._is_link = kit.WordFlags(lambda words: [w == link for w in words.to_pylist()])

    def add(self, block: kit.Block) -> None:
        _, (first, middle, last) = self._runs.feed(block)
        is_linked = self._is_link.of(middle, block.words)
        self.note(first[is_linked], last[is_linked])


def binomial_rows(counts: kit.Counts, text: kit.OpenCorpus) -> kit.Rows:
    """A row for each pair. `f_reversed` is its count in the other order."""
    (first, last), words = counts.keys, counts.vocabulary
    marginals = kit.Marginals.of_sums(*counts.summed_margins())
    f_of = dict(zip(zip(first, last, strict=True), counts.f, strict=True))
    f_reversed = pa.array([f_of.get((y, x), 0) for x, y in f_of], pa.int64())
    rows = marginals.rows(words, first, last, counts.f).with_columns(f_reversed=f_reversed)
    is_stopped = text.stop_list.holds(words)
    return replace(rows, stopped=is_stopped[first] | is_stopped[last])


@kit.job_function
def binomials(
    corpus: kit.CorpusPaths,
    *,
    link: Annotated[str, kit.Flag("The word between the two.", "WORD")] = "and",
    scoring: kit.PairScoring = kit.PairScoring(min_freq=2),
    reading: kit.Reading = kit.Reading(),
    resources: kit.Resources = kit.Resources(),
) -> pa.Table:
    """Rank pairs such as "salt and pepper", and show how fixed their order is."""
    engine = kit.Engine(scoring)
    with kit.OpenCorpus.using(
        Corpus(corpus, **vars(reading)), resources, jobs=scoring.jobs
    ) as text:
        counts = text.scan().count(partial(BinomialCounter, text.wording.normalise(link)))
    if not len(counts):
        raise kit.NothingToCountError(
            f"In {text.name}, {link!r} never stands between two words: give --link another word."
        )
    kit.note(f"{link!r} stands between two words {kit.counted(counts.f.sum(), 'time')}.")
    result = engine.run([binomial_rows(counts, text)])
    return kit.stamped(result, "binomials", corpus=text.settings(), link=link, **engine.settings)


@hookimpl
def assoc_commands() -> list[object]:
    return [binomials]
