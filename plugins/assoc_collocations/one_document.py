"""Tells whether most top rows come from one document each, as the names in novels do."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assoc_collocations.choosing import unmarked
from assocmeasures.base import aside, ids_in, to_numpy
from assocmeasures.corpus import Needs
from assocmeasures.counting import Counter, Counts, Documents, OpenCorpus

_TOP_ROWS = 20
"""As many as a terminal shows."""
_MOST_BYTES = 50 << 20
"""A larger corpus is not read again for a hint, since that could take many seconds."""
_BATCH_ROWS = 1 << 18


def listed_again(
    text: OpenCorpus, needs: Needs, kind: Callable[[Documents], Counter]
) -> Iterator[Counts]:
    """The occurrences with their documents, in batches, for as long as they are wanted."""
    if text.reader.size() > _MOST_BYTES:
        return
    counter = kind(Documents())
    for block in text.scan(needs).stream():
        for part in block.parts(max(_BATCH_ROWS // counter.rows_a_token, 1)):
            counter.add(part)
            if counter.waiting > _BATCH_ROWS:
                yield counter.drain(block.words(0))
        yield counter.drain(block.words(0))


def most_are_in_one_document(result: pa.Table, batches: Iterable[Counts]) -> bool:
    """It stops as soon as the answer is known. The last code of a batch is the document."""
    top = result.slice(0, _TOP_ROWS).select(["w1", "w2", "f"]).to_pylist()
    # A pair that was seen once is in one document, whatever the corpus.
    unseen = {f"{row['w1']} {row['w2']}": row["f"] for row in top if row["f"] > 1}
    homes: dict[str, int] = {}
    alone = 0
    with aside():  # The first reading has said all there is to say.
        occurrences = (one for counts in batches for one in _of_phrases(counts, list(unseen)))
        while 2 * alone <= len(top) < 2 * (alone + len(unseen)):
            if (one := next(occurrences, None)) is None:
                break
            phrase, document = one
            if phrase not in unseen:
                continue
            unseen[phrase] -= 1
            if homes.setdefault(phrase, document) != document:
                del unseen[phrase]
            elif not unseen[phrase]:
                del unseen[phrase]
                alone += 1
    return 2 * alone > len(top)


def _of_phrases(counts: Counts, phrases: list[str]) -> Iterator[tuple[str, int]]:
    """Each occurrence of some phrases, with its document."""
    words = unmarked(counts.vocabulary).cast(pa.large_string())
    text = partial(pa.array, type=pa.large_string())
    starts = text(sorted({phrase.split(" ")[0] for phrase in phrases}))
    may_start = ids_in(starts, pc.replace_substring_regex(words, " .*", "")) >= 0
    backward = [replace(counts, keys=counts.keys[::-1])] if counts.mirrored else []
    for own in (counts, *backward):
        own = own.take(np.flatnonzero(may_start[own.keys[0]]))
        spelt = pc.binary_join_element_wise(*map(words.take, own.keys), text([" "])[0])
        rows = np.flatnonzero(to_numpy(pc.is_in(spelt, value_set=text(phrases))))
        yield from zip(spelt.take(rows).to_pylist(), own.codes[-1][rows].tolist(), strict=True)
