"""Makes passes over a corpus."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property, partial

import numpy as np
import pyarrow as pa

from assocmeasures.base import messages
from assocmeasures.base.arrays import Bools
from assocmeasures.base.errors import NothingToCountError
from assocmeasures.corpus.columns.partition import Partition
from assocmeasures.corpus.columns.repeating import repeating_columns
from assocmeasures.corpus.corpus import Contents, CorpusLike, unpack
from assocmeasures.corpus.plain.files import PlainText
from assocmeasures.counting.budget import Budget
from assocmeasures.counting.counters import Counter, NoCounter
from assocmeasures.counting.counts import Counts
from assocmeasures.counting.merge import Merge
from assocmeasures.counting.passes import Pass, Size
from assocmeasures.counting.stretches import stretched
from assocmeasures.counting.workplace import Workplace
from assocmeasures.engine.options import Words
from assocmeasures.tables.word_lists.pools import Pool, on_list, with_pieces
from assocmeasures.tables.word_lists.reading import read_stop_list, read_words
from assocmeasures.text import jit
from assocmeasures.text.blocks import FOLDED, Block, Needs, Passage, Reader, Shard
from assocmeasures.text.tokenizers import APOSTROPHES, WORDS, folded


class Scan:
    """One question's view of a corpus. Its shards keep what they learn from pass to pass."""

    def __init__(
        self,
        corpus: CorpusLike | Contents,
        workplace: Workplace | int | None,
        stopwords: Words | None,
    ) -> None:
        contents = unpack(corpus)
        self._contents, self.reading, self.name = contents, contents.reading, contents.reader.name
        self._stop_list_as_typed = contents.stop_list + read_stop_list(
            stopwords, self.reading.encoding
        )
        self.stop_list = self._normalised(with_pieces(self._stop_list_as_typed, self.normalise))
        self.tokens = 0
        """The number of words in the corpus, known after the first pass."""
        if not isinstance(workplace, Workplace):  # A number of threads.
            workplace = Workplace(Budget.of(None, workplace, None))
        self.workplace = workplace
        self.needs = Needs()
        """To be set before the first pass."""
        self._shards: list[Shard] = []
        self._sizes: list[Size] = []
        self._whole: Scan | None = None
        self._stop_list_met: bool | None = None

    @cached_property
    def _reader(self) -> Reader:
        return self._contents.valid_reader()

    def partition(self, by: str | None) -> Partition:
        jit.expect(self._reader.size())  # The first groups alone would not earn the compiler.
        return Partition(self._reader, self.reading, by)

    def part(self, reader: Reader) -> "Scan":
        """The same job on a part of the corpus, which `partition` has cut out."""
        part = copy(self)
        part._reader, part._shards, part._whole, part.tokens = reader, [], self, 0
        part._sizes = []
        return part

    @property
    def is_part(self) -> bool:
        return self._whole is not None

    @property
    def drops_punctuation(self) -> bool:
        """Whether no word ends in a full stop or holds an equals sign, as ready-made tokens may."""
        is_plain = isinstance(self._contents.reader, PlainText)
        return is_plain and self.reading.tokenizer.lower() in (WORDS.name, APOSTROPHES.name)

    def may_have_documents(self) -> bool:
        return self.reading.documents != "none" and self._reader.may_have_documents()

    def word_list(self, words: Words, attribute: str | None = None) -> list[Pool]:
        """A WORDS value, with each word in the form that the corpus, or one attribute, gives it."""
        pools = read_words(words, self.reading.encoding)
        if self.drops_punctuation:
            pools = [pool.with_bare_name() for pool in pools]
        return self._normalised(pools, attribute)

    def apply_stop_list_to(self, attributes: Sequence[str]) -> None:
        """For a job that counts other attributes than the corpus's own."""
        forms = (self._normalised(self._stop_list_as_typed, name) for name in attributes)
        self.stop_list = list(dict.fromkeys(pool for pools in forms for pool in pools))

    def normalise(self, word: str) -> str:
        return self._contents.reader.normalise(word)

    def fold(self, words: Sequence[str]) -> list[str]:
        return self._contents.reader.fold(words)

    def stopped(self, vocabulary: pa.Array) -> Bools:
        """For each word, whether the stop list has it."""
        return on_list(self.stop_list, vocabulary)

    def check_stop_list(self, vocabulary: pa.Array) -> None:
        """A mistyped file name or language would pass for a list of one word."""
        whole = self._whole or self
        whole._stop_list_met = whole._stop_list_met or bool(self.stopped(vocabulary).any())
        if not self._whole:
            self._warn_of_stop_list()

    def report_parts(self, tokens: int, unit: str) -> None:
        """After work on parts alone, say what a pass over the whole would have said."""
        if not self.tokens:
            self._report(tokens, unit)
        self._warn_of_stop_list()

    def _warn_of_stop_list(self) -> None:
        if self.stop_list and self._stop_list_met is False:
            some = messages.listed([pool.label for pool in self.stop_list], 5)
            messages.warn(
                f"No stop word ({some}) is in "
                "the text: give --stopwords a comma list, a file, or english."
            )

    def settings(self) -> dict[str, object]:
        stopwords = sorted({word for pool in self.stop_list for word in pool.words})
        settings = {"name": self.name, **vars(self.reading), "stopwords": stopwords}
        if hasattr(self.reading.metadata, "columns"):
            settings["metadata"] = "a table in memory"
        return settings

    def count(
        self,
        *kinds: Callable[[], Counter],
        vocabulary: pa.Array | None = None,
        stretches: int | None = None,
    ) -> list[Counts]:
        """Make one pass with a counter of each kind, over the words of `vocabulary` if given.

        The text is cut into so many `stretches`, if given, in place of its documents.
        """
        merges = self._run(Pass(kinds, vocabulary, rewriter=self.needs.rewriter), stretches)
        return [merge.whole() for merge in merges]

    def merges(self, *kinds: Callable[[], Counter], least: int = 0) -> list[Merge]:
        """The same, for counts that may not fit in memory. See `Pass` for `least`."""
        return self._run(Pass(kinds, least=least, rewriter=self.needs.rewriter))

    def length(self) -> int:
        """The number of tokens before any are joined. It takes a pass, unless one has been made."""
        if not self._sizes:
            self._pass(Pass([NoCounter]), self._own_shards())
        if not (tokens := sum(size.tokens for size in self._sizes)):
            self._report(0, "token")
        return tokens

    def _run(self, work: Pass, stretches: int | None = None) -> list[Merge]:
        shards = self._own_shards()
        if stretches:
            self.length()
            shards = stretched(shards, [size.tokens for size in self._sizes], stretches)
        merges = self._pass(work, shards)
        if not self.tokens:
            sizes = (size.tokens if self.needs.keeps_size else size.units for size in self._sizes)
            self._report(sum(sizes), self.needs.unit)
        if self.needs.passes == 1:
            self.release()
        return merges

    def _own_shards(self) -> list[Shard]:
        """They are cut alike each time, so the sizes that an earlier pass found still hold."""
        if not self._shards:
            shards = self._new_shards(self.workplace.shard_count(self._reader))
            self._shards = self.workplace.prepared(shards, self.needs)
        return self._shards

    def _pass(self, work: Pass, shards: list[Shard]) -> list[Merge]:
        size = sum(shard.size for shard in shards)
        with messages.listener.progress(f"Counting {self.name}", size) as advance:
            self._sizes, merges = self.workplace.run(work, shards, advance) if shards else ([], [])
        return merges

    def release(self) -> None:
        """Let go of the shards, whose vocabularies are large. Another pass reads the text anew."""
        self._shards = []

    def repeating_columns(self, by: str | None) -> list[str]:
        """The columns other than `by`, such as author, that several documents share a value in."""
        if self.reading.document_column is not None:
            return []
        names = repeating_columns(self._reader, self.reading)
        return [name for name in names if name.lower() != (by or "").lower()]

    def stream(self) -> Iterator[Block]:
        """One pass in the order of the text, with one vocabulary throughout."""
        tokens = 0
        for shard in self._new_shards(1):
            jit.expect(shard.size)
            with messages.listener.progress(f"Reading {self.name}", shard.size) as advance:
                for block in shard.blocks(advance):
                    tokens += int(np.count_nonzero(block.ids >= 0))
                    yield block
        self._report(tokens, self.needs.unit)

    def passages(self, parts: Sequence[str]) -> Iterator[Passage]:
        return self._reader.passages(parts)

    def describe(self) -> str:
        return self._reader.describe()

    def _new_shards(self, count: int) -> list[Shard]:
        if self.reading.document_column is not None and not (self._whole or self._sizes):
            self._reader = self.partition(None).group(0)
        return self._reader.shards(count, self.needs)

    def _normalised(self, pools: list[Pool], attribute: str | None = None) -> list[Pool]:
        form: Callable[[str], str] = self.normalise
        if attribute not in (None, self.reading.attribute):
            form = partial(folded, keep_case=self.reading.keep_case) if attribute in FOLDED else str
        return list(dict.fromkeys(pool.normalised(form) for pool in pools))

    def _report(self, tokens: int, unit: str) -> None:
        if not tokens:
            noun = unit.replace("token", "word")
            raise NothingToCountError(
                f"There is no {noun} in {self.name}: give text that has some."
            )
        self.tokens = tokens
        words = messages.counted(tokens, unit)
        messages.note(f"Read {self.name}: {words} in {self._reader.describe()}.")
        if stopwords := [pool.label for pool in self.stop_list]:
            messages.note(f"The stop list: {messages.listed(stopwords, 5)}.")
