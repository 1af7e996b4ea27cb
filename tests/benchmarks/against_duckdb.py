"""Times `assoc` against hand-written DuckDB SQL, each on 2 threads. Exits 1 on a missed goal."""

import argparse
import sys
import tempfile
from pathlib import Path

from timing import ASSOC, halves, in_turn, run

DUCKDB = [sys.executable, Path(__file__).with_name("duckdb-baseline")]


def assoc(*arguments):
    return [ASSOC, *arguments, "--top", "100", "--jobs", "2", "--quiet"]


def counts(output):
    header, *rows = (line.split("\t") for line in output.splitlines())
    return sorted(row[: header.index("llr")] for row in rows)


def jobs(tokens, raw, folder):
    """Its name, our command, the peer's, the least speed-up, and the most megabytes."""
    as_tokens, sides = ["--tokenizer", "whitespace"], halves(tokens, folder)
    run([*DUCKDB, "save-pairs", tokens, pairs := Path(folder, "pairs.parquet")])
    collocations = assoc("collocations", tokens, *as_tokens)
    yield "collocations", collocations, [*DUCKDB, "collocations", tokens], 2.5, 1000
    yield "rank", assoc("rank", pairs), [*DUCKDB, "rank", pairs], 1.2, 1000
    equal_work = [*as_tokens, "--documents", "none"]
    yield (
        "keywords",
        assoc("keywords", *sides, *equal_work),
        [*DUCKDB, "keywords", *sides],
        1.5,
        500,
    )
    bias = assoc("bias", tokens, "--preset", "gender", *equal_work)
    yield "bias", bias, [*DUCKDB, "count", tokens], 1, 700
    if raw:
        yield "collocations of raw text", assoc("collocations", raw), collocations, 0.5, None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", help="ready-made English tokens, a sentence a line")
    parser.add_argument("raw", nargs="?", help="the same text as it was written")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    missed = False
    print("| job | assoc | peer | times as fast | goal | peak memory | goal |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, ours, theirs, goal, most in jobs(arguments.tokens, arguments.raw, folder):
            run(ours)  # Fills the kernels' cache.
            (time, peak, output), (peer_time, _, peer_output) = in_turn(
                [ours, theirs], arguments.rounds
            )
            if name in theirs and counts(output) != counts(peer_output):
                sys.exit(f"The two results of {name} differ.")
            missed |= peer_time / time < goal or peak > (most or peak)
            print(
                f"| {name} | {time:.1f} s | {peer_time:.1f} s | {peer_time / time:.2f} | {goal} "
                f"| {peak:,.0f} MB | {f'{most:,} MB' if most else ''} |",
                flush=True,
            )
    sys.exit(missed)


if __name__ == "__main__":
    main()
