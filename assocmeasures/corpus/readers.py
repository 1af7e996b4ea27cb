"""Chooses the reader for some files or texts. Each is imported only once it is needed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from assocmeasures.base.errors import InputError
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.reader import Reader
from assocmeasures.files.sources import Source, spool

if TYPE_CHECKING:
    from assocmeasures.corpus.plain.files import TextFiles
    from assocmeasures.corpus.plain.texts import TableTexts
    from assocmeasures.corpus.tagged.reading import TaggedFiles
    from assocmeasures.corpus.token_lists import TableTokens
    from assocmeasures.tables.opening.batches import Table


def table_reader(
    name: str, tables: "Sequence[Table | Source]", reading: Reading
) -> "TableTexts | TableTokens":
    from assocmeasures.corpus.plain.texts import TableTexts
    from assocmeasures.corpus.token_lists import TableTokens

    kind = TableTexts if reading.token_column is None else TableTokens
    return kind(name, tables, reading)


def file_reader(
    name: str, sources: list[Source], reading: Reading
) -> "TableTexts | TableTokens | TaggedFiles | TextFiles":
    if reading.column is not None:
        return table_reader(name, sources, reading)
    from assocmeasures.corpus.tagged.formats import TEI, format_of, is_tagged_tei

    readable = [source for source in sources if not source.binary_kind] or sources
    suffixes = {source.suffix: source.name for source in readable}
    formats = {format_of(suffix, reading): name for suffix, name in suffixes.items()}
    if len(formats) > 1:
        raise InputError(
            f"{' and '.join(formats.values())} are in different formats: "
            "give files of one kind, as with a glob such as 'corpus/*.conllu'."
        )
    [kind] = formats
    if not kind and is_tagged_tei(readable, reading):
        kind = TEI
    if kind:
        from assocmeasures.corpus.tagged.reading import TaggedFiles

        return TaggedFiles(name, sources, kind, reading)
    from assocmeasures.corpus.plain.files import TextFiles

    return TextFiles(name, sources, reading)


def text_reader(texts: Iterable[str], reading: Reading) -> Reader:
    from assocmeasures.corpus.plain.texts import Texts, checked_texts, encoded_text
    from assocmeasures.corpus.tagged.formats import format_of
    from assocmeasures.corpus.tagged.lines import TEXT_END
    from assocmeasures.corpus.tagged.reading import TaggedFiles

    if not (kind := format_of("", reading)):
        return Texts(texts, reading)
    with spool("the texts") as (source, file):
        for text, place in checked_texts(texts):
            file.write(encoded_text(text, place).rstrip(b"\r\n") + f"\n{TEXT_END}\n".encode())
    return TaggedFiles("the corpus", [source], kind, replace(reading, encoding="utf-8"))
