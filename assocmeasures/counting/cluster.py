"""Runs passes on Dask, which schedules the tasks and repeats those of a worker that is lost.

A task counts a shard and cuts its counts into partitions. Another adds up one partition of all.
"""

import logging
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from importlib.util import find_spec
from itertools import pairwise
from threading import Lock
from typing import Any

import numpy as np
import pyarrow as pa

from assocmeasures.base import messages, temporary
from assocmeasures.base.errors import (
    AssocError,
    InputError,
    MissingFileError,
    UsageError,
    how_to_install,
)
from assocmeasures.base.messages import Advance
from assocmeasures.base.version import __version__
from assocmeasures.corpus.reader import Needs, Reader, Shard
from assocmeasures.counting.budget import Budget
from assocmeasures.counting.counts import Counts
from assocmeasures.counting.merge import BUCKETS, Merge, merged
from assocmeasures.counting.passes import Pass, Size
from assocmeasures.counting.workplace import Workplace
from assocmeasures.registry.loading import FILE_MODULE
from assocmeasures.text import jit
from assocmeasures.text.blocks import Block

try:
    import cloudpickle
    import dask
    import distributed
except ImportError:
    raise AssocError(f"A cluster needs Dask: {how_to_install('cluster')}.") from None

SHARD_BYTES = 64 << 20
"""A lost worker loses little, and a shard's counts fit in a worker's memory."""
MOST_PARTITIONS = 256
_CONNECT_SECONDS = 5
# Dask has one set of settings for all threads, so calls that change one take turns.
_sending, _running_locally = Lock(), Lock()
_ANY_SIZE = {"distributed.admin.large-graph-warning-threshold": "1PB"}


@dataclass(frozen=True)
class _Piece:
    """One partition of each kind of counts.

    The first also has what belongs to none: the totals, `by_word`, and the words in no row. A job
    thus finds the same vocabulary as on threads, and may sum other counts over it.
    """

    counts: list[Counts]
    sizes: tuple[Size, ...] = ()
    warnings: tuple[str, ...] = ()


def _portable(counts: Counts) -> Counts:
    """With only the words that its rows or its margins need."""
    is_used = np.zeros(len(counts.vocabulary), bool)
    for used in [*counts.keys, *map(np.flatnonzero, counts.margins)]:
        is_used[used] = True
    new_ids = np.cumsum(is_used, dtype=np.int32) - 1
    keys = tuple(new_ids[key] for key in counts.keys)
    margins = tuple(margin[is_used] for margin in counts.margins)
    return replace(counts, vocabulary=counts.vocabulary.filter(is_used), keys=keys, margins=margins)


def _check(version: str) -> None:
    if version != __version__:
        raise AssocError(f"A worker has assocmeasures {__version__}: install {version} there too.")


def _read(version: str, pickled_shard: bytes) -> tuple[list[Any], pa.Array, list[str]]:
    """The ids and attributes of each block, the words, and the warnings."""
    _check(version)
    shard = pickle.loads(pickled_shard)
    jit.expect(shard.size)
    with messages.aside() as held:
        blocks = [(block.ids, dict(block.attributes)) for block in shard.blocks(lambda _: None)]
    return blocks, shard.words(), held


@dataclass
class _ReadShard:
    """A worker turns it into ids, which it gives once."""

    size: int
    future: Any

    def words(self, start: int = 0) -> pa.Array:
        return self._words[start:]

    def blocks(self, advance: Advance) -> Iterator[Block]:
        with _errors():
            blocks, self._words, warnings = self.future.result()
            self.future.release()
        for text in warnings:
            messages.warn(text)
        advance(self.size)
        return (Block(ids, self.words, attributes) for ids, attributes in blocks)


def _count(
    version: str, pickled_work: bytes, pickled_shard: bytes, partitions: int
) -> list[_Piece]:
    _check(version)
    work, shard = pickle.loads(pickled_work), pickle.loads(pickled_shard)
    place = Workplace(Budget.of(None, 1, None))
    with ExitStack() as stack:
        stack.callback(place.close)
        held = stack.enter_context(messages.aside())
        sizes, merges = place.run(work, [shard], lambda _: None)
        cuts = [BUCKETS * k // partitions for k in range(partitions + 1)]
        buckets = [range(*ends) for ends in pairwise(cuts)]
        first = [
            replace(merge.partition(buckets[0]), totals=merge.totals, by_word=merge.by_word)
            for merge in merges
        ]
        others = [[_portable(merge.partition(some)) for merge in merges] for some in buckets[1:]]
    return [_Piece(first, tuple(sizes), tuple(held)), *map(_Piece, others)]


def _add_up(least: int, *pieces: _Piece) -> _Piece:
    jit.expect(sum(8 * len(counts) for piece in pieces for counts in piece.counts))
    by_kind = zip(*(piece.counts for piece in pieces), strict=True)
    first, *others = (merged(parts, Budget.of(None, 1, None)).whole() for parts in by_kind)
    if least and len(first):
        first = first.take(first.frequent(least))
    held = tuple(text for piece in pieces for text in piece.warnings)
    return _Piece([first, *others], sum((piece.sizes for piece in pieces), ()), held)


class Cluster(Workplace):
    def __init__(self, budget: Budget, client: Any) -> None:
        if not isinstance(client, distributed.Client):
            raise UsageError("client takes a distributed.Client. Give an address to cluster.")
        super().__init__(budget)
        self._client = client
        for name, module in list(sys.modules.items()):
            if name.startswith(FILE_MODULE):  # Workers do not have the files of --plugin.
                cloudpickle.register_pickle_by_value(module)
        with _errors():
            self._threads = sum(client.nthreads().values())
        if not self._threads:
            messages.announce("The cluster has no worker yet: waiting for one.")

    def shard_count(self, reader: Reader) -> int:
        return max(self._threads, reader.size() // SHARD_BYTES + 1)

    def prepared(self, shards: list[Shard], needs: Needs) -> list[Shard]:
        return shards

    def read(self, shards: list[Shard]) -> list[Shard]:
        with _errors(), _sending, dask.config.set(_ANY_SIZE):
            tasks = [dask.delayed(_read)(__version__, cloudpickle.dumps(s)) for s in shards]
            futures = self._client.compute(tasks)
        return [_ReadShard(s.size, future) for s, future in zip(shards, futures, strict=True)]

    def run(
        self, work: Pass, shards: Sequence[Shard], advance: Advance
    ) -> tuple[list[Size], list[Merge]]:
        size, count = sum(shard.size for shard in shards), min(len(shards), MOST_PARTITIONS)
        jit.expect(size)
        # As bytes, since Dask would take our dataclasses apart in search of its own objects.
        pickled = dask.delayed(cloudpickle.dumps(work))
        pieces = [
            dask.delayed(_count, nout=count)(__version__, pickled, cloudpickle.dumps(shard), count)
            for shard in shards
        ]
        sums = [dask.delayed(_add_up)(work.least, *same) for same in zip(*pieces, strict=True)]
        sizes: list[Size] = []
        merges = [self.merge(is_distinct=True) for _ in work.kinds]
        with _errors():
            with _sending, dask.config.set(_ANY_SIZE):
                futures = distributed.as_completed(
                    self._client.compute(sums), loop=self._client.loop
                )
            for future in futures:
                piece = future.result()
                future.release()
                for merge, counts in zip(merges, piece.counts, strict=True):
                    merge.feeder()(counts)
                for text in piece.warnings:
                    messages.warn(text)
                sizes += piece.sizes
                advance(size // count)
        return sizes, merges


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except MissingFileError as error:
        raise InputError(
            f"On a worker: {error} All workers need the corpus at the same path. Standard input "
            "and tables of texts pass through --temp-dir, which must then be shared too."
        ) from None
    except (AssocError, MemoryError, Warning):
        raise
    except Exception as error:
        raise AssocError(
            f"The cluster failed with {error!r:.300}: check that its workers are alive, and have "
            "this version of assocmeasures and enough memory."
        ) from None


@contextmanager
def connected(address: str | None, budget: Budget) -> Iterator[Any]:
    with ExitStack() as stack:
        target = stack.enter_context(_local(budget)) if str(address).lower() == "local" else address
        try:
            client = distributed.Client(target, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise AssocError(
                f"No Dask scheduler answers at {address} ({error}): check the address, which is "
                "like tcp://host:8786, or use --cluster local."
            ) from None
        with client:
            yield client


@contextmanager
def _local(budget: Budget) -> Iterator[Any]:
    """Nothing listens beyond the loopback address, and no page is served.

    A worker runs any code that it is sent, and other users share that address. So each connection
    must show a certificate that is made for this run.
    """
    if not find_spec("cryptography"):
        raise AssocError(f"--cluster local needs cryptography: {how_to_install('cluster')}.")
    no_pages: dict[str, object] = {
        f"distributed.{part}.http.routes": [] for part in ("scheduler", "worker")
    }
    with (
        _running_locally,
        temporary.folder_in(budget.folder) as folder,
        dask.config.set(no_pages | {"temporary-directory": str(folder)}),
        distributed.LocalCluster(
            host="127.0.0.1",
            security=True,
            n_workers=budget.threads,
            threads_per_worker=1,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            silence_logs=logging.CRITICAL,
        ) as cluster,
    ):
        yield cluster
