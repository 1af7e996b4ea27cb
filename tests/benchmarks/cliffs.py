"""Looks for inputs on which time or memory grows faster than the job. Prints Markdown tables.

Times are processor seconds of whole processes, which a busy machine changes least.
"""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tenfold_runs import TENFOLD, TOP
from timing import ASSOC


def visit(explorer):
    """Asks for its overview and a first page of lines and of collocates, and ends it."""
    try:
        address = explorer.stdout.readline().decode().strip()
        for page in ("?", "concordance?q=the&", "collocates?q=the&"):
            build_opener(ProxyHandler({})).open(address.replace("/?", f"/{page}")).read()
    finally:
        explorer.send_signal(signal.SIGINT)


def cost(line, release=None, is_refused=False):
    """Processor seconds, peak megabytes and seconds on the clock."""
    program, environment = [ASSOC], None
    if release:
        program = [sys.executable, "-m", "assocmeasures"]
        environment = os.environ | {"PYTHONPATH": f"{release}{os.pathsep}{release / 'plugins'}"}
    start, is_explorer = time.perf_counter(), line.startswith("explore")
    with subprocess.Popen(
        [*program, *line.split(), *(["--port=0", "--no-browser"] if is_explorer else ["--quiet"])],
        stdout=subprocess.PIPE if is_explorer else subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=environment,
    ) as process:
        if is_explorer:
            visit(process)
        said = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    has_failed = os.waitstatus_to_exitcode(status) != (130 if is_explorer else 0)
    if has_failed != is_refused or "Traceback" in said:
        print(f"Not as expected: assoc {line}\n{said}", file=sys.stderr)
        return (float("nan"),) * 3
    unit = 1 if sys.platform == "darwin" else 1024
    seconds = time.perf_counter() - start
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6, seconds


def header(*names):
    print(f"\n| {' | '.join(names)} |\n{'|---' * len(names)}|")


def row(name, first, second):
    cells = [f"{seconds:.1f} s, {peak:,.0f} MB" for seconds, peak, _ in (first, second)]
    print(f"| {name} | {' | '.join(cells)} | {second[0] / first[0]:.1f} |", flush=True)


def limits(_):
    header("refused", "time", "memory")
    for name, line in {
        "Parquet: one huge text": "frequencies huge.parquet --text-column text",
        "Parquet: a long text in a million rows": "frequencies same.parquet --text-column text",
        "xlsx that expands a thousandfold": "rank huge.xlsx",
        "`a{100000000}` in a pattern": 'concordance usual.txt --pattern "a{100000000}"',
        "`a{100000000}` in `--ignore`": "frequencies usual.txt --ignore a{100000000}",
        "a pattern that backtracks on many words": 'concordance slow.txt --pattern "(a|aa)+\\d"',
        "the same in `--ignore`": "frequencies slow.txt --ignore (a|aa)+\\d$",
        "50,000 unclosed elements": "frequencies unclosed.html",
    }.items():
        seconds, peak, _ = cost(line, is_refused=True)
        print(f"| {name} | {seconds:.1f} s | {peak:,.0f} MB |", flush=True)


def shapes(_):
    header("input", "its plain twin", "itself", "ratio of times")
    bias, count = f"bias large.txt --preset gender {TOP} -c", f"frequencies {TOP}"
    wrapped, lines = cost(f"{count} wrapped.txt"), cost(f"{bias} list-10000.txt")
    row("a workbook with a space in its last row", cost("rank tidy.xlsx"), cost("rank stray.xlsx"))
    row("10,000 words on one line", lines, cost(f"{bias} one-line.txt"))
    row("the same with spaces, not commas", lines, cost(f"{bias} spaced-line.txt"))
    row("2,000 wildcards, against 10,000 words", lines, cost(f"{bias} wildcards.txt"))
    row("wrapped text with broken words", wrapped, cost(f"{count} broken.txt"))
    ignore = r"--ignore \[.*?\]"
    row("`--ignore`", cost(f"{count} large.txt"), cost(f"{count} large.txt {ignore}"))
    row("`--ignore` on wrapped text", wrapped, cost(f"{count} wrapped.txt {ignore}"))


def memory(_):
    header("command", "no cap", "`--memory 1G`", "ratio of times")
    for line in (
        "collocations first.txt --window 5",
        "collocations first.txt --ngram 3",
        "collocations first.txt --ngram 5",
        "collocations first.conllu --relation all",
        "keywords first.txt second.txt --ngram 3",
        "frequencies first.txt --ngram 3 --stopwords english",
    ):
        row(f"`{line}`", *(cost(f"{line} {TOP} {cap}") for cap in ("", "--memory 1G")))


def markup(arguments):
    header("a folder of 200 files", "the release", "now", "ratio of times")
    for kind in ("html", "tei"):
        line = f"frequencies {kind} {TOP}"
        # By the clock, since the release read these on one thread.
        both = cost(line, arguments.release), cost(line)
        row(kind.upper(), *((clock, peak, clock) for _, peak, clock in both))


def tenfold(arguments):
    header("what grows", "command", "usual", "tenfold", "ratio of times")
    for direction, (sizes, *lines) in TENFOLD.items():
        for line in lines:
            shown = line.replace(f" {TOP}", "").format("X")
            name = f"{direction} | `{shown}`"
            if arguments.only in name:
                row(name, *(cost(line.format(size)) for size in sizes))


def warm_up():
    """Fills the kernels' cache."""
    (small, _), *lines = TENFOLD["tokens"]
    Path("warm.txt").write_bytes(Path(small).read_bytes())
    for line in lines:
        cost(line.format("warm.txt"))


PARTS = {part.__name__: part for part in (limits, shapes, memory, markup, tenfold)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="English text of 200 MB or more")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--only", default="", help="just the tenfold runs with this in their name")
    parser.add_argument("--release", type=Path, help="the folder of an earlier version, for markup")
    parser.add_argument("--folder", type=Path, help="keep the inputs here, for the next run")
    arguments = parser.parse_args()
    text, maker = arguments.text.resolve(), Path(__file__).resolve().with_name("cliff_inputs.py")
    arguments.release = arguments.release and arguments.release.resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(arguments.folder or folder)
        if not Path("warm.txt").exists():
            # In a process of its own, since a child's peak memory starts at its parent's.
            subprocess.run([sys.executable, maker, text], check=True)
            warm_up()
        for index in Path().glob("*.assoc"):
            shutil.rmtree(index)
        for name in arguments.parts:
            if name != "markup" or arguments.release:
                PARTS[name](arguments)


if __name__ == "__main__":
    main()
