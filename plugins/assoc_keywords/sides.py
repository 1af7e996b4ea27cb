"""Opens a side as text or as a frequency list, and makes a list comparable with text."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assoc_keywords.lists import ListCounts, list_counts
from assoc_keywords.options import Sides, Units
from assocmeasures import InputError
from assocmeasures.arrays import Bools, Ints, to_numpy
from assocmeasures.corpus.corpus import Contents, CorpusLike, unpack
from assocmeasures.corpus.job import Job
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.tagged_formats import format_of
from assocmeasures.corpus.tokenizers import CLITICS
from assocmeasures.io.files import Source
from assocmeasures.io.frequency_lists import FrequencyList, is_frequency_list, read_frequency_list
from assocmeasures.io.text_tables import is_named_as_table, open_text_table
from assocmeasures.report import counted, listed, note, warn
from assocmeasures.rows import sums_by_id

if TYPE_CHECKING:
    from assoc_keywords.samples import Sample

_ABOUT = re.compile(r"(?i)(^|[/\\])(read_?me|licen[cs]e|copying|citation)(\.\w+)?$")
_MOST_LISTS = 100


@dataclass(frozen=True)
class Side:
    """`lists` are its frequency lists, as files or tables. A side that is text has none."""

    role: str
    contents: Contents
    lists: list[object]
    size: int | None
    listed: ListCounts | None = None
    includes_target: bool = False


@contextmanager
def reading_side(role: str) -> Iterator[None]:
    """Names the option that concerns one side alone."""
    try:
        yield
    except InputError as error:
        if role == "reference" and "with --encoding" in str(error):
            raise InputError(
                f"{error} For the reference alone, use --reference-encoding."
            ) from None
        raise


def _has_texts(contents: Contents) -> bool:
    column, encoding = contents.reading.text_column, contents.reading.encoding
    return column is not None and all(
        open_text_table(source, encoding, column).has(column) for source in contents.sources[:1]
    )


def _reread(contents: Contents, reading: Reading) -> Contents:
    again = Contents.of_files(contents.reader.name, contents.sources, reading)
    return replace(again, stop_list=contents.stop_list)


def _is_list(source: Source, reading: Reading, ngram: int) -> bool:
    if format_of(source.suffix, Reading()):
        return False
    try:
        return is_frequency_list(source, reading.encoding, ngram)
    except InputError:  # Reading it as text words the fault, or skips the file.
        return False


def _are_lists(sources: list[Source], reading: Reading, ngram: int) -> bool:
    """Looking at every file of a corpus would take longer than counting it."""
    if (text := next((s for s in sources if not _is_list(s, reading, ngram)), None)) is None:
        return True
    other = max(sources[:_MOST_LISTS], key=Source.size) if text is sources[0] else sources[0]
    if other is not text and _is_list(other, reading, ngram):
        warn(
            f"{other.name} looks like a frequency list, but {text.name} does not, so all are read "
            "as text. If the list is meant, name it alone."
        )
    return False


def _open(
    given: object, role: str, kind: str, size: int | None, encoding: str | None, ngram: int
) -> Side:
    if isinstance(given, Mapping) or hasattr(given, "columns"):
        if kind == "text":
            raise InputError(f"The {role} is a table: make it text with Corpus.from_table.")
        return Side(role, Contents.of_list(f"the {role}"), [given], size)
    contents = unpack(cast(CorpusLike, given))
    if encoding and contents.sources:
        contents = _reread(contents, replace(contents.reading, encoding=encoding))
    reading = contents.reading
    sources = [s for s in contents.sources if not _ABOUT.search(s.name)] or contents.sources
    is_list = kind == "list" or (
        kind == "auto"
        and reading.input_format != "text"
        and not _has_texts(contents)
        and _are_lists(sources, reading, ngram)
    )
    if is_list and sources:
        if about := [source.name for source in contents.sources if source not in sources]:
            note(f"Left out, as no frequency list: {listed(about)}.")
        return Side(role, contents, list(sources), size)
    if size or kind == "list":
        raise InputError(
            f"{contents.reader.name} is read as text, whose size is counted: leave out "
            f"--{role}-size, or give a frequency list with --{role}-format list."
        )
    return Side(role, contents, [], size)


def open_sides(target: object, reference: object, options: Sides, ngram: int) -> list[Side]:
    sides = [_open(target, "target", options.target_format, options.target_size, None, ngram)]
    if reference is not None:
        kind, size = options.reference_format, options.reference_size
        with reading_side("reference"):
            sides.append(
                _open(reference, "reference", kind, size, options.reference_encoding, ngram)
            )
    if options.by is not None and sides[0].lists:
        raise InputError(f"{sides[0].contents.reader.name} is a frequency list: leave out --by.")
    return list(map(_as_it_is, sides)) if any(_has_texts(s.contents) for s in sides) else sides


def _as_it_is(side: Side) -> Side:
    """Where one side is a table of texts, the other may be plain files, without such columns."""
    sources, reading = side.contents.sources, side.contents.reading
    if not sources or _has_texts(side.contents):
        return side
    if not side.lists and is_named_as_table(sources[0]):
        return side
    document_column = None if reading.metadata is None else reading.document_column
    plain = replace(reading, text_column=None, document_column=document_column)
    return replace(side, contents=_reread(side.contents, plain))


def _read(side: Side, given: object, ngram: int) -> FrequencyList:
    try:
        reading, name = side.contents.reading, f"the {side.role}"
        return read_frequency_list(
            given, reading.encoding, name, skip_invalid=reading.skip_invalid, ngram=ngram
        )
    except InputError as error:
        hint = f" If it is running text, use --{side.role}-format text." * bool(
            side.contents.sources
        )
        raise InputError(f"{error}{hint}") from None


def opened_sides(target: object, reference: object, options: Sides, units: Units) -> list[Side]:
    """The target and any reference, ready to be counted."""
    sides = open_sides(target, reference, options, units.ngram)
    like = next((side for side in sides if not side.lists), sides[0]).contents
    for number, side in enumerate(sides):
        if side.lists:
            with reading_side(side.role):
                lists = [_read(side, given, units.ngram) for given in side.lists]
            counts = list_counts(side.contents.reader.name, side.role, lists, side.size, like)
            _check_units(counts.name, counts.words, units)
            sides[number] = replace(side, listed=counts)
    if options.reference_includes_target:
        sides[1] = replace(sides[1], includes_target=True)
    return sides


def check_counted(sides: list[Side], words: list[pa.Array], f: list[Ints], units: Units) -> None:
    """Refuse sides whose counts show that they cannot be compared. Each has its own words."""


def list_sample(side: Side, like: Job, units: Units) -> "Sample":
    """A side's lists, with their entries folded as the corpus of `like` is."""
    from assoc_keywords.samples import Sample

    lists = [_read(side, given, units.ngram) for given in side.lists]
    name = side.contents.reader.name
    entries = pa.concat_arrays([own.words for own in lists]).to_pylist()
    counts = np.concatenate([own.counts for own in lists])
    size = side.size or sum(own.size for own in lists)
    if size < counts.sum():
        raise InputError(
            f"The counts of {name} sum to {counts.sum():,}: --{side.role}-size cannot be less."
        )
    origin = (
        f"from --{side.role}-size"
        if side.size
        else listed(list({own.size_origin: 0 for own in lists}))
    )
    note(
        f"Read {name} as a frequency list: {counted(len(counts), 'row')}, {lists[0].how}. "
        f"Its size, {size:,}, is {origin}."
    )
    coded = pa.array(like.fold(entries), pa.large_string()).dictionary_encode()
    words = coded.dictionary
    f = sums_by_id(to_numpy(coded.indices), counts, len(words))
    _check_units(name, words, units)
    if (
        like.reading.tokenizer.lower() != "whitespace"
        and not (is_word := _having(words, r"[\pL\pN]")).all()
    ):
        left_out = listed(sorted(words.filter(~is_word).to_pylist()), 5)
        note(f"Punctuation in {name} gets no row, but is part of its size: {left_out}")
        words, f = words.filter(is_word), f[is_word]
    return Sample.of_counts(name, words, f, size)


def _having(words: pa.Array, expression: str) -> Bools:
    return to_numpy(pc.match_substring_regex(words, expression, ignore_case=True))


def _check_units(name: str, words: pa.Array, units: Units) -> None:
    lengths = to_numpy(pc.count_substring(words, " ")) + 1
    if units.ngram > 1 and 2 * np.count_nonzero(lengths == units.ngram) < len(words):
        raise InputError(
            f"Most entries of {name} do not have {units.ngram} words, as --ngram asks: "
            "give a list of such phrases, or the text itself."
        )
    if units.pattern is not None and (lengths == 1).all():
        warn(f"{name} lists single words, which --pattern cannot select from: compare two texts.")


def _splits_clitics(sample: "Sample") -> int:
    """1 if most stand apart, -1 if most are attached, and 0 if there are none."""
    among = np.flatnonzero(to_numpy(pc.match_substring(sample.words, "'")))
    words, f = sample.words.take(among), sample.spread.f[among]
    clitic = "(" + "|".join(CLITICS) + ")( |$)"
    apart, attached = (f[_having(words, start + clitic)].sum() for start in ("(^| )", "[^ ]"))
    return int(np.sign(apart - attached))


def _only_one_has(samples: list["Sample"], expression: str) -> str | None:
    """The name of the side in which most entries match, unless that is true of both."""
    names = [s.name for s in samples if 2 * _having(s.words, expression).sum() > len(s.words)]
    return names[0] if len(names) == 1 else None


def check_comparable(samples: list["Sample"], units: Units, with_list: bool) -> None:
    """Warn where one side was made in another way than the other."""
    split = list(map(_splits_clitics, samples))
    # A list without any clitics may have lost them, whereas a text just has none.
    if max(split) > 0 and min(split) < (with_list and not units.are_phrases):
        has, lacks = (samples[i].name for i in np.argsort(split)[::-1])
        warn(
            f"{has} splits clitics (is n't, she 's) and {lacks} does not, so such words look like "
            "keywords. Use --split-clitics if a list or a corpus came with them split, and only "
            "then."
        )
    if not with_list:
        return
    if not units.are_phrases and (name := _only_one_has(samples, " ")):
        warn(f"{name} lists phrases: give their length with --ngram.")
    if name := _only_one_has(samples, r".[_/][a-z][^_/ ]{0,7}$"):
        warn(
            f"The entries of {name} seem to end in tags, as the_AT does, so they match no word of "
            "the other side. Remove the tags, or give them a column of their own."
        )
