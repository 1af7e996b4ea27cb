"""Opens a corpus as an index keeps it: every word as it is spelt, with all that is known of it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from assocmeasures.base.errors import InputError, UsageError
from assocmeasures.base.flags import flag_name
from assocmeasures.base.messages import aside, warn
from assocmeasures.corpus.columns.selection import Selection
from assocmeasures.corpus.columns.values import Columns
from assocmeasures.corpus.corpus import Contents
from assocmeasures.corpus.index import records as stored
from assocmeasures.corpus.index.options import OF_THE_QUESTION
from assocmeasures.corpus.index.reader import IndexReader
from assocmeasures.corpus.index.sources import Stamp
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.plain.plain_text import PlainText
from assocmeasures.corpus.plain.texts import TableTexts
from assocmeasures.corpus.reader import TAGGED, TEXT, TOKENS, Needs, Reader, Records, Shard
from assocmeasures.corpus.tagged.formats import WORD_AND_TAG
from assocmeasures.corpus.tagged.reading import TaggedFiles
from assocmeasures.corpus.tagging.tagger import Tagger
from assocmeasures.corpus.token_lists import TableTokens
from assocmeasures.counting.budget import Budget
from assocmeasures.registry.hookspecs import Tokenizer

_DEFAULT = Reading()


def _refuse_question(contents: Contents) -> None:
    if isinstance(contents.reader, IndexReader):
        raise UsageError(f"{contents.reader.name} is an index already: give the texts themselves.")
    given = vars(contents.reading) | {"stopwords": contents.stop_list or None}
    for name in OF_THE_QUESTION:
        if given[name] != getattr(_DEFAULT, name):
            raise UsageError(
                f"{flag_name(name)} is not stored in an index, which serves any question. Leave it "
                "out here, and give it to the command that reads the index."
            )


def _all_columns(
    reader: Reader, reading: Reading, wanted: Sequence[str]
) -> tuple[Columns, list[str]]:
    """With the names of those that can be stored. A nested one is stored by its dotted names."""
    names = Columns.read(reader, reading, []).names
    if isinstance(reader, TableTexts | TableTokens):
        names += (name for table in reader.rows.tables for name in table.names)
        text = f"{reading.column}.".lower()
        names = [name for name in names if not text.startswith(f"{name}.".lower())]
        paths = [table.path(name) for table in reader.rows.tables for name in table.names]
        outer = {".".join(path[:depth]) for path in paths for depth in range(1, len(path))}
        names = [name for name in names if name not in outer]
    names = list(dict.fromkeys(filter(None, names)))
    if not isinstance(reader, TableTexts | TableTokens):
        return Columns.read(reader, reading, [*names, *wanted]), names
    if not reading.skip_invalid:  # It would let one column's faults empty all of a row's cells.
        with suppress(InputError):
            return Columns.read(reader, reading, [*names, *wanted]), names
    records = reader.records(wanted)
    cells = dict(records.columns)
    for name in names[:]:
        try:
            cells |= reader.records([name]).columns
        except InputError as fault:
            names.remove(name)
            warn(f"The index has no column {name}. {fault}")
    return Columns(reader.name, replace(records, columns=cells), reading), names


class Original:
    """The corpus that is to be saved.

    Args:
        reading: As the user gave it.
        documents: What the records' documents are. Others are found by marks.
        kept: The numbers of the records that `--where` keeps.
        columns: For each name, where it comes from and each record's value.
    """

    def __init__(self, contents: Contents, tagger: Tagger | None = None) -> None:
        _refuse_question(contents)
        self.tagger = tagger
        self.kind: str
        self.reading, self._sources, self.documents = contents.reading, contents.sources, "auto"
        self._whole = self._as_spelt(contents)
        self.records: Records | None = None
        self.columns: dict[str, tuple[str, list[str]]] = {}
        self.reader, self.kept = self._whole, np.empty(0, np.intp)
        if contents.sources or self.reading.column is not None or self.kind == TAGGED:
            self._read_records(contents)
        elif contents.choice:
            self._whole.records([])  # It says why there is nothing to select by.
        self.attributes = self._attributes()

    def shards(self, budget: Budget) -> list[Shard]:
        """With a tagger, this is the long step, after which the attributes are known."""
        if not self.tagger:
            return self.reader.shards(budget.threads, Needs(tuple(self.attributes), places=True))
        text = self.tagger.run(self.reader, budget.threads, budget.room)
        self.kind, self.attributes = TAGGED, text.attributes
        return text.shards()

    @property
    def marks(self) -> list[str]:
        """The values of `--documents` that the marks can give, once the text has been read."""
        if isinstance(self._whole, PlainText):
            return ["block"] if self._whole.has_wrapped_text else ["block", "line"]
        if isinstance(self._whole, TaggedFiles):  # Its marks end sentences, which may share a line.
            return [] if self._whole.format is WORD_AND_TAG else ["line"]
        has_cells = isinstance(self._whole, TableTokens) and not self._whole.has_lists
        return [] if has_cells else ["line"]

    def describe(self) -> str:
        if not self.tagger:
            return self._whole.describe()
        parts = self._whole.describe().split("; ")
        return "; ".join(
            f"tagged by {self.tagger.name}" if " tokenizer, " in part else part for part in parts
        )

    def _as_spelt(self, contents: Contents) -> Reader:
        reader, given = contents.question_reader(), self.reading.documents
        reading = replace(self.reading, keep_case=True, documents="auto")
        if isinstance(reader, PlainText):
            self.kind = TEXT
            if given == "line":
                reader.shards(1, Needs())  # It refuses text that is hard-wrapped.
                reading = replace(reading, line_breaks="boundary")
            if self.tagger:  # Scripts without spaces are then no reason to stop.
                reading = replace(reading, tokenizer=Tokenizer("spaCy's", str.split))
            return reader.respelt(reading)
        if isinstance(reader, TaggedFiles):
            self.kind = TAGGED
            if given == "block" or (given == "line" and reader.format is WORD_AND_TAG):
                self.documents, reading = given, replace(reading, documents=given)
            reading = replace(reading, encoding=reader.reading.encoding)
            return TaggedFiles(reader.name, reader.sources, reader.format, reading)
        self.kind, self.documents = TOKENS, given
        return reader

    def _read_records(self, contents: Contents) -> None:
        choice = contents.choice
        with aside() as warnings:
            columns, names = _all_columns(self._whole, self.reading, choice.columns)
        self.records = records = columns.records
        self.kept = np.arange(len(records.file_of))
        if choice:
            choice.report(self._whole.name, outcome := choice.outcome(columns), "text")
            self.kept = np.flatnonzero(outcome.is_kept)
        for name in names:
            origin = stored.OF_METADATA if columns.needs_metadata(name) else stored.OF_FILES
            origin = stored.OWN if name in records.columns else origin
            if origin != stored.OF_FILES or name == "folder":  # A file's name is stored anyway.
                with aside() as more:
                    cells = columns.of(name, "--metadata", self.kept).cells
                warnings += more
                self.columns[name] = origin, [cells[i] for i in self.kept.tolist()]
        for text in dict.fromkeys(warnings):
            warn(text)
        if self.is_told_by_lines:
            if choice:  # By its own columns alone, since any other may change within a sentence.
                with aside():
                    self.reader = Selection(self._whole, self.reading, choice).reader
        elif choice or self.kind == TAGGED:
            self.reader = records.part(self.kept, np.ones(len(self.kept), bool))

    @property
    def is_told_by_lines(self) -> bool:
        """Whether the records are found by their lines. Else a document's mark ends each.

        Among ready-made tokens, a value may change within a sentence, which a mark would cut.
        """
        if isinstance(self._whole, PlainText):
            return False
        if not self.records or self.records.line_of is None:
            return False
        return bool((np.diff(self.records.file_of) | np.diff(self.records.line_of)).all())

    def _attributes(self) -> list[str]:
        """A vertical file may lack a column that `--columns` names by default."""
        if not isinstance(self._whole, TaggedFiles):
            return ["word"]
        names = list(dict.fromkeys(["word", *self._whole.attributes()]))
        with suppress(InputError):
            self._whole.shards(1, Needs(tuple(names)))
            return names
        for name in names[1:]:
            try:
                self._whole.shards(1, Needs((name,)))
            except InputError as fault:
                names.remove(name)
                warn(f"The index has no {name}. {fault}")
        return names

    def stamps(self) -> list[Stamp]:
        """Of each file, and then of any metadata. They show whether it has changed."""
        of_name = {source.name: Stamp.of(source) for source in self._sources}
        stamps = [of_name.get(name, Stamp()) for name in self.records.files] if self.records else []
        if isinstance(self.reading.metadata, str):
            stamps.append(Stamp.of_path(os.path.expanduser(self.reading.metadata)))
        return stamps
