"""Times the explorer's first page of a concordance and of collocates, against DuckDB's collocates.

    python tests/benchmarks/explorer.py tokens.txt [FOLDER]

FOLDER keeps the index and DuckDB's database for another run. Each round starts a new explorer, so
that no answer is remembered, and first asks about another word, as a user would have.
"""

import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from timing import ASSOC, run

BASELINE = [sys.executable, Path(__file__).with_name("duckdb-baseline")]
VIEWS, ROUNDS, TARGET = ("concordance", "collocates"), 5, 0.2


def seconds_for(address, path, word):
    start = time.perf_counter()
    with build_opener(ProxyHandler({})).open(address.replace("/?", f"/{path}?q={word}&")) as page:
        text = page.read()
    assert b'id="rows"' in text or b"<svg" in text
    return time.perf_counter() - start


def one_round(index):
    """For each view, the seconds of its page and of its figure, which the page loads afterwards."""
    command = [ASSOC, "explore", index, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            paths = [path for view in VIEWS for path in (view, f"{view}/result.svg")]
            for path in paths:
                seconds_for(address, path, "peace")
            return {path: seconds_for(address, path, "war") for path in paths}
        finally:
            process.send_signal(signal.SIGINT)


def main(tokens, folder):
    index, database = Path(folder, "tokens.assoc"), Path(folder, "tokens.duckdb")
    if not index.exists():
        run([ASSOC, "index", tokens, "--tokenizer", "whitespace", "-o", index])
    if not database.exists():
        run([*BASELINE, "index", tokens, database])
    rounds = [
        one_round(index) | {"duckdb": run([*BASELINE, "collocates", database, "war"])[0]}
        for _ in range(ROUNDS)
    ]
    medians = {name: statistics.median(own[name] for own in rounds) for name in rounds[0]}
    print(f"DuckDB's collocates: {medians['duckdb']:.3f} s")
    for view in VIEWS:
        print(
            f"{view}: {medians[view]:.3f} s, {medians[view] / medians['duckdb']:.2f} of DuckDB's "
            f"time (target {TARGET}); its figure follows in {medians[f'{view}/result.svg']:.2f} s"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], [*sys.argv[2:], scratch][0])
