"""Reads tagged corpora."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace

import numpy as np

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.reader import Needs, Records, Shard, check_attributes
from assocmeasures.corpus.tagged.formats import VERTICAL, Format
from assocmeasures.corpus.tagged.parts import FilePart, Part, deal
from assocmeasures.corpus.tagged.records import StoredPart, stored_records
from assocmeasures.corpus.tagged.shard import Counted, TaggedShard
from assocmeasures.corpus.tagged.spans import Span
from assocmeasures.corpus.tagged.tokens import ALL, Tokens, Wanted
from assocmeasures.corpus.tagged.vertical_columns import check_columns, check_first_token
from assocmeasures.files.sources import Source
from assocmeasures.tables.word_lists.lemmas import read_lemmas
from assocmeasures.text.blocks import HEAD
from assocmeasures.text.words import is_punctuation


class TaggedFiles:
    def __init__(self, name: str, sources: list[Source], kind: Format, reading: Reading) -> None:
        self.name, self.sources, self.reading = name, sources, reading
        self.format = kind
        self._counted = Counted(reading.attribute, reading.keep_case, reading.language, {})
        if reading.lemmas is not None:
            lemmas = read_lemmas(
                reading.lemmas, reading.encoding, self._counted.fold, reading.skip_invalid
            )
            self._counted = replace(self._counted, lemmas=lemmas)
        # The corpus's parts share these two.
        self._example: list[str] = []
        self._checked: set[str] = set()
        """The attributes that the files have, in the right columns."""
        self._part: StoredPart | None = None

    def size(self) -> int:
        return self._part.size if self._part else sum(source.size() for source in self.sources)

    def may_have_documents(self) -> bool:
        return len(self.sources) > 1 or self.reading.documents != "file"

    def records(self, columns: Sequence[str]) -> Records:
        def reader_of(stored: StoredPart) -> "TaggedFiles":
            part = copy(self)
            part._part = stored
            return part

        self._check_first_tokens(self.sources)
        return stored_records(self._names(), self._files(self.sources), columns, reader_of)

    def shards(self, count: int, needs: Needs) -> list[Shard]:
        self._check_attributes({"word", self.reading.attribute, *needs.attributes})
        runs: list[list[Part]]
        if self._part:
            runs = [[part] for part in self._part.split(count, needs.whole_documents)]
        else:
            self._check_first_tokens(self.sources)
            runs = deal(self._files(self.sources, needs.lines), count, needs.whole_documents)
        files = self._names() if needs.places else []
        return [TaggedShard(run, self._counted, needs, files) for run in runs]

    def normalise(self, word: str) -> str:
        return self.fold([word])[0]

    def fold(self, words: Sequence[str]) -> list[str]:
        return self._counted.spelt(words, self.reading.attribute)

    def check(self, source: Source) -> None:
        """Raise what parsing one file would raise."""
        self._check_first_tokens([source])
        deque(self._files([source])[0].tokens({"word"}, lambda _: None), maxlen=0)

    def describe(self) -> str:
        if not self._example:
            with suppress(InputError):  # It is left for the job to report.
                self._example.append(self._first_word())
        example = "".join(self._example)
        return (
            f"{counted(len(self.sources), 'file')}; {self.format.name}, counting "
            f"{self.reading.attribute}{f'. The first word has {example}' if example else ''}"
        )

    def attributes(self) -> list[str]:
        """All that any token has. Where tokens may have features, this reads the whole corpus."""
        names = self._declared()
        if self.format.features:
            names += (name for tokens in self.tokens({ALL}) for name in tokens.attributes)
        return list(dict.fromkeys(names))

    def tokens(self, wanted: Wanted) -> Iterator[Tokens]:
        """Those of all the files, in order."""
        for part in self._files(self.sources):
            yield from part.tokens(wanted, lambda _: None)

    def _names(self) -> list[str]:
        return [source.name for source in self.sources]

    def _files(self, sources: Sequence[Source], by_line: bool = False) -> list[FilePart]:
        documents = "line" if by_line else self.reading.documents
        return [FilePart(Span(source, self.reading), self.format, documents) for source in sources]

    def _first_word(self) -> str:
        for tokens in self.tokens({ALL}):
            for row in np.flatnonzero(tokens.is_token):
                values = {name: tokens.columns[name][row].as_py() for name in tokens.attributes}
                if not is_punctuation(values["word"]):
                    own = self.format.attributes(self.sources[0], self.reading)
                    return " ".join(
                        f"{name}={value}"
                        for name, value in values.items()
                        if name != HEAD and value is not None and (name in own or value != "_")
                    )
        return ""

    def _declared(self) -> list[str]:
        own = (self.format.attributes(source, self.reading) for source in self.sources)
        return list(dict.fromkeys(name for names in own for name in names))

    def _check_first_tokens(self, sources: Sequence[Source]) -> None:
        if self.format is VERTICAL:
            for source in sources:
                check_first_token(source, self.reading)

    def _check_attributes(self, wanted: set[str]) -> None:
        """Before any shard is read, since a feature may be missing from some of them."""
        if wanted <= self._checked:
            return
        own = [self.format.attributes(source, self.reading) for source in self.sources]
        features = wanted.difference(*own)
        missing = set(features)
        if self.format.features and missing and HEAD not in missing:
            for tokens in self.tokens(features):
                if not (missing := missing - tokens.columns.keys()):
                    break
        if missing:
            check_attributes(self.name, sorted(missing), self.attributes())
        for source, names in zip(self.sources, own, strict=True):
            check_attributes(source.name, sorted(wanted - features), names)
            if self.format is VERTICAL:
                check_columns(source, self.reading, wanted)
        self._checked |= wanted
