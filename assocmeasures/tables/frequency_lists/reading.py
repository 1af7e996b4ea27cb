"""Reads a list of words and their counts, whichever program wrote it."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Ints, to_numpy
from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted, note
from assocmeasures.files.sources import Source
from assocmeasures.tables.frequency_lists.columns import find_columns, keywords_fault
from assocmeasures.tables.frequency_lists.list_or_prose import (
    ListOrText,
    looks_like_list,
    may_be_entries,
)
from assocmeasures.tables.frequency_lists.outline import is_comment, lacks_entries, outline
from assocmeasures.tables.frequency_lists.sample import Sample
from assocmeasures.tables.frequency_lists.sizes import RATE_NAME, Size, list_size, size_in_title
from assocmeasures.tables.opening.count_table import CountTable
from assocmeasures.tables.opening.formats import open_grid
from assocmeasures.tables.opening.grid import START_ROWS, Row
from assocmeasures.tables.opening.numerals import is_number, matches
from assocmeasures.tables.opening.totals import cells_of, is_total_line, says_total
from assocmeasures.tables.opening.typed_tables import (
    first_rows,
    is_json_mapping,
    json_mapping,
    typed_format,
    typed_table,
)
from assocmeasures.tables.results.writers import as_text

_BNC_TOTAL = "!!WHOLE_CORPUS"
_MARKUP = re.compile(r"<\w.*>")
"""As a vertical file starts."""
_ABOVE_KEYWORDS = re.compile(r"#(Keyword (Types|Tokens)|Types Before Cut):")
"""AntConc 3 gives its keywords no header, but these lines."""


@dataclass(frozen=True)
class FrequencyList:
    name: str
    words: pa.Array
    """As spelt in the file, with any repeats."""
    counts: Ints
    size: int
    size_origin: str
    """Ends the sentence "Its size, 20,000, is ..."."""
    how: str
    size_is_known: bool
    """Whether the file states its size, or its rates give it. If not, it is the counts' sum."""


@dataclass(frozen=True)
class _Opened:
    """A list as a table whose columns are named by `Sample.label`."""

    table: CountTable
    sample: Sample
    words: list[str]
    count: str
    how: str
    stated: Size | None = None


def is_frequency_list(source: Source, encoding: str, ngram: int = 1) -> bool:
    """By the file's start. A file that cannot be read is left to the reader of corpora.

    Raises:
        ListOrText: The file could be either.
    """
    try:
        verdict = _verdict(source, encoding, ngram)
    except InputError:
        return False
    if verdict is None:
        raise ListOrText(source.name)
    return verdict


def _verdict(source: Source, encoding: str, ngram: int) -> bool | None:
    if kind := typed_format(source):
        is_mapping = kind == "JSON" and is_json_mapping(source, encoding)
        return is_mapping or looks_like_list(_sample_of(first_rows(source, kind, encoding)), ngram)
    grid = open_grid(source, encoding)
    if any(_MARKUP.fullmatch(row.text) for row in grid.start[:1]):
        return False
    if lacks_entries(grid):
        return True
    found = outline(grid, start_only=True)
    verdict = looks_like_list(found.sample, ngram) if found else False
    # A list with a long preface, or with many faulty rows, shows no column of numbers.
    if verdict is False and not (found and found.sample.numeric) and may_be_entries(grid.start):
        return None
    return verdict


def read_frequency_list(
    given: Source | object, encoding: str, name: str, *, skip_invalid: bool = False, ngram: int = 1
) -> FrequencyList:
    """From a file; or from a table in memory or a mapping, which messages call `name`.

    With `ngram`, so many columns of words may make up a phrase.
    """
    if isinstance(given, Source) and not typed_format(given):
        opened = _open_text(given, encoding, skip_invalid, ngram)
    else:
        opened = _open_typed(given, encoding, name, ngram)
    word, count, sample = opened.words[0], opened.count, opened.sample
    table, counts = opened.table.valid(lambda rows: rows.counts(count), skip_invalid)
    totals = _total_rows(table, word, counts)
    stated = opened.stated or _size_of_pairs(table, opened.words)
    if totals.any():
        stated = stated or Size(int(counts[totals].max()), "stated in its row of totals")
    if (empty := to_numpy(pc.equal(table.labels(word), "")) & ~totals).any():
        note(f"Left out of {table.name}: {counted(int(empty.sum()), 'row')} with no word.")
    if (unwanted := totals | empty).any():
        table, counts = table.without(unwanted), counts[~unwanted]
    named = [i for i, name in enumerate(sample.keys) if RATE_NAME.search(name)]
    rates = named if any(sample.keys) else sample.numeric
    others = [label for i in rates if (label := sample.label(i)) not in (*opened.words, count)]
    size = list_size(table, count, counts, stated, others)
    parts = list(map(table.labels, opened.words))
    words = pc.binary_join_element_wise(*parts, " ") if len(parts) > 1 else parts[0]
    words = words.cast(pa.large_string()).combine_chunks()
    how = f"words in the column {' + '.join(opened.words)} and counts in {count}, {opened.how}"
    return FrequencyList(table.name, words, counts, size.tokens, size.origin, how, size.is_known)


def _size_of_pairs(table: CountTable, words: list[str]) -> Size | None:
    """A result of `collocations` has its size in each row, however it was cut."""
    if len(words) < 2 or not (table.find("f1") and (name := table.find("N"))):
        return None
    sizes = np.unique(table.counts(name))
    return Size(int(sizes[0]), f"stated in its column {name}") if len(sizes) == 1 else None


def _sample_of(table: pa.Table) -> Sample:
    start = table.slice(0, START_ROWS)
    columns = [as_text(column.combine_chunks()).to_pylist() for column in start.columns]
    # pandas numbers the columns that have no name.
    return Sample(["" if name.isdecimal() else name for name in table.column_names], columns)


def _open_typed(given: Any, encoding: str, name: str, ngram: int) -> _Opened:
    in_file = isinstance(given, Source) and typed_format(given) == "JSON"
    if in_file and is_json_mapping(given, encoding):
        given, name = json_mapping(given, encoding), given.name
    if hasattr(given, "items") and not hasattr(given, "columns"):  # A mapping, or a pandas Series.
        entries = list(given.items())
        try:
            given = pa.table({"word": [w for w, _ in entries], "count": [f for _, f in entries]})
        except (pa.ArrowException, OverflowError):
            raise InputError(f"Cannot read {name}: map each word, a string, to a count.") from None
    table, how = typed_table(given, encoding, name)
    sample = _sample_of(table.table)
    words, count = find_columns(sample, table.name, ngram)
    labelled = table.table.rename_columns([sample.label(i) for i in range(len(sample.names))])
    labels, how = list(map(sample.label, words)), "JSON" if in_file else how
    return _Opened(replace(table, table=labelled), sample, labels, sample.label(count), how)


def _open_text(source: Source, encoding: str, skip_invalid: bool, ngram: int) -> _Opened:
    if (found := outline(grid := open_grid(source, encoding), start_only=False)) is None:
        is_header = lacks_entries(grid) and len(grid.start) == 1
        cause = "has a header and no rows" if is_header else "is no frequency list"
        raise InputError(f"{source.name} {cause}: give each line a word and its count.")
    grid, sample = found.grid, found.sample
    if any(_ABOVE_KEYWORDS.match(row.text) for row in found.above):
        raise keywords_fault(source.name)
    words, count = find_columns(sample, source.name, ngram)
    if sample.titles:
        note(f"The entries of {grid.name} start in line {found.first_line}; titles are left out.")
    # A row may stop early, unless a missing cell could move another number under the count.
    later = [cells for i, cells in enumerate(sample.columns) if i > count and i not in words]
    may_shift = any(is_number(cell) for cells in later for cell in cells)
    least = len(sample.names) if may_shift else max(*words, count) + 1
    body = grid.body(found.first_line, least, len(sample.names))
    stated = next(filter(None, map(size_in_title, found.above + body.ragged[-3:])), None)
    if body.ragged and is_total_line(last := body.ragged[-1]) and not size_in_title(last):
        stated = stated or size_in_title(Row(last.line, ["size:", last.filled[-1]]))
        body.ragged.pop()
    body.ragged[:] = [row for row in body.ragged if not (is_comment(row) or size_in_title(row))]
    labels = [sample.label(i) for i in range(len(sample.names))]
    table = grid.table(body, labels, skip_invalid)
    table = _without_comments(table, labels[count])
    return _Opened(table, sample, [labels[i] for i in words], labels[count], grid.how, stated)


def _without_comments(table: CountTable, count: str) -> CountTable:
    """Comments that happen to have as many cells as the rows around them."""
    marked = np.flatnonzero(to_numpy(pc.starts_with(table.table.column(0), "#")))
    marked = marked[~matches(table.labels(count).take(marked), r"-?\d.*")]
    comments = np.zeros(len(table.table), bool)
    comments[marked] = [len(" ".join(cells_of(table, row)).split()) > 2 for row in marked.tolist()]
    return table.without(comments) if comments.any() else table


def _total_rows(table: CountTable, word: str, counts: Ints) -> Bools:
    words = table.labels(word)
    totals = to_numpy(pc.equal(words, _BNC_TOTAL)).copy()
    for row in {0, len(counts) - 1} if len(counts) > 1 else ():
        label, count, others = words[row].as_py(), counts[row], np.delete(counts, row)
        if not label or is_number(label):
            is_sum = not label and count == others.sum()
            totals[row] |= is_sum or any(map(says_total, cells_of(table, row)))
        elif label.isalpha() and label.islower():  # As the word "total" is spelt.
            totals[row] |= says_total(label) and row > 1 and count >= others.sum()
        else:
            totals[row] |= says_total(label) and count > others.max()
    return totals
