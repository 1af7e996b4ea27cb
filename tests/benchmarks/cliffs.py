"""Looks for inputs on which time or memory grows faster than the job. Prints Markdown tables.

Times are processor seconds of whole processes, which a busy machine changes least.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import ASSOC

TOP = "--top 100 --quiet"


def cost(line, release=None, is_refused=False):
    """Processor seconds, peak megabytes and seconds on the clock."""
    program, environment = [ASSOC], None
    if release:
        program = [sys.executable, "-m", "assocmeasures"]
        environment = os.environ | {"PYTHONPATH": f"{release}{os.pathsep}{release / 'plugins'}"}
    start = time.perf_counter()
    with subprocess.Popen(
        [*program, *line.split()],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=environment,
    ) as process:
        said = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if bool(status) != is_refused or "Traceback" in said:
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


def markup(arguments):
    header("a folder of 200 files", "the release", "now", "ratio of times")
    for kind in ("html", "tei"):
        line = f"frequencies {kind} {TOP}"
        row(kind.upper(), cost(line, arguments.release), cost(line))


BIAS = f"--preset gender {TOP}"
TENFOLD = {
    "tokens": (
        ("usual.txt", "large.txt"),
        f"collocations {{}} --window 5 {TOP}",
        f"collocations {{}} --ngram 3 {TOP}",
        f"keywords {{}} other.txt {TOP}",
        f"keywords {{}} other.txt --near she {TOP}",
        f"bias {{}} {BIAS}",
        "concordance {} --node the --quiet",
        "compound {} --phrases phrases.txt --quiet",
        "index {0} -o {0}.assoc --quiet",
    ),
    "parsed tokens": (("parsed-40000.conllu", "parsed-400000.conllu"), "sketch {} the --quiet"),
    "distinct words": (
        ("words-50000.txt", "words-500000.txt"),
        f"frequencies {{}} {TOP}",
        f"collocations {{}} {TOP}",
        f"keywords {{}} other.txt {TOP}",
        f"bias {{}} {BIAS}",
        "index {0} -o {0}.assoc --quiet",
    ),
    "documents": (
        ("id5000", "id50000"),
        f"frequencies rows.csv --text-column text --document-column {{}} {TOP}",
        f"keywords rows.csv --text-column text --document-column {{}} --by id2 {TOP}",
        f"trends rows.csv --text-column text --document-column {{}} --time id30 {TOP}",
        f"bias rows.csv --text-column text --document-column {{}} {BIAS}",
    ),
    "groups": (
        ("id30", "id300"),
        f"frequencies rows.csv --text-column text --by {{}} {TOP}",
        f"collocations rows.csv --text-column text --by {{}} {TOP}",
        f"keywords rows.csv --text-column text --by {{}} {TOP}",
        f"bias rows.csv --text-column text --by {{}} -c work,war {BIAS}",
        f"trends rows.csv --text-column text --time {{}} {TOP}",
    ),
    "files": (
        ("files-1000", "files-10000"),
        f"collocations {{}} {TOP}",
        f"keywords {{}} other.txt {TOP}",
        "concordance {} --node the --quiet",
        "index {0} -o {0}.assoc --quiet",
    ),
    "entries of a word list": (
        ("list-1000.txt", "list-10000.txt"),
        f"collocations usual.txt --stopwords {{}} {TOP}",
        f"collocations usual.txt --window 3 --node {{}} {TOP}",
        f"bias usual.txt -c {{}} {BIAS}",
        f"concordance usual.txt --node {{}} {TOP}",
    ),
    "rows of the result": (
        ("20000", "200000"),
        "collocations large.txt --top {} --significance --quiet",
        "rank pairs.tsv --top {} --quiet -o ranked.jsonl",
        "rank pairs.tsv --top {} --quiet -o ranked.html",
    ),
}


def tenfold(arguments):
    header("what grows", "command", "usual", "tenfold", "ratio of times")
    for direction, (sizes, *lines) in TENFOLD.items():
        for line in lines:
            shown = line.replace(f" {TOP}", "").replace(" --quiet", "").format("X")
            name = f"{direction} | `{shown}`"
            if arguments.only in name:
                row(name, *(cost(line.format(size)) for size in sizes))


def warm_up():
    """Fills the kernels' cache."""
    (small, _), *lines = TENFOLD["tokens"]
    Path("warm.txt").write_bytes(Path(small).read_bytes())
    for line in lines:
        cost(line.format("warm.txt"))


PARTS = {part.__name__: part for part in (limits, shapes, markup, tenfold)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="English text of six million words or more")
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
