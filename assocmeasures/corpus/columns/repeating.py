"""Names the columns, such as an author, by which several documents may belong together."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from assocmeasures.base.errors import AssocError
from assocmeasures.base.messages import aside
from assocmeasures.corpus.columns.metadata import cells_of_files, open_metadata
from assocmeasures.corpus.index.reader import IndexReader
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.plain.files import TextFiles
from assocmeasures.corpus.plain.texts import TableTexts
from assocmeasures.corpus.reader import Reader
from assocmeasures.corpus.tagged.formats import VERTICAL
from assocmeasures.corpus.tagged.reading import TaggedFiles
from assocmeasures.corpus.tagged.tokens import ELEMENTS
from assocmeasures.corpus.token_lists import TableTokens
from assocmeasures.tables.opening.cells import cell_text
from assocmeasures.text.blocks import DOCUMENT, SENTENCE

# Each takes about a tenth of a second to read.
_ROWS = 10_000
_TOKENS = 30_000

Values = Mapping[str, str]


def repeating_columns(reader: Reader, reading: Reading) -> list[str]:
    """The columns in which the first documents have several values, and some share one.

    It serves a hint, so a fault in the corpus is left for the job to report.
    """
    names: list[str] = []
    for documents in (_own_values(reader, reading), _metadata_values(reader, reading)):
        with suppress(AssocError, OSError, ValueError), aside():
            names += _repeating(list(islice(documents, _ROWS)))
    return list(dict.fromkeys(names))


def _repeating(documents: Sequence[Values]) -> Iterator[str]:
    for name in dict.fromkeys(name for values in documents for name in values):
        counts = Counter(value for values in documents if (value := values.get(name, "").strip()))
        if 1 < len(counts) < counts.total():
            yield name


def _own_values(reader: Reader, reading: Reading) -> Iterator[Values]:
    if isinstance(reader, TableTexts | TableTokens):
        yield from _row_values(reader, str(reading.column))
    elif isinstance(reader, TaggedFiles) and reader.format is VERTICAL:
        yield from _element_values(reader)
    elif isinstance(reader, IndexReader):
        yield from reader.stored.first_values(_ROWS)


def _row_values(reader: TableTexts | TableTokens, text_column: str) -> Iterator[Values]:
    for table in reader.rows.tables:
        names = [name for name in table.columns if name and name.lower() != text_column.lower()]
        for batch in table.batches(names) if names else ():
            for row in batch.cells.to_pylist():
                yield {
                    name: cell_text(cell)
                    for name, cell in row.items()
                    if isinstance(cell, str | int | float)
                }


def _element_values(reader: TaggedFiles) -> Iterator[Values]:
    """The attributes of the <text> or <doc> around each document's first token."""
    is_first, seen = True, 0
    for tokens in reader.tokens({ELEMENTS}):
        rows = np.flatnonzero(tokens.kinds != SENTENCE)
        follows_end = np.r_[is_first, tokens.kinds[rows] == DOCUMENT]
        is_first = bool(follows_end[-1])
        for row in rows[follows_end[:-1] & tokens.is_token[rows]]:
            yield {
                f"{element}_{name}": value
                for element, attributes in json.loads(tokens.columns[ELEMENTS][row].as_py())
                for name, value in attributes.items()
                if element.lower() in ("text", "doc")
            }
        if (seen := seen + len(rows)) >= _TOKENS:
            return


def _metadata_values(reader: Reader, reading: Reading) -> Iterator[Values]:
    if reading.metadata is None:
        return
    if isinstance(reader, TableTexts | TableTokens):
        files = [table.name for table in reader.rows.tables]
    elif isinstance(reader, TaggedFiles | TextFiles):
        files = [source.name for source in reader.sources]
    elif isinstance(reader, IndexReader):
        files = reader.stored.files
    else:
        return
    yield from cells_of_files(open_metadata(reading.metadata, reading.encoding), files[:_ROWS])
