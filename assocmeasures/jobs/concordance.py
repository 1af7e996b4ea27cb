"""Shows words in their context."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice

import pyarrow as pa

from assocmeasures.base.errors import UsageError
from assocmeasures.base.messages import counted, listed, note, warn
from assocmeasures.corpus.corpus import CorpusLike
from assocmeasures.corpus.reader import Passage
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.jobs.options import NEAR, SEARCH, Search
from assocmeasures.search.entries import EntryCheck
from assocmeasures.search.window import places_near
from assocmeasures.tables.results.record import job_function, stamped
from assocmeasures.tables.word_lists.pools import Pool, is_wildcard

Line = tuple[str, int, str, str, str]
_COLUMNS = {"file": pa.string(), "line": pa.int64()} | dict.fromkeys(
    ("left", "node", "right"), pa.string()
)


@job_function
def concordance(corpus: CorpusLike, *, search: Search = SEARCH) -> pa.Table:
    """Each occurrence of `node` in a `Corpus` or a path, as it is spelt.

    The options are those of `assoc concordance`. The result has `file line left node right`.
    """
    opened = OpenCorpus(corpus)
    nodes = [] if search.node is None else opened.wording.word_list(search.node)
    near = None if search.near is None else opened.wording.word_list(search.near)
    if not nodes or near == []:
        raise UsageError(f"Name at least one word with {'--near' if nodes else '--node'}.")
    EntryCheck(opened).require(nodes, "--node")
    EntryCheck(opened).require(near or [], "--near")
    found = list(islice(_lines(opened, nodes, near, search), search.top))
    met, rows = {word for word, _ in found}, [row for _, row in found]
    # With --top, the search may have stopped before a word was met.
    if len(rows) != search.top and (
        absent := [p.label for p in nodes if not any(map(_tester([p]), met))]
    ):
        place = f" near {listed([pool.label for pool in near])}" if near else ""
        warn(f"No line of {opened.name} has {listed(absent)}{place}: check the spelling.")
    note(f"{counted(len(rows), 'line')} from {opened.name}: {opened.reader.describe()}.")
    result = pa.table(list(zip(*rows, strict=True)) or [()] * 5, schema=pa.schema(_COLUMNS))
    lists = {"node": [p.label for p in nodes], "near": [p.label for p in near or []]}
    return stamped(result, "concordance", corpus=opened.settings(), **vars(search) | lists)


def _parts(word: str) -> list[str]:
    return word.split("*") if is_wildcard(word) else [word]


def _tester(pools: list[Pool]) -> Callable[[str], bool]:
    expression = Pool.union(pools).expression()
    return cache(lambda word: bool(expression.fullmatch(word)))


def _lines(
    opened: OpenCorpus, nodes: list[Pool], near: list[Pool] | None, search: Search
) -> Iterator[tuple[str, Line]]:
    """Each occurrence, as the word that it counts as and its row."""
    is_node, is_near = _tester(nodes), _tester(near or [])
    rare: set[str] = set()
    if search.vocab_min_freq:
        counts = opened.scan().count()
        rare = set(counts.vocabulary.filter(counts.by_id()[0] < search.vocab_min_freq).to_pylist())
    sides = search.sides or (NEAR, NEAR)
    for passage in opened.passages([max(_parts(w), key=len) for pool in nodes for w in pool.words]):
        for i in passage.own:
            if (word := passage.words[i]) is not None and is_node(word) and word not in rare:
                places = places_near(passage, i, sides, lambda other: other not in rare)
                if not near or any(is_near(str(passage.words[k])) for k in places):
                    yield word, _line(passage, i, search.width)


def _line(passage: Passage, i: int, width: int) -> Line:
    """Context is cut between words where it can be, and has single spaces."""
    start, stop, line = passage.place(i)
    left, right = (
        passage.text[max(start - width - 1, 0) : start],
        passage.text[stop : stop + width + 1],
    )
    if len(left) > width:
        left = re.sub(r"^\S*\s(?=\s*\S)|^.", "", left, count=1, flags=re.DOTALL)
    if len(right) > width:
        right = re.sub(r"(?<=\S)\s+\S*\Z|.\Z", "", right, count=1, flags=re.DOTALL)
    return (
        passage.file,
        line,
        " ".join(left.split()),
        passage.text[start:stop],
        " ".join(right.split()),
    )
