"""Cuts running text into batches for a tagger, in the same way for any number of cores."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from assocmeasures.corpus.plain.placed import PlacedShard
from assocmeasures.text.places import Places

BATCH_BYTES = 1 << 15
"""About a second's work. A parser's memory grows with the text that it is given at once."""

# Where a batch may end, from the best to the worst. Only a very long paragraph is ever cut.
_ENDS = (
    re.compile(rb".*[\n\0]", re.DOTALL),
    re.compile(""".*(?:[.!?](?:["')]|”|’|»)* |。)""".encode()),
    re.compile(rb".* "),
    re.compile(rb".+(?=[^\x80-\xbf])"),
)


class Batch(NamedTuple):
    """The text as it is counted and as it is shown, and how many bytes of its files that was."""

    counted: bytes
    places: Places
    size: int


def _part(places: Places, start: int, stop: int) -> Places:
    first, last = np.searchsorted(places.line_starts, [start, stop - 1], "right")
    lines = slice(max(first - 1, 0), last)
    return replace(
        places,
        text=places.text[start:stop],
        line_starts=np.maximum(places.line_starts[lines] - start, 0),
        lines=places.lines[lines],
        file_of=places.file_of[lines],
    )


def _end(counted: bytes, start: int) -> int:
    ends = (end.match(counted, start, start + BATCH_BYTES) for end in _ENDS)
    return next(filter(None, ends)).end()


def batches_of(shard: PlacedShard) -> Iterator[Batch]:
    read: list[int] = []
    held: Batch | None = None
    for counted, places in shard.running_text(read.append):
        size, start = sum(read), 0
        read.clear()
        if held:
            counted, size = held.counted + counted, held.size + size
            places = Places.joined([held.places, places])
        while len(counted) - start > BATCH_BYTES:
            stop = _end(counted, start)
            share = size * (stop - start) // (len(counted) - start)
            yield Batch(counted[start:stop], _part(places, start, stop), share)
            size, start = size - share, stop
        held = Batch(counted[start:], _part(places, start, len(counted)), size)
    if held:
        yield held
