"""What counters carry from one block to the next."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from assocmeasures.base.arrays import Ints
from assocmeasures.text.blocks import GAP, MARKS, Block
from assocmeasures.text.vocabulary import with_room


class Lookaround:
    """Offers each id once, at a moment when `reach` ids on both sides of it are at hand."""

    def __init__(self, reach: int, skips_gaps: bool = True) -> None:
        self._reach, self._skips_gaps = reach, skips_gaps
        self._tail: Ints = np.empty(0, np.int32)
        self._start = 0

    def feed(self, block: Block) -> tuple[Ints, int, int]:
        """The ids at hand, and the range of those whose turn it is."""
        new = block.without_gaps() if self._skips_gaps else block.ids
        ids, start = np.concatenate([self._tail, new]), self._start
        # A window ends with its sentence, so only the open sentence has to wait.
        last = ids[-self._reach :]
        waiting = len(last) - 1 - int(np.flatnonzero(last < 0).max(initial=-1))
        stop = max(start, len(ids) - waiting)
        keep = max(stop - self._reach, 0)
        self._tail, self._start = ids[keep:], stop - keep
        return ids, start, stop


class WholeSentences:
    """Holds back the sentence that is open at the end of a block."""

    def __init__(self) -> None:
        self._held: list[Block] = []

    def feed(self, block: Block) -> Block | None:
        if not len(ends := np.flatnonzero(block.ids < GAP)):
            self._held.append(block)
            return None
        whole = Block.joined([*self._held, block.part(slice(ends[-1] + 1))])
        self._held = [block.part(slice(ends[-1] + 1, None))]
        return whole


class WordMap:
    """Puts a question to each word of a growing vocabulary, once. A mark gets `default`."""

    def __init__(self, question: Callable[[pa.Array], object], default: np.generic) -> None:
        self._question = question
        self._answers: NDArray[Any] = np.full(MARKS, default)
        self._default, self._count = default, 0

    def of(self, ids: Ints, words: Callable[[int], pa.Array]) -> NDArray[Any]:
        return self.table(words).take(ids)

    def table(self, words: Callable[[int], pa.Array]) -> NDArray[Any]:
        """The answers by id. A mark, as a negative index, finds the default at the end."""
        if len(new := words(self._count)):
            start, self._count = self._count, self._count + len(new)
            self._answers = with_room(self._answers, self._count + MARKS)
            self._answers[start : self._count] = self._question(new)
            self._answers[-MARKS:] = self._default
        return self._answers


class WordFlags(WordMap):
    def __init__(self, test: Callable[[pa.Array], object]) -> None:
        super().__init__(test, np.False_)
