"""Times `keywords --by` with 1,000 groups against 10, on 40 MB of a corpus in a Parquet table.

python tests/benchmarks/many_groups.py CORPUS [--rounds N] [--top N]

CORPUS is plain text, and each line becomes a row. The target is at most 3 times as long.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

BYTES = 40_000_000
GROUPS = (10, 1000)


def write_table(corpus, path):
    """The rows of a group lie far apart."""
    with open(corpus, encoding="utf-8") as file:
        texts = file.readlines(BYTES)
    rows = np.arange(len(texts))
    columns = {f"g{count}": rows % count for count in GROUPS}
    pq.write_table(pa.table({"text": [text.strip() for text in texts], **columns}), path)


def seconds(command):
    """On the clock, and of the processors."""
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - start, sum(after[:2]) - sum(before[:2])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--top", type=int, default=10, help="0 for all rows")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        write_table(options.corpus, table := Path(folder, "texts.parquet"))
        command = [sys.executable, "-m", "assocmeasures", "keywords", table, "--quiet"]
        command += ["--text-column", "text", *(["--top", str(options.top)] if options.top else [])]
        rounds = [
            [seconds([*command, "--by", f"g{count}"]) for count in GROUPS]
            for _ in range(options.rounds)
        ]
    few, many = np.median(rounds, axis=0)
    for name, a, b in zip(("clock", "CPU"), few, many, strict=True):
        print(f"{name}: {a:.1f} s with 10 groups, {b:.1f} s with 1,000: {b / a:.2f} times as long")


if __name__ == "__main__":
    main()
