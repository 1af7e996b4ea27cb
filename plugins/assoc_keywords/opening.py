"""Finds the files of a side, and whether they are text or frequency lists."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import cast

from assoc_keywords.lists import Lists
from assoc_keywords.options import Sides
from assoc_keywords.selections import selected_reference, two_selections
from assocmeasures import InputError, UsageError
from assocmeasures.base import EncodingError, counted, listed, note
from assocmeasures.corpus import Contents, CorpusLike, files_of, unpack, with_files
from assocmeasures.tables import is_table, read_frequency_list

_MOST_LOOKED_AT = 100
"""Looking at every file of a corpus would take longer than counting it."""


@dataclass(frozen=True)
class Opened:
    """`lists` are its frequency lists, as files or tables. A side that is text has none."""

    role: str
    contents: Contents
    lists: list[object]
    size: int | None
    left_out: int = 0

    def read_lists(self, ngram: int) -> Lists:
        reading, name = self.contents.reading, f"the {self.role}"
        try:
            with reading_side(self.role):
                parts = [
                    read_frequency_list(
                        given,
                        reading.encoding,
                        name,
                        skip_invalid=reading.skip_invalid,
                        ngram=ngram,
                    )
                    for given in self.lists
                ]
        except InputError as error:
            if not self.contents.sources:
                raise
            raise InputError(
                f"{error} If it is running text, use --{self.role}-format text."
            ) from None
        return Lists.of(self.contents.reader.name, self.role, parts, self.size)


@contextmanager
def reading_side(role: str) -> Iterator[None]:
    """Names the option that concerns one side alone."""
    try:
        yield
    except EncodingError as error:
        if role == "reference":
            raise EncodingError(
                f"{error} For the reference alone, use --reference-encoding."
            ) from None
        raise


def _are_lists(contents: Contents, role: str, ngram: int) -> bool:
    """A file that could be either is what the others are."""
    sources = contents.sources
    text = next((s for s in sources if contents.is_list(s, ngram) is False), None)
    if text is None:
        if sources and not any(contents.is_list(source, ngram) for source in sources):
            raise InputError(
                f"{sources[0].name} could be a frequency list or a text. Say which with "
                f"--{role}-format list or --{role}-format text."
            )
        return True
    unusual = [source for source in sources if source.suffix != text.suffix]
    for source in dict.fromkeys(sources[:_MOST_LOOKED_AT] + unusual[:_MOST_LOOKED_AT]):
        if source is text:
            continue
        # A text of one line, such as "Chapter 1", may pass for a list.
        if contents.is_list(source, ngram) and source.start(1 << 12).strip().count(b"\n"):
            raise InputError(
                f"The {role} has both a frequency list, {source.name}, and a text, {text.name}. "
                f"Name the lists alone or the texts alone, or use --{role}-format text if all "
                "are texts."
            )
    return False


def _without_target(reference: Contents, target: Contents, options: Sides) -> tuple[Contents, int]:
    """So that one novel can stand against its folder. It also gives the files left out."""
    if reference.reading.column != target.reading.column:
        return reference, 0  # Two columns of one table are different texts.
    own, others = files_of(target, reference), files_of(reference, target)
    if not (shared := [name for key, (_, name) in others.items() if key in own]):
        return reference, 0
    name = reference.reader.name
    if not (rest := [number for key, (number, _) in others.items() if key not in own]):
        remedy = (
            "Leave out the reference, and --by sets each group against the rest."
            if options.by
            else "Give a reference with other texts, or a target that is only a part of it."
        )
        raise InputError(
            f"Every file of the reference, {name}, is in the target, so nothing is left to "
            f"compare it with. {remedy}"
        )
    if options.reference_includes_target and len(shared) < len(own):
        outside = next(file for key, (_, file) in own.items() if key not in others)
        raise InputError(
            f"{name} has some files of the target, but not {outside}: leave out "
            "--reference-includes-target. The files that both have are left out in any case."
        )
    files, names = counted(len(shared), "file"), listed(shared, 5)
    note(f"Left out of the reference, as part of the target: {files} ({names}).")
    return with_files(reference, rest), len(shared)


def _open(given: object, options: Sides, ngram: int, target: Opened | None = None) -> Opened:
    """The target, or the reference of one."""
    role, kind, size = "target", options.target_format, options.target_size
    if target:
        role, kind, size = "reference", options.reference_format, options.reference_size
    if isinstance(given, Mapping) or is_table(given):
        if kind == "text":
            raise InputError(f"The {role} is a table: make it text with Corpus.from_table.")
        if target and options.reference_where:
            raise InputError("The reference is a frequency list: leave out --reference-where.")
        return Opened(role, Contents.of_list(f"the {role}"), [given], size)
    contents = unpack(cast(CorpusLike, given))
    left_out = 0
    if target:
        contents = selected_reference(contents, target.contents, options)
        if contents.sources and (encoding := options.reference_encoding):
            contents = contents.reread(replace(contents.reading, encoding=encoding))
        if not contents.unless:
            contents, left_out = _without_target(contents, target.contents, options)
    reading, sources = contents.reading, contents.sources
    is_list = kind == "list" or (
        kind == "auto"
        and reading.input_format != "text"
        and not contents.has_text_column()
        and _are_lists(contents, role, ngram)
    )
    if not (is_list and sources) and (size or kind == "list"):
        raise InputError(
            f"{contents.reader.name} is read as text, whose size is counted: leave out "
            f"--{role}-size, or give a frequency list with --{role}-format list."
        )
    if is_list and sources and reading.where:
        flag = "--reference-where" if target else "--where"
        raise InputError(
            f"{contents.reader.name} is a frequency list, and has no texts to select: "
            f"leave out {flag}."
        )
    return Opened(role, contents, list(sources) if is_list else [], size, left_out)


def open_both(target: object, reference: object, options: Sides, ngram: int) -> list[Opened]:
    sides = [_open(target, options, ngram)]
    if reference is not None:
        with reading_side("reference"):
            sides.append(_open(reference, options, ngram, sides[0]))
    elif options.reference_where or options.by is None:
        if sides[0].lists or not (options.reference_where or sides[0].contents.reading.where):
            raise UsageError(
                "Name a reference, or set some texts against the rest with --where, or each "
                "group with --by."
            )
        one, two = two_selections(sides[0].contents, options)
        sides = [replace(sides[0], contents=one), Opened("reference", two, [], None)]
    if options.by is not None and sides[0].lists:
        raise InputError(f"{sides[0].contents.reader.name} is a frequency list: leave out --by.")
    return (
        list(map(_as_it_is, sides)) if any(s.contents.has_text_column() for s in sides) else sides
    )


def _as_it_is(side: Opened) -> Opened:
    """Where one side is a table of texts, the other may be plain files, without such columns."""
    sources, reading = side.contents.sources, side.contents.reading
    if not sources or side.contents.has_text_column():
        return side
    if not side.lists and side.contents.starts_with_table():
        return side
    document_column = None if reading.metadata is None else reading.document_column
    plain = replace(reading, text_column=None, token_column=None, document_column=document_column)
    return replace(side, contents=side.contents.reread(plain))
