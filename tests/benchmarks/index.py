"""Times the index against DuckDB: python tests/benchmarks/index.py TOKENS [--rounds N]

TOKENS has ready-made tokens, a sentence a line, as `prepare-wikipedia` writes them.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

from timing import ASSOC, in_turn, run

DUCKDB = [sys.executable, Path(__file__).with_name("duckdb-baseline")]
WHITESPACE = ["--tokenizer", "whitespace"]

FROM_PYTHON = """
import sys, time
from assoc_collocations import collocations
from assocmeasures import Corpus

corpus = Corpus(sys.argv[1])
collocations(corpus, node=sys.argv[2], window=5, top=100)
start = time.perf_counter()
collocations(corpus, node=sys.argv[3], window=5, top=100)
print(time.perf_counter() - start)
"""


def show(job, ours, peer, ratio, target):
    """A target is the least ratio as a positive number, or the greatest as a negative one."""
    is_met = ratio >= target if target > 0 else ratio <= -target
    goal = f"{'at least' if target > 0 else 'at most'} {abs(target)}"
    verdict = "met" if is_met else "MISSED"
    print(f"{job:<38}{ours:9.3f}{peer:9.3f}{ratio:8.2f}  {goal}: {verdict}", flush=True)


def collocates(index, word):
    return [ASSOC, "collocations", index, "--node", word, "--window", "5", "--top", "100", "-q"]


def lines(corpus, word, *options):
    return [ASSOC, "concordance", corpus, "--node", word, "-q", *options]


def build(tokens, index):
    return [ASSOC, "index", tokens, *WHITESPACE, "-o", index, "-q"]


def first_tenth(tokens, path):
    with tokens.open("rb") as whole, path.open("wb") as part:
        part.write(whole.read(tokens.stat().st_size // 10) + whole.readline())


def as_frequent(index, hits):
    """The word whose frequency is nearest to some hits, and that frequency."""
    rows = islice(
        run([ASSOC, "frequencies", index, "--top", "5000", "-q"])[2].splitlines(), 1, None
    )
    f = Counter({word: int(f) for word, f, _ in map(str.split, rows) if word.isalpha()})
    word = min(f, key=lambda word: abs(f[word] - hits))
    return word, f[word]


def main(tokens, word, other, rounds, folder):
    index, database = folder / "whole.assoc", folder / "whole.duckdb"
    tenth, small = folder / "tenth.txt", folder / "tenth.assoc"
    first_tenth(tokens, tenth)
    run(build(tenth, small))  # This compiles the kernels too.
    print(f"{'seconds, or MB':<38}{'ours':>9}{'peer':>9}{'ratio':>8}")

    times = []
    for _ in range(rounds):
        shutil.rmtree(index, ignore_errors=True)
        database.unlink(missing_ok=True)
        times.append(
            [run(c)[0] for c in (build(tokens, index), [*DUCKDB, "index", tokens, database])]
        )
    ours, peer = map(statistics.median, zip(*times, strict=True))
    show("building, against DuckDB", ours, peer, peer / ours, 1.5)
    size, text = sum(file.stat().st_size for file in index.iterdir()), tokens.stat().st_size
    show("its size, against the text", size / 1e6, text / 1e6, size / text, -3)

    pair = collocates(index, word), [*DUCKDB, "collocates", database, word]
    (ours, _, found), (peer, _, expected) = in_turn(pair, rounds)
    counts = [[row.split("\t")[:6] for row in own.splitlines()] for own in (found, expected)]
    if counts[0][1:] != counts[1][1:]:
        sys.exit("The collocates differ from DuckDB's.")
    show("collocates, against DuckDB", ours, peer, peer / ours, 2)
    command = [sys.executable, "-c", FROM_PYTHON, index, other, word]
    ours = statistics.median(float(run(command)[2]) for _ in range(rounds))
    show("the same from an open Corpus", ours, peer, peer / ours, 15)

    pair = lines(index, word), [*DUCKDB, "concordance", database, word]
    (ours, _, found), (peer, _, expected) = in_turn(pair, rounds)
    if found.count("\n") != expected.count("\n"):
        sys.exit("The number of lines differs from DuckDB's.")
    show("lines, against DuckDB", ours, peer, peer / ours, 2)

    pair = lines(tokens, word, *WHITESPACE), [ASSOC, "frequencies", tokens, *WHITESPACE, "-q"]
    (ours, _, from_text), (peer, *_) = in_turn(pair, rounds)
    if from_text != found:
        sys.exit("The lines from the index differ from those from the text.")
    show("lines of the text, against frequencies", ours, peer, ours / peer, -2.5)

    hits = run(lines(small, word))[2].count("\n") - 1
    rarer, f = as_frequent(index, hits)
    print(f"{word} has {hits:,} hits in a tenth of the text, and {rarer} {f:,} in all of it.")
    for name, job in ("collocates", collocates), ("lines", lines):
        (ours, *_), (peer, *_) = in_turn([job(index, rarer), job(small, word)], rounds)
        show(f"{name}, against a tenth", ours, peer, ours / peer, -1.5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", type=Path)
    parser.add_argument("--word", default="war")
    parser.add_argument("--other", default="music", help="the first question in Python")
    parser.add_argument("--rounds", type=int, default=3)
    with tempfile.TemporaryDirectory() as folder:
        main(**vars(parser.parse_args()), folder=Path(folder))
