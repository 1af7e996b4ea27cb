"""Times small runs against importing NumPy and Arrow, and plain kernels against compiled ones."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from timing import ASSOC, in_turn

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"
HARBOUR = EXAMPLES / "harbour.txt"
SMALL_RUNS = [
    ["--help"],
    ["rank", EXAMPLES / "pairs.tsv", "-q"],
    ["collocations", HARBOUR, "-q"],
    ["keywords", EXAMPLES / "orchard.txt", HARBOUR, "-q"],
    ["bias", HARBOUR, "-a", "she", "-b", "he", "-q"],
]


def with_threshold(size, path):
    code = (
        f"from assocmeasures.text import jit; jit.COMPILE_ABOVE = {size}; "
        "from assocmeasures.cli.app import main; main()"
    )
    return [sys.executable, "-c", code, "collocations", path, "-q"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a UTF-8 text of 1 MB or more")
    with parser.parse_args().text.open(encoding="utf-8") as file:
        text = file.read(1_000_000)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUMBA_CACHE_DIR"] = folder  # Empty, as after installing.
        imports = [sys.executable, "-c", "import numpy, pyarrow"]
        (base, *_), *runs = in_turn([imports, *([ASSOC, *run] for run in SMALL_RUNS)], 9)
        print(f"import numpy, pyarrow: {base:.2f} s")
        for command, (time, *_) in zip(SMALL_RUNS, runs, strict=True):
            print(f"assoc {command[0]}: {time / base:.1f} times as long")

        [(time, *_)] = in_turn([with_threshold(0, HARBOUR)], 1)
        print(f"a first compiled run: {time:.1f} s")
        for size in (60_000, 125_000, 250_000, 500_000, 1_000_000):
            (path := Path(folder, "part.txt")).write_text(text[:size], encoding="utf-8")
            plain, compiled = in_turn([with_threshold(10**9, path), with_threshold(0, path)], 3)
            print(f"{size // 1000} KB: plain {plain[0]:.1f} s, cached kernels {compiled[0]:.1f} s")


if __name__ == "__main__":
    main()
