"""Times a million rows of five words in tables against the same in lines. Exits 1 on a miss."""

import argparse
import sys
import tempfile
from itertools import islice
from pathlib import Path

import pyarrow as pa

from assocmeasures.tables.results.writers import WRITERS
from timing import ASSOC, in_turn, run

ROWS, WORDS, GOAL = 1_000_000, 5, 2
FORMATS = ("csv", "jsonl", "parquet")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a UTF-8 text of five million words or more")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with arguments.text.open(encoding="utf-8") as text:
        words = (word for line in text for word in line.split())
        rows = [" ".join(islice(words, WORDS)) for _ in range(ROWS)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rows.txt").write_text("\n".join(rows), encoding="utf-8")
        start = [ASSOC, "collocations", "--top", "100", "--quiet"]
        commands = [[*start, Path(folder, "rows.txt"), "--line-breaks", "boundary"]]
        for name in FORMATS:
            with (path := Path(folder, f"rows.{name}")).open("wb") as file:
                WRITERS[name](pa.table({"id": range(ROWS), "text": rows}), file)
            commands.append([*start, path, "--text-column", "text"])
        run(commands[0])  # Fills the kernels' cache.
        lines, *tables = (seconds for seconds, _, _ in in_turn(commands, arguments.rounds))
    print(f"lines: {lines:.2f} s")
    for name, seconds in zip(FORMATS, tables, strict=True):
        print(f"{name}: {seconds:.2f} s, ratio {seconds / lines:.2f} (goal {GOAL})")
    sys.exit(max(tables) > GOAL * lines)


if __name__ == "__main__":
    main()
