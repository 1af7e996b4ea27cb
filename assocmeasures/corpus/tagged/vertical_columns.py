"""Checks that the columns of a vertical file hold what `--columns` calls them."""

import re
from collections.abc import Callable, Collection
from itertools import zip_longest

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import warn
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.tagged.elements import tags_of, unescaped
from assocmeasures.corpus.tagged.spans import sample_of
from assocmeasures.corpus.tagged.tokens import NO_LEMMA
from assocmeasures.engine.options import names_in
from assocmeasures.files.sources import Source

_SAMPLE = 1 << 13
"""Characters, which hold some hundred tokens."""
_LEAST_TOKENS = 3
"""Fewer may all be irregular forms, or numbers."""
_TAG = re.compile(r"[A-Z][^a-z]*")


def check_first_token(source: Source, reading: Reading) -> None:
    """It should have a name for each of its columns."""
    names = names_in(reading.columns)
    sample_of(source, reading)  # What is no text has no columns.
    with source.text(reading.encoding) as file:
        filled = ((number, line.strip()) for number, line in enumerate(file, 1) if line.strip())
        number, line = next((own for own in filled if not tags_of(own[1])), (0, ""))
    fields = unescaped(line).split("\t")
    if len(fields) == 1 and " " in line and len(names) > 1:
        raise InputError(
            f"{source.name}, line {number}: a vertical file has one token a line. "
            "Separate its columns with tabs."
        )
    if len(fields) > len(names):
        shown = " ".join(f"{n}={f}" for n, f in zip_longest(names, fields, fillvalue="?"))
        warn(
            f"{source.name} has {len(fields)} columns, but --columns names {len(names)} "
            f"({shown}). Check that each name is over the right one."
        )


def check_columns(source: Source, reading: Reading, wanted: Collection[str]) -> None:
    """Only the columns that a job uses matter."""
    names = names_in(reading.columns)
    with source.text(reading.encoding) as file:
        lines = file.readlines(_SAMPLE)
    rows = [line.strip().split("\t") for line in lines if not line.lstrip().startswith("<")]
    rows = [cells for cells in rows if len(cells) > max(names.index("word"), 1)]
    if fault := _fault(rows, names, wanted):
        shown = " ".join(f"{name}={cell}" for name, cell in zip(names, rows[0], strict=False))
        raise InputError(
            f"In {source.name}, {fault} ({shown:.120}). Name the file's columns in their order, "
            "as in --columns word,lemma,pos, with _ for one to skip."
        )


def _fault(rows: list[list[str]], names: list[str], wanted: Collection[str]) -> str | None:
    word = names.index("word")
    if len(rows) >= _LEAST_TOKENS and _are_token_numbers([cells[word] for cells in rows]):
        return "the column word holds the tokens' numbers"
    rows = [cells for cells in rows if cells[word].isalpha()]

    def mostly(column: int, test: Callable[[str, str], object]) -> bool:
        pairs = [
            (c[word], c[column]) for c in rows if column < len(c) and c[column] not in NO_LEMMA
        ]
        return len(pairs) >= _LEAST_TOKENS and 2 * sum(bool(test(*p)) for p in pairs) > len(pairs)

    width = max(map(len, rows), default=0)
    like_words = [i for i in range(width) if i != word and mostly(i, _start_alike)]
    if "pos" in wanted and "pos" in names and names.index("pos") in like_words:
        return "the column pos holds words, not tags"
    if "lemma" not in wanted or "lemma" not in names or names.index("lemma") in like_words:
        return None
    # Lemmas in another script are unlike their words too, so there must be a further sign.
    lemma = names.index("lemma")
    others = [i for i in like_words if names[i : i + 1] in ([], ["pos"], ["_"])]
    if mostly(lemma, lambda _, value: _TAG.fullmatch(value)) or (
        others and mostly(lemma, lambda *_: True)
    ):
        return "the column lemma holds tags, not lemmas"
    return None


def _start_alike(word: str, value: str) -> bool:
    """As a word and its lemma mostly do, and a word and its tag hardly ever."""
    return word.casefold()[:2] == value.casefold()[:2]


def _are_token_numbers(values: list[str]) -> bool:
    return all(map(str.isdecimal, values)) and values[:2] in (["0", "1"], ["1", "2"])
