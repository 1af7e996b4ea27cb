"""The public face of a corpus. What only some inputs need is imported when they are met."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeAlias

from assocmeasures.base import messages
from assocmeasures.base.errors import MissingFileError, UsageError
from assocmeasures.base.flags import flat_options
from assocmeasures.base.messages import aside, listed
from assocmeasures.corpus.columns.selection import Choice
from assocmeasures.corpus.conditions import conditions_in
from assocmeasures.corpus.lookup import LooksUp
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.reader import TEXT, Reader, Records
from assocmeasures.corpus.readers import file_reader, table_reader, text_reader
from assocmeasures.engine.options import Words
from assocmeasures.files import folders
from assocmeasures.files.finding import all_sources, opened, shown_name
from assocmeasures.files.indexes import is_index
from assocmeasures.files.skipping import Skipped
from assocmeasures.files.sources import PathLike, Source, identity_of
from assocmeasures.tables.opening.streams import is_table
from assocmeasures.tables.word_lists.pools import Pool
from assocmeasures.tables.word_lists.reading import read_stop_list

Paths: TypeAlias = PathLike | Iterable[PathLike]


class _TableReading(Reading):
    """The default column of texts gives way to a column of tokens."""

    def __post_init__(self) -> None:
        if self.token_column is not None and self.text_column == "text":
            object.__setattr__(self, "text_column", None)
        super().__post_init__()


_FROM_TABLE = _TableReading(text_column="text")


@dataclass(frozen=True)
class Contents:
    """The insides of a corpus, which are not for the public.

    Args:
        sources: The files that the reader reads, if any.
        choice: What `--where` has still to choose among the reader's records.
        files: All its files, also those that `--where` has left out, which may be unopened.
        unless: The conditions of the other side of a comparison, whose texts it does not have.
    """

    reader: Reader
    reading: Reading
    stop_list: list[Pool]
    sources: list[Source]
    choice: Choice = field(default_factory=Choice)
    files: list[Source] = field(default_factory=list)
    unless: tuple[str, ...] = ()

    @classmethod
    def of(cls, reader: Reader, reading: Reading, sources: Iterable[Source] = ()) -> "Contents":
        if isinstance(reading.lemmas, str):  # A frequency list does not open it.
            folders.remember_file(reading.lemmas)
        if is_table(reading.metadata):  # A stream can be read only once.
            from assocmeasures.tables.opening.opener import table_in_python

            reading = replace(reading, metadata=table_in_python(reading.metadata, "the metadata"))
        stop_list = read_stop_list(reading.stopwords, reading.encoding, reading.skip_invalid)
        sources, choice = list(sources), Choice(reading.conditions)
        return cls(reader, replace(reading, stopwords=None), stop_list, sources, choice, sources)

    @classmethod
    def of_list(cls, name: str) -> "Contents":
        """No text, but the default spelling, for a frequency list in memory."""
        from assocmeasures.corpus.plain.files import TextFiles

        return cls.of(TextFiles(name, [], Reading()), Reading())

    @classmethod
    def of_files(
        cls, name: str, sources: list[Source], reading: Reading, choice: Choice | None = None
    ) -> "Contents":
        """With a `choice`, the files may be unopened, and those that it leaves out stay so."""
        if isinstance(reading.metadata, str | os.PathLike):  # It may lie in the corpus's folder.
            metadata = os.path.realpath(os.path.expanduser(reading.metadata))
            folders.remember_file(os.fspath(reading.metadata))
            if os.path.isfile(metadata):
                messages.current_call().listener.reading(metadata, os.fspath(reading.metadata))
                identity = identity_of(metadata)
                sources = [source for source in sources if source.identity != identity] or sources
        if choice is None:
            return cls.of(file_reader(name, sources, reading), reading, sources)

        from assocmeasures.corpus.columns.choosing_files import chosen_files

        def records_of(file: Source, columns: Sequence[str]) -> Records:
            return file_reader(name, opened([file], False), reading).records(columns)

        kept, rest = chosen_files(name, sources, reading, choice, records_of)
        kept = opened(kept, reading.skip_invalid)
        contents = cls.of(file_reader(name, kept, reading), reading, kept)
        return replace(contents, choice=rest, files=sources, unless=choice.unless)

    def choosing(self, choice: Choice) -> "Contents":
        """Of all its texts, those of another choice than its own."""
        reading = replace(self.reading, where=choice.where)
        if len(self.files) < 2:
            return replace(self, reading=reading, choice=choice, unless=choice.unless)
        chosen = Contents.of_files(self.reader.name, self.files, reading, choice)
        reader = self.reader if chosen.sources == self.sources else chosen.reader
        return replace(chosen, reader=reader, stop_list=self.stop_list)

    @property
    def is_plain(self) -> bool:
        """Whether it is running text, which a tokenizer cuts up, or an index of such text."""
        return getattr(self.reader, "kind", None) == TEXT

    @property
    def is_index(self) -> bool:
        return isinstance(self.reader, LooksUp)

    def starts_with_table(self) -> bool:
        from assocmeasures.tables.opening.text_tables import is_named_as_table

        return is_named_as_table(self.sources[0])

    def has_text_column(self) -> bool:
        from assocmeasures.tables.opening.text_tables import open_text_table

        column, encoding = self.reading.column, self.reading.encoding
        return (
            column is not None
            and not self.is_index
            and all(
                open_text_table(source, encoding, column).has(column) for source in self.sources[:1]
            )
        )

    def is_list(self, source: Source, ngram: int) -> bool | None:
        """Whether one of its files is a frequency list, or None if it could be either."""
        from assocmeasures.corpus.tagged.formats import format_of
        from assocmeasures.tables.frequency_lists.reading import is_frequency_list

        if format_of(source.suffix, Reading()):
            return False
        return is_frequency_list(source, self.reading.encoding, ngram)

    def reread(self, reading: Reading) -> "Contents":
        """The same files under other options."""
        again = Contents.of_files(self.reader.name, self.sources, reading)
        return replace(self, reader=again.reader, reading=again.reading, sources=again.sources)

    def respelt(self, reading: Reading) -> "Contents":
        """The same plain text, cut into words in another way."""
        from assocmeasures.corpus.index.opening import check_respelling
        from assocmeasures.corpus.index.reader import IndexReader
        from assocmeasures.corpus.plain.plain_text import PlainText

        if isinstance(self.reader, IndexReader):
            check_respelling(self.reader, reading)
            return self
        assert isinstance(self.reader, PlainText)
        with aside():  # The notes on any lemmas were given when it was opened.
            return replace(self, reader=self.reader.respelt(reading), reading=reading)

    def question_reader(self) -> Reader:
        reader = self._valid_reader()
        return getattr(reader, "for_one_question", lambda: reader)()

    def _valid_reader(self) -> Reader:
        """Under `--skip-invalid`, each file is read through first: counts cannot be taken back."""
        if not self.reading.skip_invalid or not self.sources:
            return self.reader
        name, skipped, valid = self.reader.name, Skipped(allowed=True), []
        with aside():
            reader = file_reader(name, self.sources, self.reading)
            for source in self.sources:
                with skipped.if_invalid():
                    reader.check(source)
                    valid.append(source)
            reader = file_reader(name, valid or self.sources, self.reading)
        skipped.report("file", any_left=bool(valid))
        return reader


def _listed_paths(given: Any) -> Iterable[Any]:
    """A pandas table would yield the names of its columns."""
    is_many = isinstance(given, Iterable) and not isinstance(given, str) and not is_table(given)
    return given if is_many else [given]


def _is_like_text(name: str) -> bool:
    """Several words that name no file, and have neither a folder, a wildcard nor an ending."""
    is_like_path = re.search(r"[/\\*\[]|\?.*\?|\.\w+$", name)
    return len(name.split()) > 1 and not is_like_path and not os.path.lexists(name)


def _open_paths(paths: Iterable[Paths], reading: Reading) -> Contents:
    flat = [path for some in paths for path in _listed_paths(some)]
    if not flat or not all(isinstance(path, str | os.PathLike) for path in flat):
        raise UsageError(
            "A corpus is one or more paths. For text in memory, use Corpus.from_texts, "
            "Corpus.from_tokens or Corpus.from_table."
        )
    for path in flat:
        if isinstance(path, str) and _is_like_text(path):
            raise MissingFileError(
                f"There is no file {path!r:.60}. If that is the text itself, give a list of such "
                "strings to Corpus.from_texts."
            )
    if indexes := [os.fspath(path) for path in flat if is_index(path)]:
        if len(flat) > 1:
            raise UsageError(
                f"{indexes[0]} is an index, which cannot be joined with other files. Give it "
                "alone, or make one index of all the texts."
            )
        from assocmeasures.corpus.index.opening import open_index

        reader = open_index(indexes[0], reading)
        return Contents.of(reader, reader.reading)
    name = listed(list(dict.fromkeys(map(shown_name, flat))), 3)
    sources = all_sources(flat, reading.skip_invalid, bool(reading.where))
    return Contents.of_files(name, sources, reading, Choice(reading.conditions) or None)


class Corpus:
    """Text, and how to read it. It can be asked many questions.

    `Corpus("speeches/")` takes files, folders and globs, or `-` for standard input.
    The options are named as the flags of the command line.
    """

    @flat_options
    def __init__(self, *paths: Paths, reading: Reading = Reading()) -> None:
        with messages.new_call() as self._opening:
            self._contents = _open_paths(paths, reading)

    @classmethod
    @flat_options
    def from_texts(cls, texts: Iterable[str], *, reading: Reading = Reading()) -> Self:
        """A corpus of strings, each a document. A generator is read once, and kept on disk."""
        return cls._of(lambda: text_reader(texts, reading), reading)

    @classmethod
    @flat_options
    def from_table(cls, table: object, *, reading: Reading = _FROM_TABLE) -> Self:
        """A corpus of the column `text_column` or `token_column` of a table.

        The table is a path, a pandas or Polars frame, a Hugging Face Dataset, or anything that
        offers Arrow's stream interface. A stream is read once, and kept on disk.
        Each row is a document, and the other columns serve `by` and `document_column`.
        """
        from assocmeasures.tables.opening.opener import table_in_python

        if reading.column is None:
            raise UsageError("from_table needs text_column: name the column that holds the texts.")
        reading = Reading(**vars(reading))
        if isinstance(table, str | os.PathLike):
            return cls(table, **vars(reading))
        opened = table_in_python(table, "the table")
        return cls._of(lambda: table_reader(opened.name, [opened], reading), reading)

    @classmethod
    def from_tokens(
        cls, sentences: Iterable[Iterable[str]], *, stopwords: Words | None = None
    ) -> Self:
        """A corpus of tokens, taken as they are. Each list is a sentence and a document."""
        from assocmeasures.corpus.token_lists import TokenLists

        reading = Reading(tokenizer="whitespace", stopwords=stopwords)
        return cls._of(lambda: TokenLists(sentences), reading)

    @classmethod
    def from_spacy(
        cls,
        docs: Iterable[Any],
        *,
        attribute: str = "word",
        keep_case: bool = False,
        stopwords: Words | None = None,
    ) -> Self:
        """A corpus of spaCy's `Doc` objects, which counts as their annotation in CoNLL-U would."""
        from assocmeasures.corpus.tagged.formats import CONLLU
        from assocmeasures.corpus.tagged.reading import TaggedFiles
        from assocmeasures.corpus.tagging.documents import as_conllu

        reading = Reading(attribute=attribute, keep_case=keep_case, stopwords=stopwords)
        return cls._of(
            lambda: TaggedFiles("the corpus", [as_conllu(docs)], CONLLU, reading), reading
        )

    @classmethod
    def _of(cls, open_reader: Callable[[], Reader], reading: Reading) -> Self:
        corpus = cls.__new__(cls)
        with messages.new_call() as corpus._opening:
            corpus._contents = Contents.of(open_reader(), reading)
        return corpus

    def where(self, *conditions: str) -> Self:
        """Those of its texts that meet all the conditions, such as "gender=F" and "year>=1880"."""
        own = self._contents
        choice = Choice(conditions_in([*own.reading.conditions, *conditions]) or ())
        selected = copy(self)
        with messages.new_call() as selected._opening:
            messages.recall(self._opening)
            selected._contents = own.choosing(choice)
        return selected

    def __repr__(self) -> str:
        where = " and ".join(self._contents.reading.conditions)
        return f"<Corpus: {self._contents.reader.name}{f' where {where}' if where else ''}>"


CorpusLike: TypeAlias = Corpus | Paths


def unpack(corpus: CorpusLike | Contents) -> Contents:
    """What the corpus said when it was opened becomes a part of this call's summary."""
    if isinstance(corpus, Contents):
        return corpus
    opened = corpus if isinstance(corpus, Corpus) else Corpus(corpus)
    messages.recall(opened._opening)
    return opened._contents
