"""Times `assoc` against hand-written DuckDB SQL, each on 2 threads. Exits 1 on a missed goal."""

import argparse
import os
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

from timing import ASSOC, halves, in_turn, run

DUCKDB = [sys.executable, Path(__file__).with_name("duckdb-baseline")]
AS_TOKENS = ["--tokenizer", "whitespace"]
EQUAL_WORK = [*AS_TOKENS, "--documents", "none"]

# The least speed-up over the peer, and the most megabytes.
GOALS = {
    "collocations": (3, 1000),
    "rank": (1.5, 1000),
    "keywords": (1.5, 500),
    "bias": (1.2, 700),
    "all-to-parquet": (1.5, 1700),
    "all-to-tsv": (1.5, 1700),
    "raw": (0.5, None),
}
FIRST_RUN = "first-run"
MOST_COMPILING_SECONDS = 5


def assoc(*arguments):
    return [ASSOC, *arguments, "--jobs", "2", "--quiet"]


def top(*arguments):
    return assoc(*arguments, "--top", "100")


def counts(output):
    header, *rows = (line.split("\t") for line in output.splitlines())
    return sorted(row[: header.index("llr")] for row in rows)


@cache
def pairs_of(tokens, folder):
    run([*DUCKDB, "save-pairs", tokens, path := Path(folder, "pairs.parquet")])
    return path


def commands(job, tokens, raw, folder):
    """Ours and the peer's."""
    if job == "collocations":
        return top(job, tokens, *AS_TOKENS), [*DUCKDB, job, tokens]
    if job == "raw":
        return top("collocations", raw), top("collocations", tokens, *AS_TOKENS)
    if job == "keywords":
        sides = halves(tokens, folder)
        return top(job, *sides, *EQUAL_WORK), [*DUCKDB, job, *sides]
    if job == "bias":
        return top(job, tokens, "--preset", "gender", *EQUAL_WORK), [*DUCKDB, "count", tokens]
    pairs = pairs_of(tokens, folder)
    if job == "rank":
        return top(job, pairs), [*DUCKDB, job, pairs]
    suffix = job.removeprefix("all-to-")
    ours, theirs = Path(folder, f"ours.{suffix}"), Path(folder, f"theirs.{suffix}")
    return (
        assoc("rank", "--measure", "llr", pairs, "-o", ours, "--force"),
        [*DUCKDB, "rank-all", pairs, theirs],
    )


def compare(job, ours, theirs, rounds):
    """Prints a row of the table, and says whether the goals were met."""
    run(ours)  # Fills the kernels' cache.
    (time, peak, output), (peer_time, _, peer_output) = in_turn([ours, theirs], rounds)
    if job in theirs and counts(output) != counts(peer_output):
        sys.exit(f"The two results of {job} differ.")
    goal, most = GOALS[job]
    print(
        f"| {job} | {time:.2f} s | {peer_time:.2f} s | {peer_time / time:.2f} | {goal} "
        f"| {peak:,.0f} MB | {f'{most:,} MB' if most else ''} |",
        flush=True,
    )
    return peer_time / time >= goal and peak <= (most or peak)


def first_run(command, folder):
    """Prints what an empty cache of kernels adds to a run, and says whether that is little."""
    os.environ["NUMBA_CACHE_DIR"] = kernels = str(Path(folder, "kernels"))
    added = []
    for _ in range(3):
        added.append(run(command)[0] - run(command)[0])
        shutil.rmtree(kernels)
    seconds = sorted(added)[1]
    print(f"\nCompiling adds {seconds:.1f} s to the first run of collocations.")
    return seconds < MOST_COMPILING_SECONDS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", help="ready-made English tokens, a sentence a line")
    parser.add_argument("raw", nargs="?", help="the same text as it was written")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=[*GOALS, FIRST_RUN], help="the jobs to time")
    arguments = parser.parse_args()
    tokens, raw = arguments.tokens, arguments.raw
    jobs = arguments.only or [job for job in [*GOALS, FIRST_RUN] if raw or job != "raw"]
    if "raw" in jobs and not raw:
        parser.error("The job raw needs the text as it was written.")
    print("| job | assoc | peer | times as fast | goal | peak memory | goal |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        met = [
            compare(job, *commands(job, tokens, raw, folder), arguments.rounds)
            for job in jobs
            if job != FIRST_RUN
        ]
        if FIRST_RUN in jobs:
            text = [raw] if raw else [tokens, *AS_TOKENS]
            met.append(first_run(top("collocations", *text), folder))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
