"""Makes the parts of an index from the drafts of its shards."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints, to_numpy
from assocmeasures.base.threads import in_threads
from assocmeasures.corpus.index.codes import GROUP, LEAD_BITS, PUNCTUATION, WIDE
from assocmeasures.search.indexing.drafts import LINE_BITS, Draft
from assocmeasures.search.indexing.writer import BATCH, Writer, narrowest
from assocmeasures.text.vocabulary import Vocabulary

_STEPS = np.array([(code >> LEAD_BITS) + code % (1 << LEAD_BITS) for code in range(WIDE)] + [0])


class Joining:
    def __init__(self, writer: Writer, drafts: Sequence[Draft], threads: int) -> None:
        self._writer, self._drafts, self._threads = writer, drafts, threads
        *self.starts, self.length = accumulate((draft.length for draft in drafts), initial=0)
        self.kind = "<u4" if self.length < 1 << 32 else "<i8"
        """The type of positions, and of counts."""

    def values(self, number: int, part: str) -> tuple[pa.Array, Ints]:
        """Write an attribute. Give its values, and the frequency of those that are words."""
        vocabulary, own = Vocabulary(), []
        for column in (0, 1):  # Words come first, and then what is only ever punctuation.
            for draft in self._drafts:
                used = np.flatnonzero(draft.times[number][: len(draft.words), column])
                own.append((used, vocabulary.add_words(draft.words.take(used))))
            if column == 0:
                f = np.zeros(len(vocabulary), np.int64)
        tables = []
        for draft, (words, word_ids), (signs, sign_ids) in zip(
            self._drafts, own, own[len(self._drafts) :], strict=False
        ):
            f[word_ids] += draft.times[number][words, 0]
            # A negative code finds its place from the end.
            table = np.zeros(2 * len(draft.words) - PUNCTUATION, np.int32)
            table[PUNCTUATION + 1 :] = np.arange(PUNCTUATION + 1, 0)
            table[words], table[PUNCTUATION - signs] = word_ids, PUNCTUATION - sign_ids
            tables.append(table.take)
        self._copy(number, f"{part}.ids", narrowest(len(vocabulary) - PUNCTUATION), tables)
        self._writer.strings(f"{part}.values", vocabulary.words())
        return vocabulary.words(), f

    def offsets(self, number: int, part: str) -> None:
        self._writer.join(f"{part}.ids", "<i4", [draft.name(number) for draft in self._drafts])

    def folded(self, part: str, values: pa.Array, fold: Callable[[str], str]) -> None:
        vocabulary, ids = Vocabulary(), []
        for start in range(0, len(values), BATCH):
            own = values[start : start + BATCH].to_pylist()
            forms = fold("\0".join(own)).split("\0")  # One call is far quicker.
            if len(forms) != len(own):
                forms = list(map(fold, own))
            ids.append(vocabulary.add_words(pa.array(forms, pa.large_string())))
        self._writer.array(f"{part}.folded.ids", "<i4", np.concatenate(ids))
        self._writer.strings(f"{part}.folded.values", vocabulary.words())

    def text(self) -> None:
        writer, tail = self._writer, 0
        for draft in self._drafts:
            if draft.length:
                writer.put(leads := draft.name("wide.leads"), 0, writer.get(leads, 0, 1) + tail)
                tail = 0
            tail += draft.tail
        for part, kind in ("text", "|u1"), ("spans", "|u1"):
            writer.join(part, kind, [draft.name(part) for draft in self._drafts])
        for part in "wide.leads", "wide.lengths":
            writer.join(part, "<i8", [draft.name(part) for draft in self._drafts])
        writer.new("groups.offsets", "<u4" if writer.length("text") < 1 << 32 else "<i8")
        writer.new("groups.wide", self.kind)
        offset = wide = 0
        for spans in self._batches("spans"):
            steps = _STEPS.astype(np.uint8).take(_in_groups(spans, 0)).sum(1, np.int64)
            rows = np.flatnonzero(spans == WIDE) // GROUP
            for part in "wide.leads", "wide.lengths":
                np.add.at(steps, rows, writer.get(part, wide, wide + len(rows)))
            writer.append("groups.offsets", offset + np.cumsum(steps) - steps)
            writer.append("groups.wide", wide + np.searchsorted(rows, np.arange(len(steps))))
            offset, wide = offset + int(steps.sum()), wide + len(rows)

    def words(self, ids: str, bounds: Ints) -> tuple[Ints, Ints]:
        """Write which positions are words. Give the words before some rising ones, and the code."""
        writer, done, start = self._writer, 0, 0
        writer.new("groups.words", self.kind)
        writer.new("groups.flags", "<u4")
        before, codes = np.zeros((2, len(bounds)), np.int64)
        for batch in self._batches(ids):
            is_word = _in_groups(batch >= 0, False)
            sizes = np.count_nonzero(is_word, axis=1)
            writer.append("groups.words", done + np.cumsum(sizes) - sizes)
            writer.append("groups.flags", np.packbits(is_word, bitorder="little").view("<u4"))
            own = slice(*np.searchsorted(bounds, [start, start + len(batch)], "right"))
            if len(places := bounds[own] - start):
                before[own] = done + places - np.searchsorted(np.flatnonzero(batch < 0), places)
                codes[own] = batch[places - 1]
            done, start = done + int(sizes.sum()), start + len(batch)
        return before, codes

    def lines(self, keys: Ints) -> Ints:
        """Write the lines. Give the first token that stands at or after each of some lines."""
        writer, last, done = self._writer, -2, 0
        for part in "lines.firsts", "runs.firsts":
            writer.new(part, self.kind)
        writer.new("runs.files", "<i4")
        writer.new("runs.lines", "<i8")
        found = np.full(len(keys), self.length)
        for draft, start in zip(self._drafts, self.starts, strict=True):
            names = draft.name("lines.firsts"), draft.name("lines.keys")
            for firsts, own in zip(*map(self._batches, names), strict=True):
                runs = np.flatnonzero(np.diff(own, prepend=last) != 1)
                writer.append("lines.firsts", start + firsts)
                writer.append("runs.firsts", done + runs)
                writer.append("runs.files", own[runs] >> LINE_BITS)
                writer.append("runs.lines", own[runs] % (1 << LINE_BITS))
                reached = slice(*np.searchsorted(keys, [last, own[-1]], "right"))
                found[reached] = start + firsts[np.searchsorted(own, keys[reached])]
                last, done = int(own[-1]), done + len(own)
            for name in names:
                writer.remove(name)
        return found

    def _copy(self, number: int, part: str, kind: str, tables: Sequence[Any]) -> None:
        self._writer.new(part, kind)

        def copy(shard: int) -> None:
            name, start = self._drafts[shard].name(number), self.starts[shard]
            for batch in self._batches(name):
                self._writer.put(part, start, tables[shard](batch))
                start += len(batch)
            self._writer.remove(name)

        in_threads(copy, range(len(self._drafts)), self._threads)

    def _batches(self, part: str) -> Iterator[Any]:
        length = self._writer.length(part)
        for start in range(0, length, BATCH):
            yield self._writer.get(part, start, min(start + BATCH, length))


def _in_groups(values: Any, filler: object) -> Any:
    if short := -len(values) % GROUP:
        values = np.r_[values, np.full(short, filler, values.dtype)]
    return values.reshape(-1, GROUP)


def coded_cells(writer: Writer, part: str, cells: Sequence[str]) -> None:
    coded = pa.array(cells, pa.large_string()).dictionary_encode()
    writer.array(f"{part}.ids", narrowest(len(coded.dictionary)), to_numpy(coded.indices))
    writer.strings(f"{part}.values", coded.dictionary)
