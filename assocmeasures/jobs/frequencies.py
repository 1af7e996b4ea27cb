"""Lists the words or phrases of a corpus by frequency."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import pyarrow as pa

from assocmeasures.base.arrays import constant, float_column
from assocmeasures.base.errors import UsageError
from assocmeasures.base.messages import counted, listed, note, warn
from assocmeasures.corpus.corpus import CorpusLike
from assocmeasures.corpus.options import RESOURCES, Resources
from assocmeasures.counting.dispersion import warn_of_one_document
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.engine.engine import Engine
from assocmeasures.engine.options import SampleScoring, Words
from assocmeasures.engine.rows import Rows
from assocmeasures.jobs.found import Found, is_one_row
from assocmeasures.jobs.listing import LISTING, WANTED, Listing, Wanted
from assocmeasures.search.entries import matches_nothing, search_entries
from assocmeasures.search.frequent_runs import with_other_runs
from assocmeasures.search.hits import find_hits
from assocmeasures.search.query import Query
from assocmeasures.search.units import node_numbers, rows_with, stopped_units
from assocmeasures.tables.frequency_lists.own_lists import ALL_NGRAMS, SELECTED_BY
from assocmeasures.tables.results.record import job_function, stamped
from assocmeasures.tables.word_lists.pools import Pool


@job_function
def frequencies(
    corpus: CorpusLike,
    *,
    stopwords: Words | None = None,
    wanted: Wanted = WANTED,
    listing: Listing = LISTING,
    resources: Resources = RESOURCES,
    client: object = None,
) -> pa.Table:
    """The words or phrases of a `Corpus` or a path, commonest first: `word f per_million`.

    The options are those of `assoc frequencies`.
    """
    with OpenCorpus.using(
        corpus, resources, jobs=listing.jobs, client=client, stopwords=stopwords
    ) as opened:
        _check_documents(opened, listing)
        entries = [] if wanted.node is None else search_entries(opened, wanted.node, "--node")
        count = partial(_count, wanted=wanted, listing=listing, entries=entries)
        groups = None if listing.by is None else opened.groups(listing.by)
        lists = groups.each(lambda _, part: count(part)) if groups else {0: count(opened)}
    _describe(opened, list(lists.values()), wanted, listing, entries)
    if wanted.is_of_entries:
        every = _every_row(lists.values(), entries)
        lists = {group: found.with_zeros(every) for group, found in lists.items()}
    limits = {name: getattr(listing, name) for name in ("min_freq", "min_docs", "top", "jobs")}
    engine = Engine(SampleScoring("frequency", **limits))
    tables = {
        group: engine.score([_rows(opened, found, wanted, listing)]).drop_columns("frequency")
        for group, found in lists.items()
    }
    if not wanted.is_of_entries and wanted.pattern is None:  # Hits need have no stop word.
        opened.stop_list.warn_if_unmet()
    result = engine.conclude(groups.stacked(tables) if groups else tables[0], summarise=False)
    picking = {"node": entries, "min-docs": listing.min_docs > 1, "stopwords": opened.stop_list}
    if options := [name for name, is_given in picking.items() if is_given]:
        result = result.append_column(SELECTED_BY, pa.repeat(" and ".join(options), len(result)))
    settings = vars(wanted) | vars(listing) | {"node": [entry.label for entry in entries]}
    del settings["jobs"]
    settings["pools"] = {e.label: e.words for e in entries if is_one_row(e)}
    settings["rows_before_top"] = engine.rows_before_top
    return stamped(result, "frequencies", corpus=opened.settings(), **settings)


def _check_documents(text: OpenCorpus, listing: Listing) -> None:
    if listing.needs_documents and (unit := text.reading.documents) in ("none", "stretch"):
        flag = "--dispersion" if listing.dispersion else "--min-docs"
        raise UsageError(
            f"{flag} counts real documents, and cannot be combined with --documents {unit}: "
            "give --documents file, block or line, or leave it out."
        )


def _count(text: OpenCorpus, wanted: Wanted, listing: Listing, entries: list[Pool]) -> Found:
    if wanted.is_of_entries:
        return Found.of_hits(find_hits(text, Query(entries)), entries)
    found = Found.of_blocks(text, wanted, listing)
    if not entries:
        return found
    rows = rows_with(entries, found.words, are_phrases=True)
    return replace(found, nodes=node_numbers(entries, rows, len(found.f)))


def _every_row(lists: Iterable[Found], entries: list[Pool]) -> dict[str, int]:
    """What any group has, and the entries that none has, each with the number of its entry."""
    rows: dict[str, int] = {}
    for found in lists:
        assert found.nodes is not None
        rows.update(zip(found.words.to_pylist(), found.nodes.tolist(), strict=True))
    absent = _absent(entries, pa.array(rows, pa.large_string()), are_phrases=False)
    numbers = {entry: number for number, entry in reversed(list(enumerate(entries)))}
    return rows | {entry.label: numbers[entry] for entry in absent}


def _absent(entries: list[Pool], words: pa.Array, are_phrases: bool) -> list[Pool]:
    sought = [Pool((e.label,)) if is_one_row(e) and not are_phrases else e for e in entries]
    rows = rows_with(sought, words, are_phrases)
    return [entry for entry, own in zip(entries, rows, strict=True) if not len(own)]


def _describe(
    text: OpenCorpus, lists: list[Found], wanted: Wanted, listing: Listing, entries: list[Pool]
) -> None:
    total = sum(int(found.f.sum()) for found in lists)
    if wanted.is_of_entries or wanted.pattern is not None:
        note(f"{counted(total, 'hit')}.")
    elif listing.by is None:
        noun = "distinct phrase" if wanted.are_phrases else "distinct word"
        [found] = lists
        note(f"{counted(found.runs.distinct if found.runs else len(found.words), noun)}.")
    if wanted.pattern is not None and not total:
        warn(matches_nothing(text.name))
    elif entries:
        words = pa.concat_arrays([found.words for found in lists]).unique()
        if absent := [entry.label for entry in _absent(entries, words, wanted.are_phrases)]:
            place = "No phrase that was counted in" if wanted.are_phrases else "No text of"
            warn(f"{place} {text.name} has {listed(absent)}: check the spelling.")
    if listing.needs_documents and max(found.documents for found in lists) < 2:
        warn_of_one_document("Each group" if listing.by else text.name)


def _rows(text: OpenCorpus, found: Found, wanted: Wanted, listing: Listing) -> Rows:
    words, f = found.words, found.f
    columns = {"word": words, "f": f, "per_million": f * 1e6 / found.tokens}
    if listing.needs_documents:
        columns["docs"] = found.docs
    if listing.dispersion:
        assert found.dp is not None
        columns["dp"] = float_column(found.dp)
    if wanted.ngram > 1:
        columns[ALL_NGRAMS] = constant(int(f.sum()), len(f))
    stopped = stopped_units([text], words, wanted.are_phrases)
    return Rows(
        pa.table(columns),
        ["word"],
        f,
        lambda i: (f[i], 0, 0, 1),
        wanted=None if found.nodes is None else found.nodes >= 0,
        stopped=with_other_runs(stopped, words) if found.runs else stopped,
        omitted=found.runs.omitted if found.runs else 0,
        documents=found.docs,
        nodes=found.nodes,
    )
