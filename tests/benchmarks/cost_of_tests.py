"""Times the default tests of keywords and bias against --documents none. Exits 1 above 1.5."""

import argparse
import sys
import tempfile

from timing import ASSOC, halves, in_turn, run


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", help="English tokens, with a blank line after each document")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    print("| job | rows | --documents none | by stretches | by documents |\n|---|---|---|---|---|")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        sides = halves(arguments.tokens, folder)
        for job in (["keywords", *sides], ["bias", arguments.tokens, "--preset", "gender"]):
            for rows, top in (("top 100", ["--top", "100"]), ("all", [])):
                command = [ASSOC, *job, "--tokenizer", "whitespace", "--quiet", *top]
                commands = [[*command, "--documents", unit] for unit in ("none", "auto", "block")]
                for own in commands:
                    run(own)  # Fills the kernels' cache.
                plain, *others = (time for time, *_ in in_turn(commands, arguments.rounds))
                ratios += [time / plain for time in others]
                cells = " | ".join(f"{ratio:.2f}" for ratio in ratios[-2:])
                print(f"| `{job[0]}` | {rows} | {plain:.1f} s | {cells} |", flush=True)
    sys.exit(int(max(ratios) > 1.5))


if __name__ == "__main__":
    main()
