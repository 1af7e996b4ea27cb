"""Reports the tokens a second of the default tokenizer, of German and of Chinese."""

import argparse
import re
import subprocess
from pathlib import Path

from timing import ASSOC, in_turn


def tokens(command):
    """Counting them also fills the kernels' cache."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    return sum(map(int, re.findall(r"(?m)^[^\t]+\t(\d+)\t", done.stdout)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a long text, for the default")
    parser.add_argument("--german", type=Path, help="by default the same text")
    parser.add_argument("--chinese", type=Path, help="a long text that does not repeat itself")
    parser.add_argument("--release", type=Path, help="an earlier assoc, as the default's peer")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    commands = {
        "default": [ASSOC, "frequencies", given.text],
        "German": [ASSOC, "frequencies", given.german or given.text, "--language", "de"],
    }
    if given.chinese:
        commands["Chinese"] = [ASSOC, "frequencies", given.chinese, "--language", "zh"]
    if given.release:
        commands["release"] = [given.release, "frequencies", given.text]
    sizes = [tokens(command) for command in commands.values()]
    timed = in_turn([[*c, "--top", "10", "--quiet"] for c in commands.values()], given.rounds)
    default = sizes[0] / timed[0][0]
    for name, size, (seconds, peak, _) in zip(commands, sizes, timed, strict=True):
        print(
            f"{name}: {size:,} tokens in {seconds:.1f} s and {peak:.0f} MB, "
            f"{size / seconds / 1e6:.2f} million a second ({size / seconds / default:.2f} of the "
            "default's speed)"
        )


if __name__ == "__main__":
    main()
