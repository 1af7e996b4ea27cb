"""Tags plain text on all cores, and gives the result as blocks that have the original text."""

import os
import pickle
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from dataclasses import replace
from itertools import chain, islice

import pyarrow as pa

from assocmeasures.base.arrays import to_numpy
from assocmeasures.base.errors import AssocError, UsageError, how_to_install
from assocmeasures.base.flags import flag_name
from assocmeasures.base.messages import Advance, progress
from assocmeasures.corpus.corpus import Contents
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.plain.placed import PlacedShard
from assocmeasures.corpus.plain.plain_text import PlainText
from assocmeasures.corpus.reader import Needs, Reader, Shard
from assocmeasures.corpus.tagged.shard import Counted, TaggedShard
from assocmeasures.corpus.tagged.tokens import ALL, Tokens, feature_columns
from assocmeasures.corpus.tagging import pipeline
from assocmeasures.corpus.tagging.batches import Batch, batches_of
from assocmeasures.files.sources import PathLike, spool
from assocmeasures.text.blocks import HEAD, Block

_BYTES_A_WORKER = 500 << 20
"""What a process takes with one of spaCy's small pipelines."""
_IDLE_SECONDS = 60
"""A worker whose parent was killed ends after this."""
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def _in_processes(
    model: str, batches: Iterator[Batch], workers: int
) -> Iterator[tuple[Batch, pa.Table]]:
    try:
        # Unlike those of the standard library, its workers do not run the user's script again.
        from loky import ProcessPoolExecutor
    except ImportError:
        raise AssocError(f"--tagger needs loky: {how_to_install('language')}.") from None
    pool = ProcessPoolExecutor(
        workers,
        timeout=_IDLE_SECONDS,
        initializer=pipeline.leave_interrupts_to_parent,
        env=_ONE_THREAD,
    )
    waiting: deque[tuple[Batch, Future[pa.Table]]] = deque()
    try:
        for batch in batches:
            waiting.append((batch, pool.submit(pipeline.tag, model, batch.counted)))
            if len(waiting) > 2 * workers:
                first, future = waiting.popleft()
                yield first, future.result()
        yield from ((batch, future.result()) for batch, future in waiting)
    except BrokenExecutor:
        raise AssocError(
            "A process of the tagger was stopped, perhaps for lack of memory: try --jobs 1."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _tagged(model: str, batches: Iterator[Batch], workers: int) -> Iterator[tuple[Batch, pa.Table]]:
    first = list(islice(batches, workers))
    if len(first) > 1:
        return _in_processes(model, chain(first, batches), len(first))
    return ((batch, pipeline.tag(model, batch.counted)) for batch in chain(first, batches))


class Tagger:
    """Make it first, so that a wrong option or a missing pipeline stops the work at once."""

    def __init__(self, model: PathLike, contents: Contents) -> None:
        if not isinstance(contents.reader, PlainText):
            raise UsageError(
                f"{contents.reader.name} is cut into tokens already, and --tagger takes running "
                "text. Leave out --tagger, or give the texts themselves."
            )
        for name in ("tokenizer", "split_clitics", "split_hyphens", "keep_elisions"):
            if getattr(contents.reading, name) != getattr(Reading, name):
                raise UsageError(
                    f"--tagger splits the words in its own way: leave out {flag_name(name)}."
                )
        self._model = os.fspath(model)
        self.name = "{lang}_{name} {version}".format(**pipeline.load(self._model).meta)

    def run(self, reader: Reader, cores: int, memory: int) -> "TaggedText":
        workers = max(min(cores, memory // _BYTES_A_WORKER), 1)
        try:
            return TaggedText(reader, self._model, workers)
        finally:
            pipeline.load.cache_clear()


class TaggedText:
    """It waits in a temporary file, since its features are known only when all of it is tagged."""

    def __init__(self, reader: Reader, model: str, workers: int) -> None:
        features: dict[str, None] = {}
        self.files = pa.array([], pa.string())
        with spool("the tagged text") as (self._store, file):
            for shard in reader.shards(1, Needs(places=True)):
                assert isinstance(shard, PlacedShard)
                with progress(f"Tagging {reader.name}", shard.size) as advance:
                    for batch, rows in _tagged(model, batches_of(shard), workers):
                        features |= dict.fromkeys(_features(rows))
                        self.files = batch.places.files
                        pickle.dump((replace(batch.places, files=None), rows), file)
                        advance(batch.size)
        self.attributes = list(dict.fromkeys([*pipeline.ATTRIBUTES, HEAD, *features]))
        self.size = self._store.size()

    def shards(self) -> list[Shard]:
        return [_Shard(self)]

    def blocks(self, shard: TaggedShard, advance: Advance) -> Iterator[Block]:
        with self._store.binary() as file:
            while (start := file.tell()) < self.size:
                places, rows = pickle.load(file)
                kinds, starts, stops = (to_numpy(rows[n]) for n in ("kind", "start", "stop"))
                places = replace(places, starts=starts, stops=stops, files=self.files)
                columns = {n: rows[n].combine_chunks() for n in (*pipeline.ATTRIBUTES, HEAD)}
                lines = places.origins(slice(None))[1]
                yield shard.block(Tokens("", kinds, lines, _features(rows) | columns), places)
                advance(file.tell() - start)


def _features(rows: pa.Table) -> dict[str, pa.Array]:
    return feature_columns(rows["features"].combine_chunks(), {ALL})


class _Shard(TaggedShard):
    def __init__(self, text: TaggedText) -> None:
        super().__init__([], Counted("word", True, None, {}), Needs(tuple(text.attributes)), [])
        self._text, self.size = text, text.size

    def blocks(self, advance: Advance) -> Iterator[Block]:
        return self._text.blocks(self, advance)
